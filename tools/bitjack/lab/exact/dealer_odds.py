"""What a finished hand is worth against the dealer, given which cards have left the shoe."""

from collections import Counter
from functools import cache, lru_cache

import numpy as np

from bitjack.lab.charts.chart import ACE
from bitjack.lab.exact.draws import (
    VALUES,
    Draws,
    Endings,
    Floats,
    Hand,
    Ints,
    full_shoe,
    pack,
    packed,
    unpack,
)
from bitjack.source.loader import load
from bitjack.source.rules import Rules

RULE = load("rules")
BUST, BLACKJACK = 22, 23  # the two ends that are not totals
SHOES_AT_ONCE = 256  # keeps the matrix of chances small enough for the processor's cache


class DealerPlay:
    """The chances of the dealer's `ends`, for many shoes at once.

    There are far fewer hands on which the dealer draws than there are finished ones. So only the
    former are listed, each with what its next card would do.
    """

    def __init__(self, up: int, limit: int, hits_soft: int) -> None:
        self.ends = range(limit, BLACKJACK + 1)
        drawing: list[int] = []
        finishes = []  # for each: the orders in which each next card leads to each end
        level = Counter({(0, Hand().plus(up)): 1})
        while level:
            following: Counter[tuple[int, Hand]] = Counter()
            for (cards, hand), orders in level.items():
                onward, ends = _next_card(hand, not cards, limit, hits_soft)
                for card, then in onward:
                    following[cards + card, then] += orders
                drawing.append(cards)
                finishes.append(ends * orders)
            level = following
        counts = unpack(packed(drawing))
        weights = np.array(finishes)
        # The next card is one of those in the shoe, less those that this hand has drawn already.
        weights[:, -1] = -(weights[:, :-1] * counts[:, :-1, None]).sum(axis=1)
        self.weights = weights.reshape(len(drawing), -1)
        counts[:, -1] += 1
        self.draws = Draws(counts)

    def chances(self, shoes: Ints) -> Floats:
        """A row for each unpacked shoe, and a column for each end."""
        by_card = (self.draws.chances(shoes) @ self.weights).reshape(len(shoes), shoes.shape[1], -1)
        copies = shoes.astype(np.float64)
        copies[:, -1] = 1
        chances: Floats = (copies[:, None] @ by_card)[:, 0]
        return chances


@cache
def _next_card(
    hand: Hand, second: bool, limit: int, hits_soft: int
) -> tuple[list[tuple[int, Hand]], Floats]:
    """The cards after which the dealer draws again, and a 1 where any other ends the hand."""
    onward = []
    ends = np.zeros((len(VALUES) + 1, BLACKJACK + 1 - limit))
    for value in VALUES:
        then = hand.plus(value)
        if then.total < limit + (hits_soft and then.soft):
            onward.append((pack(value), then))
        else:
            end = BLACKJACK if then.total == 21 and second else min(then.total, BUST)
            ends[value - 1, end - limit] = 1
    return onward, ends


class DealerOdds:
    """The dealer with one up card. `gone` is always an array of the player's cards, packed."""

    def __init__(self, up: int, decks: int, limit: int, hits_soft: int, peeks: int) -> None:
        self.play = DealerPlay(up, limit, hits_soft)
        self.up = up
        self.shoe = full_shoe(decks)
        self.peeks = bool(peeks)
        self.hole = {ACE: 10, 10: ACE}.get(up)  # the card that would make a blackjack
        # A row for each total that the player might stand on, and a column for each end.
        scores = [0 if end == BUST else end for end in self.play.ends]
        self.results = np.sign(np.arange(BUST)[:, None] - scores).astype(np.float64)
        self.results[:, -1] *= not peeks
        # The ends' chances that have been worked out, and the row there for each `gone`.
        self.rows: dict[int, int] = {}
        self.chances = np.empty((0, len(self.play.ends)))
        self.endings_gain = lru_cache(10_000)(self._endings_gain)

    def left(self, gone: Ints) -> Ints:
        return self.shoe - unpack(gone + pack(self.up))

    def blackjack_chance(self, gone: Ints) -> Floats:
        if not self.hole:
            return np.zeros(gone.shape)
        left = self.left(gone)
        return left[..., self.hole - 1] / left[..., -1]

    def play_chance(self, gone: Ints) -> Floats:
        """The chance that no peek ends the round before the player can move."""
        return 1 - self.peeks * self.blackjack_chance(gone)

    def loss(self, gone: Ints) -> Floats:
        """The gain of a hand that is sure to lose."""
        return -self.play_chance(gone)

    def ends(self, gone: int) -> dict[str, float]:
        """The chance of each total, and of a blackjack or a bust, once any peek has passed."""
        chances = self.end_chances(packed([gone]))[0] / self.play_chance(packed(gone))
        *totals, bust, blackjack = chances.round(14).clip(min=0).tolist()
        ends = {str(total): chance for total, chance in zip(self.play.ends, totals, strict=False)}
        if self.hole and not self.peeks:
            ends["blackjack"] = blackjack
        return ends | {"bust": bust}

    def _endings_gain(self, endings: Endings, held: int) -> float:
        """The gain of a hand that finishes in these ways, once the cards `held` have been dealt."""
        chances = endings.chances(self.left(packed(held)))
        possible = chances > 0
        gains = self.gains(endings.totals[possible], held + endings.cards[possible])
        return float(chances[possible] @ gains)

    def gains(self, totals: Ints, gone: Ints) -> Floats:
        """The gain of each of some finished hands, no two of which have the same cards."""
        gains = np.empty(len(gone))
        standing = totals < BUST
        gains[~standing] = self.loss(gone[~standing])
        chances = self.end_chances(gone[standing])
        results = self.results.take(totals[standing], axis=0)
        gains[standing] = np.einsum("ij,ij->i", chances, results)
        return gains

    def end_chances(self, gone: Ints) -> Floats:
        hands = gone.tolist()
        new = [cards for cards in hands if cards not in self.rows]
        for start in range(0, len(new), SHOES_AT_ONCE):
            self._work_out(new[start : start + SHOES_AT_ONCE])
        chances: Floats = self.chances.take([self.rows[cards] for cards in hands], axis=0)
        return chances

    def _work_out(self, new: list[int]) -> None:
        start, end = len(self.rows), len(self.rows) + len(new)
        if end > len(self.chances):  # with room to spare, so that it is seldom copied
            self.chances = np.vstack([self.chances, np.empty((end, len(self.play.ends)))])
        self.chances[start:end] = self.play.chances(self.left(packed(new)))
        self.rows.update(zip(new, range(start, end), strict=True))


def dealer_for(rules: Rules, up: int) -> DealerOdds:
    """One dealer serves every table where it plays alike, and remembers what it has been asked."""
    deciding = (RULE.DECKS, RULE.DEALER_STANDS, RULE.HITS_SOFT, RULE.PEEK)
    return _dealer(up, *(rules.code[rule] for rule in deciding))


_dealer = lru_cache(40)(DealerOdds)
