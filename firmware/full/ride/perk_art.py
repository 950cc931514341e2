"""A perk's picture, for the LEDs and for the OLED."""

from microbit import Image

import sprites
from perks import PICTURE, WORDS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from perks import Perk
    from sprites import Picture


def image(levels: list[int]) -> Image:
    return Image(5, 5, bytearray(levels))  # type: ignore[call-arg, arg-type]


def sign(perk: "Perk") -> Image:
    return image([9 * (perk[PICTURE] >> 24 - led & 1) for led in range(25)])


def emblem(perk: "Perk") -> "Picture":
    """The same picture as a badge, with a dark square for each lit LED."""
    paper = sprites.panel(23, 23)
    for led in range(25):
        if perk[PICTURE] >> 24 - led & 1:
            sprites.stamp(paper, 4 + led % 5 * 3, 4 + led // 5 * 3, [b"\7\7\7"])
    return paper


def sentence(perk: "Perk") -> str:
    return str(perk[WORDS].replace("|", " "))
