"""What the Ride's questions share. On the LEDs, each is a few signs that take turns."""

import buttons
import frame
import idle
import led_help
import led_view
import motion
import sprites

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    # A picture (dim if negative), words to scroll, or a picture and a word to spell after it.
    Sign = int | str | tuple[int, str]

SIGN_MS = 600


def take_turns(signs: "Sequence[Sign]") -> int:
    """Go round the signs on the LEDs until a press ends, and return it."""
    while True:
        for sign in signs:
            if isinstance(sign, int):
                press = led_view.hold(abs(sign), SIGN_MS, 1 if sign > 0 else 0.4)
            else:
                press = led_view.scroll(sign) if isinstance(sign, str) else led_help.spell(*sign)
            if press:
                return press


def ask(what: str, paint: "Callable[[], None]", signs: "Sequence[Sign]") -> int:
    """A press that was meant for the last screen cannot answer this one."""

    def show_question() -> int:
        paint()
        frame.send()
        motion.stop_skipping()
        buttons.pause(led_view.GUARD_MS)
        return 0

    return idle.ask(what, show_question, lambda _: take_turns(signs))


def paint_edges(left: str, right: str, keys: str) -> None:
    frame.clear()
    frame.put(0, 0, sprites.label(left))
    frame.put_right(0, sprites.small(right))
    frame.put(0, 7, sprites.key_bar(keys))
