"""Still pictures on the 5x5 LEDs. Digits are you; dots are the dealer.

The pictures stay in their file, art/pictures.leds.txt, and take no memory.
"""

from microbit import Image, display

# Where each run of pictures starts in the file.
NUMBER = 0  # + 0 to 21, with 0 blank; 22 is a cross
DOTS = 21  # + 2 to 21; 22 is every LED
MOVE = 42  # + DOUBLE to BACK
STAR = 48  # in the place of DECLINE, which is never offered
HAND = 50  # + 1 to 4
BARS = 55  # + 0 to 4
LOSE = 60
PUSH = 61
WIN = 62
BACK = MOVE + 8
MENU = 63  # + a place in the menu
MISTAKE = 68
BUST = 22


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
