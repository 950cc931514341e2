"""One hand of a ride. turns.py plays it, and this adds the cards that perks may see."""

import card_art
import cards
import frame
import full_turns
import led_view
import leds
import resume
import ride_art
import ride_log
import save_fields
import serial_log
import sprites
import table_scene
import turns
from main import Table, value
from moves import DEALER
from perks import SEES_HOLE, SEES_NEXT
from ride_rules import HANDS, Ride, has

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from led_view import Sign

    Looks = list[tuple[str, int, int]]  # a name, a card and an x for each


class ListWanted(Exception):
    """The player has chosen PERKS. The list and a hand do not fit in memory together."""


def play(ride: Ride, table: Table) -> bool:
    """Play and settle a hand that is dealt. Returns False if the player leaves it for the list."""
    looks: Looks = []
    overlay = table_scene.overlay
    full_turns.set_game("ride", "perks", leave, lambda _: look(ride, table, looks))
    table_scene.set_overlay(lambda: paint_looks(looks, overlay))
    number = ride.stop * (HANDS + 1) + ride.hand + 1
    resume.start(save_fields.RIDE_MOVES)
    print(ride_log.BET % (number, table.bet, table.bank))
    serial_log.new_hands()
    try:
        turns.play(table)
    except ListWanted:
        return False
    finally:
        full_turns.set_game()
        table_scene.set_overlay(overlay)
    table.settle()
    print(ride_log.RESULT % (number, table.net, table.bank))
    return True


def leave(table: Table) -> None:
    raise ListWanted


def look(ride: Ride, table: Table, looks: "Looks") -> "list[Sign]":
    """Fill in `looks`, before a question. Returns the signs to add to it on the LEDs."""
    looks.clear()
    signs: list[Sign] = []
    if has(ride, SEES_HOLE):
        looks.append(("hole", table.hole, 98))
        count_hole(table)
    if has(ride, SEES_NEXT):
        card = table.deck.peek()
        looks.append(("next", card, 35))
        signs = [leds.named("next"), leds.NUMBER + value(card) if card % 13 else leds.LETTER]
    if looks:
        print("look" + "".join([" %s=%s" % (name, cards.name(card)) for name, card, _ in looks]))
    return signs + [ride_art.gauge(ride)]


def count_hole(table: Table) -> None:
    both = Table(table.deck)  # a spare table, to add up the dealer's two cards
    both.give(DEALER, table.journal[1])
    both.give(DEALER, table.hole)
    led_view.set_dealer_total(both.total(DEALER))
    table_scene.theirs.count(both.total(DEALER), "SOFT" * both.soft(DEALER))


def paint_looks(looks: "Looks", overlay: "Callable[[], None] | None") -> None:
    """They lie on either side of the dealer's cards, for as long as the question's keys show."""
    if overlay:
        overlay()
    for name, card, x in looks if any(table_scene.footer[0]) else ():
        frame.centre(0, sprites.label(name.upper()), x)
        frame.centre(1, sprites.bold(card_art.RANKS[card % 13]), x)
