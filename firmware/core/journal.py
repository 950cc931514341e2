"""A hand's cards, read back from the journal that a `Table` keeps."""

from main import Table
from moves import DEALER, NO_CARD
from rules import PEEK


def cards_of(table: Table, hand: int) -> bytearray:
    """The face-up cards, in the order dealt."""
    held = bytearray()  # a quarter of the size of a list, which a V1 might have no room for
    for entry in range(table.noted):
        if table.holders[entry] == hand:
            held.append(table.journal[entry])
    return held


def cards_on_show(table: Table, hand: int, hide_hole: bool = False) -> bytearray:
    """Like cards_of(), with NO_CARD for the dealer's hole card while it is face down.

    `hide_hole` keeps it face down after the table has turned it, until the display catches up.
    """
    held = cards_of(table, hand)
    if hide_hole:
        held = held[:1]
    if table.rules[PEEK] and hand == DEALER and len(held) == 1:
        held.append(NO_CARD)
    return held
