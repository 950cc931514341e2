"""What a finished hand is worth against the dealer, given which cards have left the shoe."""

import numpy as np

from bitjack.game.loader import load
from bitjack.lab.chart import ACE
from bitjack.lab.draws import Draws, Floats, Hand, Ints, Policy, full_shoe, pack, unpack
from bitjack.rules import Rules

RULE = load("rules")
BUST = 22
SHOES_AT_ONCE = 64  # keeps the matrix of chances small enough for the processor's cache


class Dealer:
    """The dealer with one up card. `gone` is always an array of the player's cards, packed."""

    def __init__(self, rules: Rules, up: int) -> None:
        limit, hits_soft = rules.code[RULE.DEALER_STANDS], rules.code[RULE.HITS_SOFT]
        policy = Policy(lambda hand: hand.total < limit + (hits_soft and hand.soft))
        self.endings = policy.hit(Hand().plus(up))
        self.draws = Draws(self.endings.cards)
        self.up = up
        self.shoe = full_shoe(rules.code[RULE.DECKS])
        self.peeks = bool(rules.code[RULE.PEEK])
        self.hole = {ACE: 10, 10: ACE}.get(up)  # the card that would make a blackjack
        self.results = self._results()
        self.known: dict[int, Floats] = {}  # cards gone -> the gain of standing on each total

    def _results(self) -> Floats:
        """A row for each ending, and a column for each total that the player might stand on."""
        scores = np.where(self.endings.totals < BUST, self.endings.totals, 0)
        results = np.sign(np.arange(BUST) - scores[:, None])
        if self.hole:
            results[self.endings.cards == pack(self.hole)] = 0 if self.peeks else -1
        weighted: Floats = results * self.endings.orders[:, None]
        return weighted

    def left(self, gone: Ints) -> Ints:
        return self.shoe - unpack(gone + pack(self.up))

    def blackjack_chance(self, gone: Ints) -> Floats:
        if not self.hole:
            return np.zeros(gone.shape)
        left = self.left(gone)
        return left[..., self.hole - 1] / left[..., -1]

    def loss(self, gone: Ints) -> Floats:
        """The gain of a hand that is sure to lose."""
        return self.peeks * self.blackjack_chance(gone) - 1

    def gains(self, totals: Ints, gone: Ints) -> Floats:
        """The gain of each of some finished hands."""
        gains = self.loss(gone)
        standing = totals < BUST
        hands = list(zip(gone[standing].tolist(), totals[standing].tolist(), strict=True))
        new = list(dict.fromkeys(cards for cards, _ in hands if cards not in self.known))
        for first in range(0, len(new), SHOES_AT_ONCE):
            some = new[first : first + SHOES_AT_ONCE]
            by_total = self.draws.chances(self.left(np.array(some))) @ self.results
            self.known.update(zip(some, by_total, strict=True))
        gains[standing] = [self.known[cards][total] for cards, total in hands]
        return gains
