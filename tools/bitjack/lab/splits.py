"""What a split is worth, with every split that may follow it."""

from collections.abc import Callable
from functools import cache

import numpy as np
from numpy.polynomial import Polynomial

from bitjack.lab.dealer import Dealer
from bitjack.lab.draws import VALUES, Endings, chance, pack, packed


def split_gain(
    dealer: Dealer, value: int, most_hands: int, play: Callable[[int], Endings], gone: int
) -> float:
    """The gain from splitting a pair of `value`, and splitting again up to `most_hands`.

    `play(second)` is how one hand finishes after its second card. `gone` includes the pair.
    """
    unpaired, unlimited = split_hands(most_hands)
    others = Endings.after_a_card(play, [other for other in VALUES if other != value])
    paired = Endings.after_a_card(play, [value])
    left = dealer.left(packed(gone))
    gain = 0.0
    for endings, hands in ((others, unpaired + unlimited), (paired, unlimited)):
        matches = [count * pack(value) for count in range(len(hands.coef))]
        weights = hands.coef.astype(np.float64) * chance(packed(matches), left)
        for cards, weight in zip(matches, weights.tolist(), strict=True):
            if weight:
                gain += weight * dealer.endings_gain(endings, gone + cards)
    return gain


@cache
def split_hands(most: int, hands: int = 2, finished: int = 0) -> tuple[Polynomial, Polynomial]:
    """How many hands of a split get a second card while a resplit is allowed, and after that.

    Only the first kind is sure not to be played as a pair. The answers are polynomials in p,
    "a card dealt to another hand matched the pair". A card that did not is 1 - p. So p**k stands
    for k more matches leaving the shoe: cards about which we know nothing change no average.
    """
    p, none = Polynomial([0, 1]), Polynomial([0])
    if hands == most or finished == hands:
        return none, none + (hands - finished)
    matched = split_hands(most, hands + 1, finished)
    unmatched = split_hands(most, hands, finished + 1)
    return 1 + p * matched[0] + (1 - p) * unmatched[0], p * matched[1] + (1 - p) * unmatched[1]
