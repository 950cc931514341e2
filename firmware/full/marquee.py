"""The screens with chasing lights around them: the title, and the celebrations."""

import frame
import motion
import sprites

TYPE_CHECKING = False
if TYPE_CHECKING:
    from frame import Picture

BULBS = b"\x0c\x1e\x1e\x0c\0\0\0\0" + b"\0\x0c\x0c\0\0\0\0\0" * 2  # one bright in every three
SPARKLES = ((6, 1), (104, 2), (24, 3), (116, 4), (92, 1), (10, 4), (30, 1), (96, 3))  # x, page


def paint(step: int, emblem: "Picture", heading: "Picture") -> None:
    frame.clear()
    shift = step // 3 % 3 * 8
    frame.put(2 - shift, 0, [BULBS * 7])
    frame.put(shift - 14, 7, [BULBS * 7])
    for x, page in SPARKLES:
        size = (step + x) // 2 % 6
        if size < 5:
            frame.put(x, page, sprites.get(sprites.SPARKLE + 2 - abs(size - 2)))
    frame.centre(1, emblem)
    frame.centre(5, heading)


def play(count: int, emblem: "Picture", heading: "Picture") -> None:
    for step in motion.frames(count):
        paint(step, emblem, heading)


def side_by_side(pictures: list["Picture"]) -> "Picture":
    """An emblem made of three-page pictures."""
    paper = sprites.blank(21 * len(pictures), 4)
    for place, picture in enumerate(pictures):
        sprites.stamp(paper, 21 * place + 20 - len(picture[0]), 3, picture)
    return paper
