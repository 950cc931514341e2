"""What the Ride's questions share. On the LEDs, each is a few signs that take turns."""

import buttons
import frame
import idle
import led_view
import sprites

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from led_view import Sign


def ask(
    what: str,
    paint: "Callable[[], None]",
    signs: "Sequence[Sign]",
    guard_ms: int = led_view.GUARD_MS,
    introduce: "Callable[[], None]" = lambda: None,
) -> int:
    """No press counts for `guard_ms`, since it was probably meant for the last screen.

    `introduce` has the LEDs before the signs do.
    """

    def show_question() -> int:
        paint()
        frame.send()
        buttons.pause(guard_ms)
        return 0

    def answer(_: int) -> int:
        introduce()
        return led_view.take_turns(signs)

    return idle.ask(what, show_question, answer)


def paint_edges(left: str, right: str, keys: str) -> None:
    frame.clear()
    frame.put(0, 0, sprites.label(left))
    frame.put_right(0, sprites.small(right))
    frame.put(0, 7, sprites.key_bar(keys))
