"""What the full edition does at each point of game.py's round."""

import title  # first, so that it is on show while the rest loads

# isort: split
import animated_view
import frame
import idle
import led_help
import led_view
import leds
import presets
import ride_entry
import save_fields
import sound
import stats
import store
import table_scene
from main import Table

TYPE_CHECKING = False
if TYPE_CHECKING:
    from view import View

HAS_HINTS = True
view: "View" = animated_view

choose_rules = presets.sit_down
before_bet = stats.before_bet
after_round = stats.announce_records


def start() -> None:
    title.finish()
    led_help.start()
    animated_view.offer_hints(True)


def show_restake(table: Table) -> None:
    import broke

    broke.show(table, table.bank, save_fields.get(save_fields.BROKE))


def before_round(table: Table) -> None:
    presets.move_if_wanted(table)
    ride_entry.run_if_wanted(table)


def ask(table: Table, what: str, offer: int) -> int:
    at_bet = what == "bet"
    led_view.set_bet_reminder("BET %d BANK %d LOGO:RIDE")
    table_scene.set_overlay(ride_entry.paint_hint if at_bet else None)
    ride_entry.watch_logo()  # only a touch that begins from now on counts
    press = idle.ask(
        what,
        lambda: view.show_question(table, offer),
        lambda picture: view.answer(table, offer, picture),
        ride_entry.watch_logo if at_bet else None,
    )
    table_scene.set_overlay(None)
    ride_entry.want(press == ride_entry.LOGO)
    return press


def open_menu(table: Table) -> None:
    """Open the menu, or the Ride if it was the logo that was touched."""
    sound.play(sound.CLICK)
    if not ride_entry.wanted:
        leds.show(leds.named("table"))
        import menu  # imported here, so that a board loads it only when it is needed
        import scene_memory

        scene_memory.gather()
        menu.run(table)
    ride_entry.run_if_wanted(table)


def before_deal() -> None:
    frame.connect(2)


def hint(table: Table) -> None:
    leds.show(leds.NUMBER)  # a blink answers the press, while a board loads the coach
    import coach

    coach.hint(table)


def before_move(table: Table, move: int) -> None:
    if save_fields.get(save_fields.COACHING):
        animated_view.clear_words()  # the press shows at once, although the coach is slow to load
        table_scene.show()
        import coach

        coach.judge(table, move)


def save_round(table: Table) -> None:
    """Save every round, since even a push changes the statistics."""
    stats.count(table)
    store.save(table.bank)


def before_result() -> None:
    """An OLED that was replugged stays blank without any error, so set it up again."""
    frame.connect(2)
