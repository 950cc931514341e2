"""What the lean edition does at each point of a round. It has to fit a V1."""

from microbit import display, reset

import buttons
import monitor
import oled
import serial_log
import store
from main import Table
from moves import BACK, SETTLED
from settings import BOARD, DISPLAY, RULES_TEXT

if DISPLAY == "leds":
    import led_view as chosen_view
else:
    import draw
    import text_view as chosen_view  # type: ignore[no-redef]

TYPE_CHECKING = False
if TYPE_CHECKING:
    from view import View

view: "View" = chosen_view


def start() -> None:
    if DISPLAY == "oled":
        display.clear()
    if DISPLAY != "leds":
        draw.connect(6)


def choose_rules(table: Table) -> None:
    print(serial_log.RULES % RULES_TEXT)


def ask(table: Table, what: str, offer: int) -> int:
    if DISPLAY == "either" and not oled.address:
        draw.connect(2)
    picture = view.show_question(table, offer)
    buttons.start_question(what)
    return view.answer(table, offer, picture)


def after_deal(table: Table) -> None:
    if BOARD == "v2":  # by now a V1's memory may have no gap big enough for so long a line
        monitor.repeat_rules(RULES_TEXT)


def save_step(table: Table) -> None:
    """A reset cancels an unfinished round, but not a hand that has been lost. So save each loss."""
    table.settle()  # which waits until the dealer has finished
    chips = table.bank
    if table.phase != SETTLED:
        for hand in range(1, table.turn):
            if table.hard[hand] > 21:
                chips -= table.bet // 2 * table.halves[hand]
    if chips != store.record[store.CHIPS]:
        store.save(chips)


def before_result() -> None:
    """An OLED that was replugged stays blank without any error, so set it up again."""
    if DISPLAY != "leds":
        draw.connect(2)


def after_round(table: Table) -> None:
    if DISPLAY == "leds":
        oled.connect(2)
        if oled.address:
            reset()  # a V1 chooses between its OLED and LED programs as it starts


# The rest are for the full edition. The build drops them, and their calls.


def before_round(table: Table) -> None:
    pass


def before_bet(table: Table) -> None:
    pass


def open_menu(table: Table) -> None:
    pass


def resume_round(table: Table) -> None:
    pass


def saved_move() -> int:
    return BACK


def after_error() -> None:
    pass


def settle(table: Table) -> None:
    pass


def hint(table: Table) -> None:
    pass


def before_move(table: Table, move: int) -> None:
    pass
