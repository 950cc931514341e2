import power
from microbit import button_a, pin1, pin_logo, running_time, sleep
from report import check

pin1.set_touch_mode(pin1.CAPACITIVE)
for request in ("touch1 1", "logo 1", "a 1", "touch1 0", "logo 0", "a 0"):
    pin1.is_touched()
    print("> set", request)
    sleep(150)
    check(request, lambda: (pin1.is_touched(), pin_logo.is_touched(), button_a.is_pressed()))
print("> wait 300, set a 1")
sleep(20)
start = running_time()
power.deep_sleep(ms=3000, wake_on=button_a)
check("woken by the press", lambda: 250 < running_time() - start < 400)
