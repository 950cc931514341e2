"""Cards as people type and read them."""

from collections import Counter

from bitjack.errors import UserError
from bitjack.source.loader import load

PACK = 52
JOKERS = [PACK, PACK + 1]
NAMES: tuple[str, ...] = tuple(load("cards").name(card) for card in range(PACK))
NUMBERS = {name: card for card, name in enumerate(NAMES)}
SUIT_SIGNS = dict(zip("HSDC", "♥♠♦♣", strict=True))


def pretty(card: int) -> str:
    """Such as `10♣`."""
    rank, suit = NAMES[card][0], NAMES[card][1]
    return rank.replace("T", "10") + SUIT_SIGNS[suit]


def parse_cards(text: str, decks: int, jokers: bool = False) -> bytes:
    """Read typed cards, such as `ah, 10 K`, that are all to come from one shoe."""
    words = text.replace(",", " ").split()
    size = (PACK + len(JOKERS) * jokers) * decks
    if len(words) > size:
        raise UserError(f"{len(words)} cards are more than the shoe's {size}: give fewer")
    choices = [JOKERS if jokers and word.upper() == "JK" else _candidates(word) for word in words]
    taken: Counter[int] = Counter()
    cards = bytearray(len(words))
    # Named suits go first, so that a bare rank never takes a card that is asked for later.
    for place in sorted(range(len(words)), key=lambda place: len(choices[place])):
        left = [card for card in choices[place] if taken[card] < decks]
        if not left:
            raise UserError(
                f"too many copies of {words[place].upper()}: "
                f"a shoe with decks={decks} holds {decks * len(choices[place])}"
            )
        cards[place] = left[0]
        taken[left[0]] += 1
    return bytes(cards)


def _candidates(word: str) -> list[int]:
    name = word.upper().replace("10", "T")
    for suit, sign in SUIT_SIGNS.items():
        name = name.replace(sign, suit)
    matches = [card for card in range(PACK) if name in (NAMES[card], NAMES[card][0])]
    if not matches:
        raise UserError(
            f"there is no card {word[:20]!r}: write a rank (A, 2-10, J, Q, K), "
            "then a suit (H, S, D, C) if it matters"
        )
    return matches
