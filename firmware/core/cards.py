"""What cards are called."""

# These are bytes because indexing a str makes a new one-letter str, which a board never frees.
RANKS = b"A23456789TJQK"
SUITS = b"HSDC"  # hearts, spades, diamonds, clubs
JOKER = 52


def name(card: int) -> str:
    """Two characters, such as "AH", "TC" or, for a joker, "JK"."""
    return "JK" if card >= JOKER else "%c%c" % (RANKS[card % 13], SUITS[card // 13])
