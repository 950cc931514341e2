"""The player's turn and the dealer's, from the deal to the last card. The Ride uses it too."""

import serial_log
import texts
from buttons import BOTH, A, B
from main import Table
from moves import (
    BACK,
    DEALER,
    DECLINE,
    HINT,
    HIT,
    INSURE,
    INSURING,
    MORE,
    SETTLING,
    STAND,
)
from settings import FULL

if FULL:
    import full_turns as edition
else:
    import lean_edition as edition  # type: ignore[no-redef]

view = edition.view


def play(table: Table) -> None:
    """Play a round that has been dealt, until it is ready to settle.

    Each step is saved before it is shown. Otherwise a player who saw a bad card could press reset.
    """
    hand = 1  # whose move has still to be shown
    move = HIT
    while table.phase < SETTLING:
        dealers_turn = table.dealer_step()
        if dealers_turn and not table.dealer_draws():
            # One more dealer_step() would do this, but would nest calls too deeply for a V1.
            table.phase = SETTLING
        edition.save_step(table)
        serial_log.catch_up(table)
        if hand != DEALER:
            view.show_move(table, hand, move)
        if dealers_turn:
            hand = DEALER
            view.show_dealer(table)
        else:
            hand = table.turn
            move = choose_move(table)
            edition.before_move(table, move)
            table.act(move)
            if FULL:
                edition.save_step(table)  # so that the log has no move that a restart would forget
            if move != DECLINE:
                serial_log.act(hand, move)


def choose_move(table: Table) -> int:
    """Ask until the answer is a legal move, unless one was saved before a restart."""
    move = edition.saved_move()
    while not table.allows(move):
        if table.phase == INSURING:
            press = edition.ask(table, "insurance", INSURE)
            move = INSURE if press == A else DECLINE if press == B else BACK
        else:
            press = edition.ask(table, "move", HIT)
            move = HIT if press == A else STAND
            if press == BOTH:
                move = choose_more(table)
            if FULL and move == HINT:
                edition.hint(table)
    return move


def choose_more(table: Table) -> int:
    """Offer each of the rarer moves that is legal, and then BACK, until one is chosen."""
    place = 0
    while True:
        move = MORE[place % len(MORE)]
        place += 1
        if move == BACK or FULL and move == HINT or table.allows(move):
            print(serial_log.OFFER_MOVE % texts.name(move))
            press = edition.ask(table, "more", move)
            if press != A:
                return BACK if press == BOTH else move
