"""A hand's cards, read back from the journal that a `Table` keeps."""

from main import Table
from moves import DEALER, NO_CARD
from rules import PEEK


def cards_of(table: Table, hand: int) -> bytearray:
    """The face-up cards, in the order dealt."""
    held = bytearray()  # a long hand's list would need more memory in one piece than a V1 has
    for entry in range(table.noted):
        if table.holders[entry] == hand:
            held.append(table.journal[entry])
    return held


def cards_on_show(table: Table, hand: int, hide_hole: bool = False) -> bytearray:
    """The same, and NO_CARD for a hole card that is face down, or is to look as if it were."""
    held = cards_of(table, hand)
    if hide_hole:
        held = held[:1]
    if table.rules[PEEK] and hand == DEALER and len(held) == 1:
        held.append(NO_CARD)
    return held
