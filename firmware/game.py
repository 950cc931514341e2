"""A round as the player lives it: ask, act, show, log, save."""

import sys

from microbit import reset, sleep

import buttons
import leds
import oled
import serial_log
import store
from buttons import BOTH, A, B
from moves import (
    BACK,
    BETS,
    DECLINE,
    DOUBLE,
    HINT,
    HIT,
    INSURE,
    INSURING,
    NAMES,
    RESTAKE,
    SHOWDOWN,
    STAND,
)
from rules import BET_ON_FIRST
from settings import BOARD, DISPLAY, FULL, RULES_TEXT, VERSION

if FULL:
    import animated_view as view
    import coach
    import frame
    import idle
    import menu
    import presets
    import stats
    import title
elif DISPLAY == "leds":
    import led_view as view  # type: ignore[no-redef]
else:
    import draw
    import text_view as view  # type: ignore[no-redef]

TYPE_CHECKING = False
if TYPE_CHECKING:
    from main import Table

size = 0  # of the bet: a place in BETS
rounds = 0


def run(table: "Table") -> None:
    """Play for ever. After a fault, start again from the save; Ctrl-C is no fault."""
    start(table)
    try:
        while True:
            play_round(table)
    except Exception as error:
        sys.print_exception(error)  # type: ignore[attr-defined]
        sleep(leds.scroll("ERROR"))
        reset()


def start(table: "Table") -> None:
    store.load()
    table.bank = store.record[store.CHIPS]
    if FULL:
        title.linger()
    elif DISPLAY != "leds":
        draw.connect()
    found = "yes" if oled.address else "no"
    print("boot game=blackjack version=" + VERSION + " board=" + BOARD + " oled=" + found)
    if FULL:
        presets.sit_down(table)
    else:
        print("rules " + RULES_TEXT)


def play_round(table: "Table") -> None:
    global rounds
    if table.bank < BETS[0]:
        table.bank = RESTAKE
        print("restake bank=%d" % table.bank)
        view.show_message(table, "NO CHIPS! HAVE 500")
    if FULL:
        presets.move_if_wanted(table)
    table.prepare()
    if table.rules[BET_ON_FIRST]:
        serial_log.new_hands()
    serial_log.catch_up(table)
    bet = choose_bet(table)
    rounds += 1
    print("bet round=%d stake=%d" % (rounds, bet))
    if not table.rules[BET_ON_FIRST]:
        serial_log.new_hands()
    if FULL:
        frame.connect(2)
    table.deal(bet)
    play_hands(table)
    while table.dealer_step():
        serial_log.catch_up(table)
        view.dealer(table)
    table.settle()
    if FULL:
        stats.count(table)
    if FULL or table.net:
        store.save(table.bank)
    print("result round=%d net=%d bank=%d" % (rounds, table.net, table.bank))
    # A display plugged in since the last round is blank, and no write fails to tell us so.
    if FULL:
        frame.connect(2)
    elif DISPLAY != "leds":
        draw.connect(2)
    view.result(table)
    if DISPLAY == "leds":
        oled.connect(2)
        if oled.address:
            reset()  # into the program for the OLED
    if FULL:
        stats.applaud(table)


def play_hands(table: "Table") -> None:
    hand = 1
    move = HIT
    while True:
        serial_log.catch_up(table)
        view.show_move(table, hand, move)
        if table.phase == SHOWDOWN:
            break
        hand = table.turn
        move = choose_move(table)
        if FULL:
            coach.judge(table, move)
        if move != DECLINE:
            print("act hand=%d move=%s" % (hand, NAMES[move]))
        table.act(move)


def ask(table: "Table", what: str, offer: int) -> int:
    if FULL:
        return idle.ask(
            what,
            lambda: view.show_question(table, offer),
            lambda shown: view.answer(table, offer, shown),
        )
    picture = view.show_question(table, offer)
    buttons.wait(0)  # a button that is already down must not answer
    print("ask what=" + what)
    return view.answer(table, offer, picture)


def choose_bet(table: "Table") -> int:
    global size
    while BETS[size] > table.bank:
        size -= 1
    while True:
        if FULL:
            stats.before_bet(table)
        print("offer stake=%d bank=%d" % (BETS[size], table.bank))
        press = ask(table, "bet", BETS[size])
        if press == B:
            return BETS[size]
        if press == A:
            size = (size + 1) % len(BETS)
            if BETS[size] > table.bank:
                size = 0
        elif FULL:
            menu.run(table)


def choose_move(table: "Table") -> int:
    """Ask until the answer is a legal move."""
    move = BACK
    while not table.allows(move):
        if table.phase == INSURING:
            press = ask(table, "insurance", INSURE)
            move = INSURE if press == A else DECLINE if press == B else BACK
        else:
            press = ask(table, "move", HIT)
            move = HIT if press == A else STAND
            if press == BOTH:
                move = choose_more(table)
            if FULL and move == HINT:
                coach.hint(table)
    return move


def choose_more(table: "Table") -> int:
    """Go round the rarer moves that are legal, and BACK."""
    move = DOUBLE
    while True:
        if move == BACK or FULL and move == HINT or table.allows(move):
            print("offer move=" + NAMES[move])
            press = ask(table, "more", move)
            if press != A:
                return BACK if press == BOTH else move
        move = DOUBLE if move == BACK else move + 1
