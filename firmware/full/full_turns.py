"""What the full edition does at each point of turns.py, at the table and on the Ride."""

import animated_view
import idle
import led_view
import leds
import resume
import save_fields
import serial_log
import table_scene
import texts
from main import Table

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from led_view import Sign
    from view import View

view: "View" = animated_view
saved_move = resume.saved_answer
save_step = resume.keep

other_action: "Callable[[Table], None] | None" = None
other_signs: "Callable[[Table], Sequence[Sign]] | None" = None


def set_game(
    prefix: str = "",
    word: str = "hint",
    action: "Callable[[Table], None] | None" = None,
    signs: "Callable[[Table], Sequence[Sign]] | None" = None,
) -> None:
    """Lend the turns to another game or, with no arguments, give them back to the table.

    prefix   goes in front of the log's lines. With one, the coach keeps quiet
    word     takes the hint's place in the list that A+B opens, and choosing it calls `action`
    signs    is called before each question, for more to show on the LEDs
    """
    global other_action, other_signs
    other_action, other_signs = action, signs
    serial_log.set_prefix(prefix)
    texts.rename_hint(word)
    led_view.set_dealer_total(0)


def ask(table: Table, what: str, offer: int, watch: "Callable[[], int] | None" = None) -> int:
    led_view.set_extra_signs(other_signs(table) if other_signs else ())
    return idle.ask(
        what,
        lambda: view.show_question(table, offer),
        lambda picture: view.answer(table, offer, picture),
        watch,
    )


def acknowledge() -> None:
    """Answer a press at once, since the save that comes before its card can take 90 ms."""
    leds.show(leds.NUMBER)
    animated_view.clear_words()
    table_scene.show()


def hint(table: Table) -> None:
    leds.show(leds.NUMBER)  # a blink answers the press, while a board loads the coach
    if other_action:
        other_action(table)
    else:
        import coach

        coach.hint(table)


def before_move(table: Table, move: int) -> None:
    acknowledge()
    if resume.note(move) and save_fields.get(save_fields.COACHING) and not serial_log.prefix:
        import coach

        coach.judge(table, move)
