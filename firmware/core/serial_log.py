"""Every line of the serial log, as a format to print. docs/log.md describes them.

The exception is `ask`, which is in buttons.py because a game of your own needs it too.
"""

import cards
from main import Table
from moves import NAMES
from settings import BOARD, FULL, VERSION

RULES = "rules %s"
RESTAKE = "restake bank=%d"
SHUFFLE = "shuffle count=%d"
OFFER_BET = "offer stake=%d bank=%d"
BET = "bet round=%d stake=%d"
CARD = "card to=%d card=%c%c"
OFFER_MOVE = "offer move=%s"
ACT = "act hand=%d move=%s"
RESULT = "result round=%d net=%d bank=%d"
SCREEN = "screen lit=%d"  # the lean edition has switched the OLED off or on

# The full edition's.
RESUME = "resume moves=%d"
NEW_PLAYER = "newplayer bank=%d"
HINT = "hint move=%s"
MISTAKE = "mistake move=%s best=%s"
RECORD = "record what=%s value=%d"
SLEEP = "sleep after=%d"
AUTOPLAY = "autoplay table=%s play=%s stakes=%s dealer=%d chips=%d"
AUTO_ROUND = "auto round=%d stake=%d net=%d chips=%d"
AUTO_DONE = "autodone rounds=%d staked=%d net=%d"
OFFER_AGAIN = "offer rounds=%d net=%d"

# The radio game's.
TABLE = "table number=%d seat=%d players=%d dealing=%s"
DEAL = "deal dealer=%d count=%d"
WAIT = "wait for=%s"
NOTICE = "notice what=%s"
VOID = "void round=%d reason=%s"

shuffles = 0  # how many shuffles have been logged
entries = 0  # how many of this round's cards have been logged
prefix = ""  # the Ride puts its name in front of a round's lines
parked = (0, 0)  # the table's shuffles and entries, while the Ride has the log


def say(line: str) -> None:
    print(prefix + line if FULL else line)


def set_prefix(word: str) -> None:
    global prefix, parked, shuffles, entries
    if word != prefix:
        prefix = word
        counts = shuffles, entries
        shuffles, entries = (0, 0) if word else parked
        parked = counts


def boot(game: str, oled_address: int) -> None:
    found = "yes" if oled_address else "no"
    print("boot game=" + game + " version=" + VERSION + " board=" + BOARD + " oled=" + found)


def offer_item(word: str, value: str) -> None:
    print("offer item=" + one_word(word) + (value and " value=" + one_word(value)))


def one_word(text: str) -> str:
    return text.lower().replace(" ", "-")


def card_line(table: Table, entry: int) -> str:
    card = table.journal[entry]  # cards.name() also knows jokers, and takes more of a V1's memory
    return CARD % (table.holders[entry], cards.RANKS[card % 13], cards.SUITS[card // 13])


def act(hand: int, move: int) -> None:
    say(ACT % (hand, NAMES[move]))


def catch_up(table: Table) -> None:
    """Log any shuffle, and the cards dealt, since the last call."""
    global shuffles, entries
    if shuffles != table.deck.shuffles:
        shuffles = table.deck.shuffles
        say(SHUFFLE % shuffles)
    while entries < table.noted:
        say(card_line(table, entries))
        entries += 1


def new_hands() -> None:
    global entries
    entries = 0
