"""What cards are called."""

# These are bytes because indexing a str makes a new one-letter str, which a board never frees.
RANKS = b"A23456789TJQK"
SUITS = b"HSDC"  # hearts, spades, diamonds, clubs
JOKER = 52

# What rank() and suit() return.
ACE = 0
TWO = 1
THREE = 2
FOUR = 3
FIVE = 4
SIX = 5
SEVEN = 6
EIGHT = 7
NINE = 8
TEN = 9
JACK = 10
QUEEN = 11
KING = 12
HEARTS = 0
SPADES = 1
DIAMONDS = 2
CLUBS = 3

SUIT_NAMES = ("Hearts", "Spades", "Diamonds", "Clubs")


def name(card: int) -> str:
    """Two characters, such as "AH", "TC" or, for a joker, "JK"."""
    return "JK" if card >= JOKER else "%c%c" % (RANKS[card % 13], SUITS[card // 13])


def rank(card: int) -> int:
    """One of cards.ACE, cards.TWO and so on to cards.KING, which are 0 to 12; or cards.JOKER."""
    return JOKER if card >= JOKER else card % 13


def suit(card: int) -> int:
    """One of cards.HEARTS, SPADES, DIAMONDS and CLUBS, which are 0 to 3; or cards.JOKER."""
    return JOKER if card >= JOKER else card // 13


def rank_name(card: int) -> str:
    """A word, such as "Ace", "Two" or "Joker"."""
    words = "Ace Two Three Four Five Six Seven Eight Nine Ten Jack Queen King"
    return "Joker" if card >= JOKER else words.split()[card % 13]


def suit_name(card: int) -> str:
    """A word, such as "Hearts" or "Joker"."""
    return "Joker" if card >= JOKER else SUIT_NAMES[card // 13]
