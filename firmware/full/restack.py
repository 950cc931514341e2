"""Puts an interrupted round's cards back on the shoe. A board loads this only after a restart."""

import resume
import serial_log
import table_scene
from main import Table
from rules import BET_ON_FIRST


def put_on_top(table: Table, cards: list[int]) -> None:
    """The shoe has just been shuffled, so it holds every card."""
    deck = table.deck
    for top, card in enumerate(cards):
        deck.swap(top, bytes(deck.cards).find(bytes((card,)), top))
    deck.cursor = 0
    deck.fixed = len(cards)
    if table.rules[BET_ON_FIRST]:
        table.deal_first()
    table_scene.set_bank(table.bank)
    print(serial_log.RESUME % len(resume.answers[1:]))
