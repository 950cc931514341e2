"""What a split is worth, with every split that may follow it."""

from collections.abc import Callable
from functools import cache

import numpy as np

from bitjack.lab.dealer import Dealer
from bitjack.lab.draws import VALUES, Endings, Floats, chance, pack, packed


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
        matches = [count * pack(value) for count in range(len(hands))]
        weights = hands * chance(packed(matches), left)
        for cards, weight in zip(matches, weights.tolist(), strict=True):
            if weight:
                gain += weight * dealer.endings_gain(endings, gone + cards)
    return gain


@cache
def split_hands(most: int, hands: int = 2, finished: int = 0) -> Floats:
    """How many hands of a split get a second card while a resplit is allowed, and after that.

    Only the first kind is sure not to be played as a pair. Each row is a polynomial in p,
    "a card dealt to another hand matched the pair". A card that did not is 1 - p. So p**k stands
    for k more matches leaving the shoe: cards about which we know nothing change no average.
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
