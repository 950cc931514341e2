"""The menu's NEW PLAYER: the board is handed on, and everything starts again as on a new one."""

import animated_view
import bets
import led_help
import led_view
import lists
import presets
import save_fields
import serial_log
import sprites
import store
from lists import Item
from main import Table
from settings import BANK


def ask(table: Table) -> bool:
    """Returns whether a new player has started."""
    answers = [
        Item("KEEP PLAYING", "", "START A NEW PLAYER?"),
        Item("ERASE ALL", "", "CHIPS, RECORDS AND CHOICES GO"),
    ]
    if lists.choose("new", answers, sprites.dealer(sprites.WATCHFUL)) != 1:
        return False
    table.bank = BANK
    save_fields.erase_player()
    store.put(store.CHIPS, BANK)
    save_fields.keep_choices()
    print(serial_log.NEW_PLAYER % BANK)
    bets.start_again()
    led_help.forget()
    led_view.end_round()
    table.rules = b""  # which are no table's, so that the move brings a fresh shoe
    presets.move(table)
    animated_view.advise("WELCOME!")
    return True
