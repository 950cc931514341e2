"""A round as the player lives it: ask, act, show, log, save.

There are two editions: the lean one fits a V1, and the full one needs a V2. This loop serves both,
and calls `edition` wherever they differ.
"""

import bets
import faults
import oled
import serial_log
import store
from buttons import A, B
from main import Table
from moves import BETS, RESTAKE
from rules import BET_ON_FIRST
from settings import FULL

if FULL:
    import full_edition as edition
else:
    import lean_edition as edition  # type: ignore[no-redef]
# isort: split
import turns  # after the edition, which puts its title on show first

rounds = 0


def run(table: Table) -> None:
    """Play for ever. After an error, restart from the save. Ctrl-C still stops the game."""
    start(table)
    try:
        while True:
            play_round(table)
    except Exception as error:
        edition.after_error()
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
        edition.view.show_restake(table)
    edition.before_round(table)
    table.prepare()
    if table.rules[BET_ON_FIRST]:
        serial_log.new_hands()
    edition.resume_round(table)
    serial_log.catch_up(table)
    bet = choose_bet(table)
    table.deal(bet)
    edition.after_deal(table)
    rounds += 1
    print(serial_log.BET % (rounds, bet))
    if not table.rules[BET_ON_FIRST]:
        serial_log.new_hands()
    turns.play(table)
    edition.settle(table)
    print(serial_log.RESULT % (rounds, table.net, table.bank))
    edition.before_result()
    edition.view.show_result(table)
    edition.after_round(table)


def choose_bet(table: Table) -> int:
    if FULL and edition.saved_bet(table):
        return edition.saved_bet(table)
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
