"""What the game says, on the OLED and scrolling over the LEDs.

`offer` is what a question offers: a bet, a move, or HIT for the plain choice of hit or stand.
"""

from main import Table
from moves import BETTING, BUSTED, HINT, HIT, INSURING, NAMES, RESTAKE, SURRENDER
from rules import RESPLIT_ACES
from settings import FULL

NO_CHIPS = "NO CHIPS! HAVE %d" % RESTAKE

hint_name = NAMES[HINT]  # the Ride has something else in the hint's place


def rename_hint(word: str) -> None:
    global hint_name
    hint_name = word


def name(move: int) -> str:
    return hint_name if FULL and move == HINT else NAMES[move]


def question(offer: int) -> str:
    return NAMES[offer].upper() + "?" if offer else ""


def short_name(move: int) -> str:
    """Short enough to scroll over the LEDs."""
    return "GIVE UP" if move == SURRENDER else name(move).upper()


def keys(table: Table, offer: int) -> str:
    if table.phase == BETTING:
        return "A:BET B:DEAL AB:MENU" if FULL else "A:BET B:DEAL"
    if table.phase == INSURING:
        return "A:YES B:NO"
    if offer:
        return "A:NEXT B:OK AB:BACK"
    if table.rules[RESPLIT_ACES] and not table.allows(HIT):
        return "B:STAND AB:MORE"
    return "A:HIT B:STAND AB:MORE"


def winning_hand(outcome: int) -> str:
    """The name of an outcome that beats 21."""
    return "BLACKJACK"


def total(table: Table, hand: int) -> str:
    outcome = table.outcome(hand)
    if outcome > 21:
        return winning_hand(outcome) if hand else "21"
    form = "BUST %d" if outcome == BUSTED else "SOFT %d" if table.soft(hand) else "%d"
    return form % table.total(hand)


def result(table: Table) -> str:
    return ("WIN +%d" if table.net > 0 else "LOSE %d") % table.net if table.net else "PUSH"
