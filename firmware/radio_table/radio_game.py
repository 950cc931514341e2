"""A round at the radio table, as one player lives it.

The solo game acts on a press at once. Here a press is only a request, and what happens on the
screen is the dealer's history, a step at a time.
"""

import animated_view
import bets
import buttons
import faults
import led_view
import monitor
import oled
import other_players
import serial_log
import table_scene
import waiting
from buttons import BOTH, A, B
from history import DEAL, FIRST, MISDEAL, PAY, TURN, History
from main import Table
from moves import DECLINE, HIT, INSURE, INSURING, NAMES, STAND
from packets import NO_MOVE
from radio_link import node, seat
from rules import BET_ON_FIRST
from settings import RULES, RULES_TEXT

last_round: "Table | None" = None  # it stays on show at the bet


def run() -> None:
    """Play for ever. After a fault, start again from the save; Ctrl-C is no fault."""
    try:
        while True:
            play_round()
    except Exception as error:
        faults.restart(error)


def start() -> None:
    serial_log.boot("radio", oled.address)
    print(serial_log.RULES % RULES_TEXT)
    buttons.set_background_task(waiting.background_task)
    table_scene.set_overlay(other_players.overlay)


def play_round() -> None:
    restaked = seat.restake()
    node.next_round()
    if restaked:
        animated_view.show_restake_briefly(seat.history.table)
    while not seat.history.over:
        if seat.behind():
            show_step()
        elif waiting.moved_on():
            history = seat.history
            node.next_round()  # look for a table while the bad news is on show
            give_up(history, "DEALER GONE")
        elif seat.may_bet():
            take_bet()
        elif seat.may_move():
            seat.play(choose_move(seat.history.table))
        else:
            waiting.until(lambda: seat.may_bet() or seat.may_move())


def show_step() -> None:
    global last_round
    table = seat.history.table
    hand = table.turn
    verb = seat.step()
    if verb == DEAL:
        last_round = None
        led_view.scroll_later("")  # drop the standings, if there was no time to scroll it
        animated_view.show_move(table, 1, HIT)
    elif verb == TURN:
        table_scene.set_keys("")
        animated_view.show_dealer(table)
    elif verb == PAY:
        # The round stays on show at the next bet, unless a first card is dealt before that.
        last_round = None if RULES[BET_ON_FIRST] else table
        animated_view.show_result(table)
        led_view.scroll_later(other_players.own_place())
    elif verb == MISDEAL:
        give_up(seat.history, "MISDEAL")
    elif verb != FIRST:
        if seat.timed_out:
            seat.timed_out = False
            print(serial_log.NOTICE % "slow")
            animated_view.show_message(table, "OUT OF TIME")
        animated_view.show_move(table, hand, verb)


def give_up(history: History, reason: str) -> None:
    animated_view.show_message(history.table, reason + (": BET BACK" if history.bet else ""))
    clear_table()


def clear_table() -> None:
    global last_round
    last_round = None
    animated_view.clear_table()


def take_bet() -> None:
    """Ask once. The round's loop comes back here until a bet is down."""
    table = last_round or seat.history.table
    table.prepare()
    table.bank = seat.bank
    animated_view.set_motto("RADIO TABLE %d" % node.number)
    bet = bets.offer(seat.bank)
    press = waiting.ask(table, "bet", bet)
    if press == A:
        bets.step_up(seat.bank)
    elif press == B:
        waiting.until(lambda: seat.may_bet())  # the board may be just changing tables
        monitor.repeat_rules(RULES_TEXT)
        seat.place(bet)
    elif press == BOTH:
        import radio_menu  # imported here so that a board loads it only when it is wanted

        number = node.number
        radio_menu.run()
        if node.number != number:
            clear_table()


def choose_move(table: Table) -> int:
    """Ask once. Anything but a legal move is not sent, and so is asked for again."""
    if table.phase == INSURING:
        press = waiting.ask(table, "insurance", INSURE)
        return INSURE if press == A else DECLINE if press == B else NO_MOVE
    press = waiting.ask(table, "move", HIT)
    if press == BOTH:
        return choose_more(table)
    return HIT if press == A else STAND if press == B else NO_MOVE


def choose_more(table: Table) -> int:
    """Go round the rarer moves that are legal, and BACK."""
    offers = animated_view.more_offers(table)
    while True:
        for move in offers:
            print(serial_log.OFFER_MOVE % NAMES[move])
            press = waiting.ask(table, "more", move)
            if press != A:
                return move if press == B else NO_MOVE
