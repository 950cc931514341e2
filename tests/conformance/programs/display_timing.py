from microbit import Image, display, sleep

from report import timed

timed("sleep", lambda: sleep(100))
timed("sleep a float", lambda: sleep(20.9))
timed("sleep less than nothing", lambda: sleep(-50))
timed("show an image", lambda: display.show(Image.HAPPY, 500))
timed("show a digit", lambda: display.show(7))
timed("show nothing", lambda: display.show(""))
timed("show two digits", lambda: display.show(21, 100))
timed("show and clear", lambda: display.show("A", 100, clear=True))
timed("show a list", lambda: display.show(Image.ALL_CLOCKS, 20))
timed("show with no delay", lambda: display.show("abcdefghij", 0))
timed("show in the background", lambda: display.show("abc", wait=False))
timed("clear", display.clear)
timed("scroll nothing", lambda: display.scroll("", 30))
timed("scroll a number", lambda: display.scroll(21, 30))
timed("scroll a float", lambda: display.scroll(1 / 3, 18))
timed("scroll in monospace", lambda: display.scroll("il", 30, monospace=True))
timed("scroll in the background", lambda: display.scroll("BUST", wait=False))
