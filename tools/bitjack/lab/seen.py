"""What a user's own function is told, and how compiled code calls such a function."""

from typing import Any, NamedTuple


class Seen(NamedTuple):
    """All that a player could know. Card values run from 2 to 11, an ace; 0 means no card yet."""

    # At any time
    running_count: int  # Hi-Lo
    unseen: int  # cards
    true_count: float
    bank: int
    last_bet: int  # 0 before the first round
    last_net: int
    first: int  # your first card; at the bet, only with bet=first
    # Once the cards are dealt, and 0 until then
    up: int
    total: int
    soft: bool
    cards: int  # in this hand
    can_double: bool
    can_split: bool
    can_surrender: bool
    best: int  # the best chart's move
    # At any time: shown[5] is how many fives have been face up since the shuffle
    shown: tuple[int, ...] = (0,) * 12


# These facts reach a user's function as an array of floats, in which `AT.bank` is the bank's place.
AT: Any = Seen._make(range(len(Seen._fields)))
FIELDS: int = AT.shown + 12


def from_numbers(numbers: Any) -> Seen:
    return Seen(
        int(numbers[AT.running_count]),
        int(numbers[AT.unseen]),
        numbers[AT.true_count],
        int(numbers[AT.bank]),
        int(numbers[AT.last_bet]),
        int(numbers[AT.last_net]),
        int(numbers[AT.first]),
        int(numbers[AT.up]),
        int(numbers[AT.total]),
        bool(numbers[AT.soft]),
        int(numbers[AT.cards]),
        bool(numbers[AT.can_double]),
        bool(numbers[AT.can_split]),
        bool(numbers[AT.can_surrender]),
        int(numbers[AT.best]),
        (
            0,
            0,
            int(numbers[AT.shown + 2]),
            int(numbers[AT.shown + 3]),
            int(numbers[AT.shown + 4]),
            int(numbers[AT.shown + 5]),
            int(numbers[AT.shown + 6]),
            int(numbers[AT.shown + 7]),
            int(numbers[AT.shown + 8]),
            int(numbers[AT.shown + 9]),
            int(numbers[AT.shown + 10]),
            int(numbers[AT.shown + 11]),
        ),
    )


def call(function: Any, numbers: Any) -> float:
    """An answer is a float, so that NaN can mean failure. Compiled, `function` is an address."""
    answer: float = function(numbers)
    return answer
