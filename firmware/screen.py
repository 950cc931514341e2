"""The blackjack table on the OLED, in the lean edition.

DEALER 6          $500
two pages of cards
YOU SOFT 18     BET 10
two pages of cards
split totals   message
what the buttons do
"""

import draw
import oled
import words
from moves import DEALER
from rules import PEEK
from settings import FULL

TYPE_CHECKING = False
if TYPE_CHECKING:
    from main import Table


def show(table: "Table", hand: int, bet: int, message: str, keys: str) -> None:
    """Draw the dealer's hand and one of the player's; again, if the display drops a write."""
    if FULL:
        return  # stage.py has the OLED
    for _ in range(2):
        if oled.address:
            paint(table, hand, bet, message, keys)
            if oled.address:
                break
            draw.connect(2)


def paint(table: "Table", hand: int, bet: int, message: str, keys: str) -> None:
    totals = ""
    if table.hands > 1:
        for other in range(1, table.hands + 1):
            totals += "%d " % table.total(other)
    paint_hand(table, 0, DEALER, "DEALER ", "$%d" % table.bank)
    paint_hand(table, 3, hand, "#%d " % hand if totals else "YOU ", "BET %d" % bet)
    draw.text(6, totals[: draw.LETTERS - len(message)], message)
    draw.text(7, keys, "")


def paint_hand(table: "Table", page: int, hand: int, owner: str, chips: str) -> None:
    held = []
    for entry in range(table.noted):
        if table.holders[entry] == hand:
            held.append(table.journal[entry])
    draw.text(page, owner + words.total(table, hand) if held else owner, chips)
    if table.rules[PEEK] and hand == DEALER and len(held) == 1:
        held.append(draw.FACE_DOWN)
    draw.cards(page + 1, held)
