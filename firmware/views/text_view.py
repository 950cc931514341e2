"""How the lean edition shows a round on the OLED: view.pyi's calls.

    DEALER 6          $500
    two pages of cards
    YOU SOFT 18     BET 10
    two pages of cards
    split totals   message
    what the buttons do

With no OLED, led_view.py shows the round on the LEDs.
"""

from microbit import reset, sleep

import buttons
import draw
import journal
import led_view
import leds
import oled
import serial_log
import texts
from main import Table
from moves import BETTING, DEALER, INSURE, SETTLED
from rules import BET_ON_FIRST
from settings import DISPLAY

NOTICE_MS = 2000


def unplugged() -> bool:
    """Whether to fall back on the LEDs. A V1 has no room for both views, so show() restarts it."""
    return DISPLAY == "either" and not oled.address


def show_question(table: Table, offer: int) -> int:
    keys = texts.keys(table, offer)
    if table.phase == BETTING:
        show(table, table.hands, offer, texts.result(table) if table.length[DEALER] else "", keys)
    else:
        show(table, table.turn, table.staked, texts.question(offer), keys)
    if unplugged():
        return led_view.show_question(table, offer)
    if offer == INSURE:
        sleep(led_view.GUARD_MS)
    return 0


def answer(table: Table, offer: int, picture: int) -> int:
    """When idle, switch the OLED off. The press that lights it again does nothing else."""
    lit = True
    while True:
        if DISPLAY == "either":
            buttons.set_background_task(oled.came_back if lit else None)
        if unplugged() and lit:
            press = led_view.answer(table, offer, picture)
        else:
            press = buttons.wait(oled.IDLE_MS)
        if DISPLAY == "either":
            buttons.set_background_task(None)
            if press == buttons.INTERRUPTED:
                draw.connect(2)
                show_question(table, offer)
                continue
        if press and lit:
            return press
        if press or lit:
            lit = not lit
            draw.connect(2)  # it may have been unplugged meanwhile
            if oled.address:
                oled.set_lit(lit)
            print(serial_log.SCREEN % lit)


def show_move(table: Table, hand: int, move: int) -> None:
    if unplugged():
        led_view.show_move(table, hand, move)
    else:
        for ended in range(hand, table.turn):
            pause_on(table, ended)


def show_dealer(table: Table) -> None:
    if unplugged():
        led_view.show_dealer(table)
    else:
        pause_on(table, table.hands)


def show_result(table: Table) -> None:
    show(table, table.hands, table.staked, texts.result(table), "")
    if unplugged():
        led_view.show_result(table)
    else:
        sleep(led_view.GUARD_MS)
        if table.rules[BET_ON_FIRST]:  # the next card sweeps the round away
            buttons.wait(NOTICE_MS)


def show_restake(table: Table) -> None:
    show(table, table.hands, table.staked, texts.NO_CHIPS, "")
    if unplugged():
        led_view.show_restake(table)
    else:
        sleep(NOTICE_MS)


def pause_on(table: Table, hand: int) -> None:
    """A moment with no question. A press skips it, and does nothing else."""
    show(table, hand, table.staked, "", "")
    buttons.wait(led_view.MOMENT_MS)


def show(table: Table, hand: int, bet: int, message: str, keys: str) -> None:
    """Draw the dealer's hand and one of the player's; again, if the display drops a write."""
    for _ in range(2):
        if unplugged():
            return
        paint(table, hand, bet, message, keys)
        if oled.address:
            return
        draw.connect(2 if DISPLAY == "oled" else 6)
    if DISPLAY == "oled":
        reset()


def paint(table: Table, hand: int, bet: int, message: str, keys: str) -> None:
    totals = ""
    name = "YOU "
    if table.hands > 1:
        name = "#%d " % hand
        for other in range(1, table.hands + 1):
            totals += "%d " % table.total(other)
    for owner in (DEALER, hand):
        held = journal.cards_on_show(table, owner)
        total = ""
        if held:
            total = texts.total(table, owner)
        if owner:
            draw.capitals(3, name + total, "BET %d" % bet)
        else:
            draw.capitals(
                0, ("DEALER " if table.bank < 100000 else "DLR ") + total, "$%d" % table.bank
            )
        draw.cards(4 if owner else 1, held)
    draw.capitals(6, totals[: draw.LETTERS - len(message)], message)
    draw.capitals(7, keys, "")
    if DISPLAY == "either":  # a V1 has no room for it
        echo(table, hand)


def echo(table: Table, hand: int) -> None:
    """The LEDs give the hand's total, and then the round's result."""
    over = table.length[DEALER] and table.phase in (SETTLED, BETTING)
    leds.show(led_view.face(table.net) if over else led_view.total(table, hand))
