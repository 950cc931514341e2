"""A round as the player lives it: ask, act, show, log, save.

There are two editions: the lean one fits a V1, and the full one needs a V2. This loop serves both,
and calls `edition` wherever they differ.
"""

import bets
import faults
import oled
import serial_log
import store
from buttons import BOTH, A, B
from main import Table
from moves import (
    BACK,
    BETS,
    DEALER,
    DECLINE,
    DOUBLE,
    HINT,
    HIT,
    INSURE,
    INSURING,
    NAMES,
    RESTAKE,
    SETTLED,
    SETTLING,
    STAND,
)
from rules import BET_ON_FIRST
from settings import FULL

if FULL:
    import full_edition as edition
else:
    import lean_edition as edition  # type: ignore[no-redef]


view = edition.view
rounds = 0


def run(table: Table) -> None:
    """Play for ever. After an error, restart from the save. Ctrl-C still stops the game."""
    start(table)
    try:
        while True:
            play_round(table)
    except Exception as error:
        faults.restart(error)


def start(table: Table) -> None:
    store.load()
    table.bank = store.record[store.CHIPS]
    edition.start()
    serial_log.boot("blackjack", oled.address)
    edition.choose_rules(table)


def play_round(table: Table) -> None:
    global rounds
    if table.bank < BETS[0]:
        table.bank = RESTAKE
        print(serial_log.RESTAKE % table.bank)
        edition.show_restake(table)
    edition.before_round(table)
    table.prepare()
    if table.rules[BET_ON_FIRST]:
        serial_log.new_hands()
    serial_log.catch_up(table)
    bet = choose_bet(table)
    rounds += 1
    print(serial_log.BET % (rounds, bet))
    if not table.rules[BET_ON_FIRST]:
        serial_log.new_hands()
    edition.before_deal()
    table.deal(bet)
    play_cards(table)
    print(serial_log.RESULT % (rounds, table.net, table.bank))
    edition.before_result()
    view.show_result(table)
    edition.after_round(table)


def play_cards(table: Table) -> None:
    """From the deal until the round is settled and saved.

    The round is saved before its last card is shown. Otherwise a player who saw a loss coming
    could press reset and keep the bet.
    """
    hand = 1  # whose move has still to be shown
    move = HIT
    while table.phase != SETTLED:
        dealers_turn = table.dealer_step()
        if dealers_turn and not table.dealer_draws():
            # One more dealer_step() would do this, but would nest calls too deeply for a V1.
            table.phase = SETTLING
            table.settle()
            edition.save_round(table)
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
            if move != DECLINE:
                print(serial_log.ACT % (hand, NAMES[move]))
            table.act(move)


def choose_bet(table: Table) -> int:
    while True:
        edition.before_bet(table)
        bet = bets.offer(table.bank)
        press = edition.ask(table, "bet", bet)
        if press == B:
            return bet
        if press == A:
            bets.step_up(table.bank)
        else:
            edition.open_menu(table)


def choose_move(table: Table) -> int:
    """Ask until the answer is a legal move."""
    move = BACK
    while not table.allows(move):
        if table.phase == INSURING:
            press = edition.ask(table, "insurance", INSURE)
            move = INSURE if press == A else DECLINE if press == B else BACK
        else:
            press = edition.ask(table, "move", HIT)
            move = HIT if press == A else STAND
            if press == BOTH:
                move = choose_more(table)
            if edition.HAS_HINTS and move == HINT:
                edition.hint(table)
    return move


def choose_more(table: Table) -> int:
    """Offer each of the rarer moves that is legal, and then BACK, until one is chosen."""
    move = DOUBLE
    while True:
        if move == BACK or edition.HAS_HINTS and move == HINT or table.allows(move):
            print(serial_log.OFFER_MOVE % NAMES[move])
            press = edition.ask(table, "more", move)
            if press != A:
                return BACK if press == BOTH else move
        move = DOUBLE if move == BACK else move + 1
