"""The chances of drawing cards from a shoe, for thousands of hands at once.

cards   some card values, in no order, packed into one integer: five bits count each value, and
        the bits above those count them all. Adding two such integers puts their cards together.
hand    what matters about a hand's future: its hard total, and whether it holds an ace

The chance of drawing given cards in a given order is the same for every order. So it is enough to
list the sets of cards that can finish a hand, and to count the orders in which each does so.
"""

from collections.abc import Callable, Iterable, Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]

VALUES = range(1, 11)
_BITS = 5
_SHIFTS: Ints = _BITS * np.arange(len(VALUES) + 1)
_MASKS: Ints = np.array([(1 << _BITS) - 1] * len(VALUES) + [255])
# [n, k] is n * (n - 1) * ..., with k factors: the ways to pick k of n cards, one after another.
_ORDERED_PICKS = np.ones((8 * 52 + 1, 1 << _BITS))
_ORDERED_PICKS[:, 1:] = (np.arange(8 * 52 + 1.0)[:, None] - np.arange((1 << _BITS) - 1)).cumprod(1)
# Stands for "no such card is left", since 0 has no logarithm. Any smaller, and exp() turns slow.
_IMPOSSIBLE = 1e-16
_LOGS = np.log(np.maximum(np.arange(8 * 52 + 1), _IMPOSSIBLE))


@lru_cache(1000)
def pack(*values: int) -> int:
    return sum(1 << _BITS * (value - 1) for value in values) + (len(values) << _BITS * len(VALUES))


def packed(cards: int | Sequence[int]) -> Ints:
    """As an array. The cards need 58 bits, and in a browser NumPy's usual integer has only 32."""
    return np.array(cards, np.int64)


def unpack(cards: Ints) -> Ints:
    """Adds an axis: how many cards there are of each value, and then how many in all."""
    return cards[..., None] >> _SHIFTS & _MASKS


def full_shoe(decks: int) -> Ints:
    return 4 * decks * unpack(packed(pack(*VALUES, 10, 10, 10)))


def chance(cards: Ints, shoe: Ints) -> Floats:
    """The chance of drawing each of `cards`, in one given order, from an unpacked shoe."""
    ways = _ORDERED_PICKS[shoe, unpack(cards)]
    chances: Floats = ways[..., :-1].prod(axis=-1) / ways[..., -1]
    return chances


def one_thread() -> Any:
    """The matrices are small. On a busy computer, NumPy's threads only wait for each other."""
    threads = _threads()
    return threads.limit(limits=1, user_api="blas") if threads else nullcontext()


@cache
def _threads() -> Any:
    try:
        from threadpoolctl import ThreadpoolController
    except ImportError:  # in a browser, which has no threads to limit
        return None
    return ThreadpoolController()


class Hand(NamedTuple):
    hard: int = 0
    ace: bool = False

    def plus(self, *values: int) -> "Hand":
        return Hand(self.hard + sum(values), self.ace or 1 in values)

    @property
    def soft(self) -> bool:
        return self.ace and self.hard < 12

    @property
    def total(self) -> int:
        return self.hard + 10 * self.soft


@dataclass(frozen=True, eq=False)
class Endings:
    """The ways in which a hand can finish, as parallel arrays.

    Equal endings are the same object, so that caches can use them as keys.
    """

    cards: Ints  # the cards drawn
    orders: Floats  # how many orders of those cards lead here
    totals: Ints

    @cached_property
    def _picks(self) -> NDArray[np.uint16]:
        """Where `chances` finds each factor: a row for each value, and one for all cards."""
        return (unpack(self.cards) + (np.arange(len(_SHIFTS)) << _BITS)).T.astype(np.uint16, "C")

    def chances(self, shoe: Ints) -> Floats:
        """The chance of each ending, from an unpacked shoe."""
        ways = _ORDERED_PICKS[shoe].take(self._picks)
        chances: Floats = ways[:-1].prod(axis=0) / ways[-1] * self.orders
        return chances

    @staticmethod
    @cache
    def standing(hand: Hand) -> "Endings":
        return Endings(np.zeros(1, np.int64), np.ones(1), np.array([hand.total]))

    @staticmethod
    @cache
    def doubling(hand: Hand) -> "Endings":
        """One more card. Twice the stake is the same as each ending happening twice."""
        once = Endings.after_a_card(lambda value: Endings.standing(hand.plus(value)), VALUES)
        return Endings(once.cards, 2 * once.orders, once.totals)

    @staticmethod
    def after_a_card(then: Callable[[int], "Endings"], values: Iterable[int]) -> "Endings":
        """Draw one of `values`, and finish as `then(value)` does."""
        return Endings._joined(tuple((value, then(value)) for value in values))

    @staticmethod
    @lru_cache(1000)
    def _joined(parts: tuple[tuple[int, "Endings"], ...]) -> "Endings":
        cards = np.concatenate([part.cards + pack(value) for value, part in parts])
        orders = np.concatenate([part.orders for _, part in parts])
        totals = np.concatenate([part.totals for _, part in parts])
        distinct, first, group = np.unique(cards, return_index=True, return_inverse=True)
        return Endings(distinct, np.bincount(group, orders).astype(float), totals[first])


class Draws:
    """`chance` for many sets of cards and many shoes, which is most of the work.

    Two fives and then a nine have the chance fives * (fives - 1) * nines / (n * (n - 1) * (n - 2)).
    In logarithms that is a sum of terms, so one matrix product serves every shoe and every set.
    """

    def __init__(self, counts: Ints) -> None:
        """`counts` is the sets, unpacked."""
        most = counts.max(axis=0).tolist()
        # One term for each column of `counts` and each number of such cards already taken.
        self.column = np.repeat(np.arange(len(most)), most)
        self.taken = np.concatenate([np.arange(count) for count in most])
        sign = np.where(self.column < len(VALUES), 1.0, -1.0)
        self.terms = ((counts[:, self.column] > self.taken) * sign).T

    def chances(self, shoes: Ints) -> Floats:
        """A row for each unpacked shoe, and a column for each set of cards."""
        left = shoes.take(self.column, axis=1) - self.taken
        logs: Floats = _LOGS.take(left, mode="clip") @ self.terms
        return np.exp(logs, out=logs)
