from microbit import accelerometer, sleep
from report import check, refusal


def watch(ms):
    """A V1 samples only when it is asked."""
    for _ in range(ms // 20):
        accelerometer.current_gesture()
        sleep(20)


watch(200)
check("lying still", lambda: (accelerometer.get_values(), accelerometer.get_gestures()))
print("> set tilt_x -500, set tilt_y 256")
watch(60)
check("tilted", lambda: (accelerometer.get_x(), accelerometer.get_y(), accelerometer.get_z()))
check("strength", accelerometer.get_strength)
for name in ("left", "right", "up", "down", "face_down", "face_up"):
    print("> set", name, 1)
    watch(200)
    check(name, lambda: (accelerometer.current_gesture(), accelerometer.get_values()))
check("history", accelerometer.get_gestures)
check("latched", lambda: [accelerometer.was_gesture("left") for _ in range(2)])
check("now", lambda: (accelerometer.is_gesture("face up"), accelerometer.is_gesture("up")))
for name in ("shake", "freefall", "3g", "8g"):
    if name == "8g":
        accelerometer.set_range(8)
    print("> set", name, 1)
    watch(900)
    check(name, lambda: [one for one in accelerometer.get_gestures() if one != "2g"])
refusal("no such gesture", lambda: accelerometer.was_gesture("wave"))
