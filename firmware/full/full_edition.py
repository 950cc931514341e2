"""What the full edition does at each point of game.py's round."""

import title  # first, so that it is on show while the rest loads

# isort: split
import animated_view
import frame
import idle
import led_help
import leds
import presets
import save_fields
import sound
import stats
import store

TYPE_CHECKING = False
if TYPE_CHECKING:
    from main import Table
    from view import View

HAS_HINTS = True
view: "View" = animated_view

choose_rules = presets.sit_down
before_round = presets.move_if_wanted
before_bet = stats.before_bet
after_round = stats.announce_records


def start() -> None:
    title.finish()
    led_help.start()
    animated_view.offer_hints()


def show_restake(table: "Table") -> None:
    import broke

    broke.show(table, table.bank, save_fields.get(save_fields.BROKE))


def ask(table: "Table", what: str, offer: int) -> int:
    return idle.ask(
        what,
        lambda: view.show_question(table, offer),
        lambda picture: view.answer(table, offer, picture),
    )


def open_menu(table: "Table") -> None:
    sound.play(sound.CLICK)
    leds.show(leds.MENU)
    import menu  # here, a board loads it only when it is wanted

    menu.run(table)


def before_deal() -> None:
    frame.connect(2)


def hint(table: "Table") -> None:
    import coach

    coach.hint(table)


def before_move(table: "Table", move: int) -> None:
    if save_fields.get(save_fields.COACHING):
        import coach

        coach.judge(table, move)


def save_round(table: "Table") -> None:
    """Even a push changes the statistics."""
    stats.count(table)
    store.save(table.bank)


def before_result() -> None:
    """A display plugged in since the last round is blank, and no write fails to tell us so."""
    frame.connect(2)
