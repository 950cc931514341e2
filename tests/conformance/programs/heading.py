from microbit import compass, sleep
from report import check

check("calibrated at first", compass.is_calibrated)
check("at first", compass.heading)
check("calibrated since", compass.is_calibrated)
for degrees, x, y in (
    (45, 0, 0),
    (90, 0, 0),
    (200, 0, 0),
    (359, 0, 0),
    (120, 400, 0),
    (300, 0, -400),
):
    print("> set heading {}, set tilt_x {}, set tilt_y {}".format(degrees, x, y))  # noqa: UP032
    sleep(100)
    check("heading", compass.heading)
    check("field", lambda: (compass.get_x(), compass.get_y(), compass.get_z()))
check("strength", compass.get_field_strength)
