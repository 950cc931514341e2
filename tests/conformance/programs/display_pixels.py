from microbit import Image, display, sleep
from report import attempt, check, refusal

RAMP = Image("01234:56789")
DOT = Image("9:")


def leds():
    digits = ""
    for n in range(25):
        digits += str(display.get_pixel(n % 5, n // 5))
    return digits


def fresh_images():
    for _ in range(3):
        yield Image(5, 5)


display.show(RAMP)
RAMP.set_pixel(0, 0, 7)
check("show copies and pads", leds)
display.show(Image("1234567:" * 7))
check("show crops", leds)
display.show([RAMP, DOT], 20)
check("the last frame stays", leds)
display.show([DOT, RAMP], 20, clear=True)
check("clear adds a blank", leds)
display.show([DOT, RAMP], 200, wait=False)
display.set_pixel(4, 4, 5)
check("set_pixel draws over a frame", leds)
sleep(300)
check("and the next frame replaces it", leds)
display.show([DOT, RAMP], 100, wait=False, loop=True)
sleep(250)
display.show("")
sleep(100)
check("an empty string freezes a loop", leds)
display.scroll("-", 100, wait=False)
sleep(350)
check("a scroll on its way", leds)
sleep(700)
check("a scroll ends blank", leds)
refusal("x out of range", lambda: display.set_pixel(5, 0, 9))
refusal("y out of range", lambda: display.get_pixel(0, -1))
refusal("too bright", lambda: display.set_pixel(0, 0, 10))
check("a float for x", lambda: display.set_pixel(1.0, 0, 9))
check("a list of numbers", lambda: (display.show([1, 2]), sleep(10)))
check("scrolling a list", lambda: display.scroll([1]))
outcome = attempt(lambda: (display.show(fresh_images(), 10), sleep(10)))
print()  # the runtime adds a warning, with no line end
print("frames made late:", outcome)
