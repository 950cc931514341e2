"""What a finished hand is worth against the dealer, given which cards have left the shoe."""

import numpy as np

from bitjack.game.loader import load
from bitjack.lab.chart import ACE
from bitjack.lab.draws import (
    Draws,
    Endings,
    Floats,
    Hand,
    Ints,
    Policy,
    chance,
    full_shoe,
    pack,
    packed,
    unpack,
)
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

    def play_chance(self, gone: Ints) -> Floats:
        """The chance that no peek ends the round before the player can move."""
        return 1 - self.peeks * self.blackjack_chance(gone)

    def loss(self, gone: Ints) -> Floats:
        """The gain of a hand that is sure to lose."""
        return -self.play_chance(gone)

    def ends(self, gone: Ints) -> dict[str, float]:
        """The chance of each total, and of a blackjack or a bust, once any peek has passed."""
        cards, orders, totals = self.endings
        chances = chance(cards, self.left(gone)) * orders / self.play_chance(gone)
        natural = cards == (pack(self.hole) if self.hole else 0)
        ends = {
            str(total): float(chances[(totals == total) & ~natural].sum())
            for total in range(totals.min(), BUST)
        }
        if self.hole and not self.peeks:
            ends["blackjack"] = float(chances[natural].sum())
        return ends | {"bust": float(chances[totals >= BUST].sum())}

    def endings_gain(self, endings: Endings, held: int) -> float:
        """The gain of a hand that finishes in these ways, once the cards `held` have been dealt."""
        chances = chance(endings.cards, self.left(packed(held))) * endings.orders
        possible = chances > 0
        gains = self.gains(endings.totals[possible], held + endings.cards[possible])
        return float(chances[possible] @ gains)

    def gains(self, totals: Ints, gone: Ints) -> Floats:
        """The gain of each of some finished hands."""
        gains = self.loss(gone)
        standing = totals < BUST
        hands = list(zip(gone[standing].tolist(), totals[standing].tolist(), strict=True))
        new = list(dict.fromkeys(cards for cards, _ in hands if cards not in self.known))
        for first in range(0, len(new), SHOES_AT_ONCE):
            some = new[first : first + SHOES_AT_ONCE]
            by_total = self.draws.chances(self.left(packed(some))) @ self.results
            self.known.update(zip(some, by_total, strict=True))
        gains[standing] = [self.known[cards][total] for cards, total in hands]
        return gains
