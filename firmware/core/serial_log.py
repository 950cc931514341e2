"""Keeps the serial log up with the cards. docs/serial-log.md describes every line."""

import cards

TYPE_CHECKING = False
if TYPE_CHECKING:
    from main import Table

shuffles = 0  # how many shuffles, and how many of this round's cards, are in the log
entries = 0


def catch_up(table: "Table") -> None:
    global shuffles, entries
    if shuffles != table.deck.shuffles:
        shuffles = table.deck.shuffles
        print("shuffle count=%d" % shuffles)
    while entries < table.noted:
        print("card to=%d card=%s" % (table.holders[entries], cards.name(table.journal[entries])))
        entries += 1


def new_hands() -> None:
    global entries
    entries = 0
