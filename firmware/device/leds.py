"""Still pictures on the 5x5 LEDs.

The pictures stay in their file, art/pictures.leds.txt, and take no memory.
"""

from microbit import Image, display

from settings import BOARD


def named(*names: str) -> int:
    """The number of a picture. Any further names get the numbers that follow it.

    `bitjack` replaces each call with its number, so the names take no memory on a board.
    """
    raise ValueError('write leds.named("NAME")')


# Each of these is the start of a series of pictures. Add to it to get one of them.
# fmt: off
NUMBER = named(  # + 1 to 21, or BUST for a cross
    "blank", "1", "2", "3", "4", "5", "6", "7", "8", "9", "10", "11",
    "12", "13", "14", "15", "16", "17", "18", "19", "20", "21", "bust",
)
# fmt: on
LETTER = named("ace", "jack", "queen", "king")
BURST = named("burst1", "burst2", "burst3", "star")
MOVE = named("double", "split", "surrender", "insure", "mistake", "hint", "back") - 2  # + a move
HAND = named("hand1", "hand2", "hand3", "hand4") - 1  # + 1 to 4
FIRST_BET = named("each-bet")  # + an index into BETS; the picture for a bet of 50 is bet50
POINT = named("point-a", "point-b", "point-both") - 1  # + buttons.A, B or BOTH
BUST = 22

COLUMN_MS = 72  # how fast words scroll


def image(picture: int) -> Image:
    file = open("pictures", "rb")
    if BOARD == "v2":
        # A picture is five row numbers. Row 40 is the file's last five digits, 41 those before...
        data = file.read()
        rows = data[5 * picture : 5 * picture + 5]
        levels = bytearray([data[5 * (39 - row) + x] - 48 for row in rows for x in range(5)])
    else:
        levels = bytearray(25)
        for _ in range(picture + 1):  # the board's files cannot seek
            file.readinto(levels)
    return Image(5, 5, levels)  # type: ignore[call-arg, arg-type]


def show(picture: int, brightness: float = 1) -> None:
    """Show a still picture: `NUMBER + 7` for a number, or one that `named` has found."""
    full = image(picture)  # on a line of its own, so that the build can inline it for a V1
    display.show(full * brightness)  # type: ignore[arg-type, operator]


def scroll(text: str, column_ms: int = COLUMN_MS) -> int:
    """Start `text` scrolling, and return about how many milliseconds it will take."""
    display.scroll(text, delay=column_ms, wait=False)
    return (5 * len(text) + 4) * column_ms
