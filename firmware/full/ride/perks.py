"""The Ride's perks and inspectors. This is the only place where one is declared.

The screens, the save, the log, the caption, `replay` and the benchmark all follow from it.
"""

from rules import DEALER_STANDS, DOUBLE_FROM, MAY_SURRENDER, MOST_HANDS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    Effect = Callable[["Hand"], float] | None
    Perk = tuple[Any, ...]


class Hand:
    """What a perk may ask about one of the player's hands, once it is over."""

    def __init__(self, cards: str, total: int, gain: float, move: str, streak: int) -> None:
        self.cards = cards  # their ranks, such as "A7K"; a ten is T
        self.total = total  # over 21 for a bust
        self.gain = gain  # in bets, before any perk: 1 for a win, 0 for a tie, -1 for a loss
        self.move = move  # "double", "split", "surrender", or "" for none of those
        self.streak = streak  # whether the hand before made a profit


# A perk is a tuple, since a board has no room for an object for each. These are its fields.
NAME = 0  # one word, for the log
TITLE = 1  # up to 8 capitals, which scroll over the LEDs
WORDS = 2  # two lines of up to 13 capitals, with | between them
PICTURE = 3  # five rows of five LEDs, where 1 is lit. The OLED shows it larger
GIFT = 4  # how many bets' worth of chips come with it
ADDS = 5  # given a Hand, how many bets to add to its gain
TIMES = 6  # given a Hand, what to multiply a profit by, once everything has been added
RULE = 7  # a house rule, and its new byte
REMOVES = 8  # ranks that leave the deck
POWER = 9  # one of these:
SEES_NEXT = 1
SEES_HOLE = 2
GETS_ACES = 3
BANS_TRICKS = 4  # it switches off every perk that has a RULE or a POWER


def perk(
    name: str,
    title: str,
    words: str,
    picture: int,
    gift: int = 0,
    adds: "Effect" = None,
    times: "Effect" = None,
    rule: "tuple[int, int] | None" = None,
    removes: str = "",
    power: int = 0,
) -> "Perk":
    return name, title, words, picture, gift, adds, times, rule, removes, power


# fmt: off
PERKS = (
    perk("next", "SEE NEXT", "SEE THE|NEXT CARD", 0b10100_01010_00101_01010_10100,
         power=SEES_NEXT),
    perk("hole", "SEE HOLE", "SEE THE|HOLE CARD", 0b00000_01110_10101_01110_00000,
         gift=2, power=SEES_HOLE),
    perk("first", "FREE ACE", "AFTER A LOSS,|GET AN ACE", 0b00100_01110_11111_00100_01110,
         gift=1, power=GETS_ACES),
    perk("dealer", "UP TO 19", "DEALER HITS|UP TO 19", 0b11011_00000_00000_01010_10101,
         gift=1, rule=(DEALER_STANDS, 19)),
    perk("double", "DOUBLE", "DOUBLE DOWN|TO WIN 3 BETS", 0b11100_10010_10001_10010_11100,
         gift=1, rule=(DOUBLE_FROM, 0), adds=lambda hand: hand.gain == 2),
    perk("payout", "21 X2", "A WIN WITH 21|PAYS X2", 0b10101_10101_11111_11111_00000,
         gift=1, times=lambda hand: 2 if hand.total == 21 else 1),
    perk("split", "SPLIT", "SPLIT A PAIR|AND GET 1 BET", 0b10001_10001_01010_00100_00100,
         rule=(MOST_HANDS, 2), adds=lambda hand: (hand.move == "split") / 2),
    perk("surrender", "GIVE UP", "SURRENDER|FOR FREE", 0b11110_11111_11110_10000_10000,
         gift=3, rule=(MAY_SURRENDER, 1), adds=lambda hand: (hand.move == "surrender") / 2),
    perk("ties", "TIES PAY", "A TIE PAYS|3 BETS", 0b10001_11011_11111_11011_10001,
         adds=lambda hand: 3 if hand.gain == 0 else 0),
    perk("sevens", "7 PAYS", "EACH 7 PAYS|1 BET", 0b11111_00001_00010_00100_00100,
         adds=lambda hand: hand.cards.count("7")),
    perk("long", "4CARD X3", "A WIN WITH 4+|CARDS PAYS X3", 0b11011_11011_00000_11011_11011,
         times=lambda hand: 3 if len(hand.cards) >= 4 else 1),
    perk("streak", "STREAK", "WIN AFTER WIN|PAYS +1 BET", 0b00010_00100_01110_00100_01000,
         adds=lambda hand: hand.streak and hand.gain > 0),
    perk("bust", "BUST OK", "BUST? GET|1 BET BACK", 0b11111_11111_11111_01110_00100,
         gift=1, adds=lambda hand: hand.total > 21),
    perk("low", "LOW X2", "A WIN UNDER|17 PAYS X2", 0b00100_00100_10101_01110_00100,
         gift=1, times=lambda hand: 2 if hand.total < 17 else 1),
    perk("thirteen", "13 PAYS", "STAND ON 13|TO GET 2 BETS", 0b11011_01010_10001_10001_01110,
         adds=lambda hand: 2 if hand.total == 13 else 0),
    perk("aces", "ACE X2", "A WIN WITH AN|ACE PAYS X2", 0b01010_11111_11111_01110_00100,
         times=lambda hand: 2 if "A" in hand.cards else 1),
    # Add a new perk here, after the others: a save knows each one by its place.
)

# Each ride has one of these. It is in force on the last leg, like a perk that nobody wants.
INSPECTOR = 0b01110_11111_01010_00000_01110
INSPECTORS = (
    perk("high", "NEED 19", "UNDER 19, YOU|WIN NOTHING", INSPECTOR,
         times=lambda hand: hand.total >= 19),
    perk("hits", "HITS -1", "EACH HIT|COSTS 1 BET", INSPECTOR,
         adds=lambda hand: 2 - len(hand.cards)),
    perk("ranks", "NO A, 7", "NO ACES AND|NO SEVENS", INSPECTOR,
         removes="A7"),
    perk("plain", "NO TRICK", "PLAIN RULES,|NO PEEKING", INSPECTOR,
         power=BANS_TRICKS),
)
# fmt: on
