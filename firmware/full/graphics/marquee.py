"""The screens with chasing lights around them: the title, and the celebrations."""

import frame
import motion
import sprites

TYPE_CHECKING = False
if TYPE_CHECKING:
    from sprites import Picture

BULBS = b"\x18\x3c\x3c\x18\0\0\0\0" + b"\0\x18\x18\0\0\0\0\0" * 2  # one bright in every three
# Each sparkle's x and page. The two sides change in turn, which keeps a frame's writes short.
SPARKLES = ((6, 1), (105, 2), (24, 3), (117, 4), (97, 1), (10, 4), (22, 1), (99, 3))
PITCH = 21  # from one emblem to the next


def play(count: int, emblems: list["Picture"], heading: "Picture") -> None:
    """The emblems and the heading are painted once, and only the lights in each frame."""
    frame.clear()
    left = 64 - PITCH * len(emblems) // 2 + 1
    for place, emblem in enumerate(emblems):
        sprites.stamp(frame.pages, left + PITCH * place, 12, emblem)
    frame.centre(5, heading)
    lights = [BULBS * 7]
    sizes = [sprites.get(sprites.SPARKLE + size) for size in (0, 1, 2, 1, 0)] + [[bytes(7)]]
    step = 0

    def paint() -> None:
        shift = step // 3 % 3 * 8
        frame.put(-6 - shift, 0, lights)
        frame.put(shift - 22, 7, lights)
        for x, page in SPARKLES:
            frame.put(x, page, sizes[(step + x) // 2 % 6])

    for step in motion.frames(count, paint):  # noqa: B007  (paint reads it)
        pass
