"""What cards are called."""

RANKS = "A23456789TJQK"
SUITS = "HSDC"  # hearts, spades, diamonds, clubs
JOKER = 52


def name(card: int) -> str:
    """Two characters, such as "AH", "TC" or, for a joker, "JK"."""
    return "JK" if card >= JOKER else RANKS[card % 13] + SUITS[card // 13]
