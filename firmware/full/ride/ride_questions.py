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


def ask(what: str, paint: "Callable[[], None]", signs: "Sequence[Sign]") -> int:
    """A press that was meant for the last screen cannot answer this one."""

    def show_question() -> int:
        paint()
        frame.send()
        buttons.take_press()
        buttons.pause(led_view.GUARD_MS)
        return 0

    return idle.ask(what, show_question, lambda _: led_view.take_turns(signs))


def paint_edges(left: str, right: str, keys: str) -> None:
    frame.clear()
    frame.put(0, 0, sprites.label(left))
    frame.put_right(0, sprites.small(right))
    frame.put(0, 7, sprites.key_bar(keys))
