"""What the full edition does at each point of game.py's round."""

import title  # first, so that it is on show while the rest loads

# isort: split
import animated_view
import frame
import full_turns
import leds
import monitor
import presets
import resume
import ride_entry
import save_fields
import serial_log
import sound
import stats
import store
import table_scene
from main import Table
from moves import BETS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from view import View

view: "View" = animated_view

choose_rules = presets.sit_down
before_bet = stats.before_bet
after_round = stats.announce_records


def start() -> None:
    title.finish()
    animated_view.offer_hints(True)


def before_round(table: Table) -> None:
    store.put(store.CHIPS, table.bank)  # the house may just have staked the player
    presets.move_if_wanted(table)
    ride_entry.run_if_wanted(table)


def resume_round(table: Table) -> None:
    """Bring back a round that a restart interrupted."""
    cards = resume.start(save_fields.ROUND)
    if cards:
        import restack

        restack.put_on_top(table, cards)
    resume.keep(table)  # a first card, before it is seen


def saved_bet(table: Table) -> int:
    """That round's bet, or 0 if there is none or the chips no longer cover it."""
    bets = [bet for bet in BETS if bet <= table.bank]
    return bets[resume.saved_answer()] if resume.saved_answer() < len(bets) else 0


def ask(table: Table, what: str, offer: int) -> int:
    """Ask for the bet."""
    table_scene.set_overlay(ride_entry.paint_hint)
    ride_entry.ignore_touch()
    press = full_turns.ask(table, what, offer, ride_entry.watch_logo)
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
    resume.start(save_fields.ROUND)  # the Ride may have had a round of its own
    resume.keep(table)  # at a new table there may be a new first card
    serial_log.catch_up(table)


def after_deal(table: Table) -> None:
    monitor.repeat_rules(presets.current.rules_text)
    resume.note(BETS.index(table.bet))
    full_turns.acknowledge()
    resume.keep(table)


def settle(table: Table) -> None:
    table.settle()
    stats.count(table)
    resume.finish()
    store.put(store.CHIPS, table.bank)
    save_fields.keep_choices()


def after_error() -> None:
    """Cancel the round. Played again, it might bring the same error after every restart."""
    try:
        resume.finish()
        save_fields.keep_choices()
    except MemoryError:
        pass  # the restart must still happen, and will free the memory


def before_result() -> None:
    """An OLED that was replugged stays blank without any error, so set it up again."""
    frame.connect(2)
