"""What a user's own function is told, and how compiled code calls such a function."""

import ctypes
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


# These facts reach a user's function as an array of floats, in which `AT.bank` is the bank's place.
FIELDS = len(Seen._fields)
AT: Any = Seen._make(range(FIELDS))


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
    )


# A function's answer is a float, so that NaN can say that it failed.
Callback = ctypes.CFUNCTYPE(ctypes.c_double, ctypes.POINTER(ctypes.c_double))


def call(address: int, numbers: Any) -> float:
    return float(Callback(address)(numbers.ctypes.data_as(ctypes.POINTER(ctypes.c_double))))
