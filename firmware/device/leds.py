"""Still pictures on the 5x5 LEDs. Digits are you; dots are the dealer.

The pictures stay in their file, art/pictures.leds.txt, and take no memory.
"""

from microbit import Image, display


def named(name: str) -> int:
    """A picture's number. `bitjack` puts it in the place of each call, so names take no memory."""
    raise ValueError('write leds.named("NAME")')


# Runs of pictures. They are packed in this order, wherever they are drawn in the file.
NUMBER = named("blank")  # + 1 to 21, or BUST for a cross
DOTS = named("dots2") - 2  # + 2 to 21, or BUST for every LED
MOVE = named("double") - 2  # + DOUBLE to BACK
HAND = named("hand1") - 1  # + 1 to 4
FIRST_BET = named("each-bet")  # + a place in BETS; the picture for a bet of 50 is bet50
BARS = named("bet10")  # + 0 to 4
MENU = named("table")  # + 0 to 4
POINT = named("each-arrow") - 1  # + buttons.A, B or BOTH
BUST = 22

STAR = named("star")
LOSE = named("lose")
PUSH = named("push")
WIN = named("win")
BACK = named("back")
MISTAKE = named("mistake")


def show(picture: int, brightness: float = 1) -> None:
    levels = bytearray(25)
    file = open("pictures", "rb")
    for _ in range(picture + 1):  # the board's files cannot seek
        file.readinto(levels)
    display.show(Image(5, 5, levels) * brightness)  # type: ignore[call-arg, arg-type, operator]


def scroll(text: str) -> int:
    """Start `text` scrolling, and return about how many milliseconds it will take."""
    display.scroll(text, delay=84, wait=False)
    return len(text) * 420 + 400
