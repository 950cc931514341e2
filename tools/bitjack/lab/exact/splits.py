"""What a split is worth, with every split that may follow it."""

import math
from collections.abc import Callable
from functools import cache

import numpy as np

from bitjack.lab.exact.dealer_odds import DealerOdds
from bitjack.lab.exact.draws import VALUES, Endings, Floats, chance, pack, packed

LARGEST_GAIN = 2  # that one hand can win or lose: a doubled bet
BEATEN = -math.inf


def split_gain(
    dealer: DealerOdds,
    value: int,
    most_hands: int,
    play: Callable[[int], Endings],
    gone: int,
    to_beat: float = BEATEN,
) -> float:
    """The gain from splitting a pair of `value`, and splitting again up to `most_hands`.

    `play(second)` is how one hand finishes after its second card. `gone` includes the pair.
    Splits are slow to work out, so one that is sure to gain less than `to_beat` may give BEATEN.
    """
    unpaired, unlimited = split_hands(most_hands)
    others = Endings.after_a_card(play, [other for other in VALUES if other != value])
    paired = Endings.after_a_card(play, [value])
    left = dealer.left(packed(gone))
    terms = []
    for endings, hands in ((others, unpaired + unlimited), (paired, unlimited)):
        matches = [count * pack(value) for count in range(len(hands))]
        weights = hands * chance(packed(matches), left)
        for cards, weight in zip(matches, weights.tolist(), strict=True):
            if weight:
                terms.append((weight, endings, gone + cards))
    terms.sort(key=lambda term: abs(term[0]))
    gain = 0.0
    while terms:
        if gain + LARGEST_GAIN * sum(abs(term[0]) for term in terms) < to_beat:
            return BEATEN
        weight, endings, held = terms.pop()
        gain += weight * dealer.endings_gain(endings, held)
    return gain


@cache
def split_hands(most: int, hands: int = 2, finished: int = 0) -> Floats:
    """The expected number of hands that a split makes, of two kinds.

    Row 0 is the hands dealt while a resplit is allowed, which therefore never end up as a pair.
    Row 1 is the rest. Each count depends on whether other hands' cards matched the pair, so it is
    a polynomial in p, the chance of a match, with 1 - p for any other card. Column k holds the
    coefficient of p**k, for which the caller takes k more of the pair's cards out of the shoe.
    """
    counts = np.zeros((2, 2 * most))
    if hands == most or finished == hands:
        counts[1, 0] = hands - finished
        return counts
    matched = split_hands(most, hands + 1, finished)
    unmatched = split_hands(most, hands, finished + 1)
    counts[0, 0] = 1
    counts[:, 1:] = (matched - unmatched)[:, :-1]  # times p
    return counts + unmatched
