"""The host acts out each `>` line while this sleeps."""

from microbit import button_a, button_b, running_time, sleep
from report import check


def state(button):
    return button.was_pressed(), button.was_pressed(), button.get_presses(), button.get_presses()


def time_until(pressed):
    start = running_time()
    while button_a.is_pressed() != pressed:
        sleep(1)
    return running_time() - start


check("untouched", lambda: state(button_a))
print("> hold A 100, hold - 100, hold A 100, hold - 100, hold AB 100, hold - 0")
sleep(700)
check("three presses", lambda: state(button_a))
check("one press", lambda: state(button_b))
print("> hold A 20, hold - 0")
sleep(200)
check("a tap too short", lambda: state(button_a))
print("> hold B 0")
sleep(500)
check("held", lambda: (button_b.is_pressed(), button_a.is_pressed(), state(button_b)))
print("> hold - 0")
sleep(150)
check("let go", lambda: (button_b.is_pressed(), state(button_b)))
print("> hold A 0")
print("time to register:", time_until(True), "ms")
sleep(100)
print("> hold - 0")
print("time to release:", time_until(False), "ms")
