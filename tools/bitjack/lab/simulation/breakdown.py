"""`lab sim --by`: the result for each true count, first card or up card."""

from dataclasses import dataclass

import numpy as np

from bitjack.lab.exact.draws import Floats
from bitjack.lab.interval import Returns
from bitjack.lab.simulation.seat import TRACED

FURTHEST_COUNT = 6  # counts beyond this are rare, and join it


@dataclass(frozen=True)
class Group:
    """The rounds that have one value. If all were sat out, there are no results."""

    value: int
    rounds: int
    share_pct: float  # of all rounds
    net: int
    edge_pct: float | None = None
    ci95_pct: float | None = None
    mean_bet: float | None = None
    win_pct: float | None = None
    dealer_bust_pct: float | None = None


class Breakdown:
    def __init__(self, by: str) -> None:
        self.by = by
        counts = range(-FURTHEST_COUNT, FURTHEST_COUNT + 1)
        self.values = counts if by == "true_count" else range(2, 12)
        self.sums = np.zeros((9, len(self.values)))

    def add(self, rows: Floats) -> None:
        """Add rounds that were traced."""
        value, bet, net, dealer = (
            rows[:, TRACED.index(name)] for name in (self.by, "stake", "net", "dealer_total")
        )
        lowest, highest = self.values[0], self.values[-1]
        group = np.floor(value).clip(lowest, highest).astype(np.intp) - lowest
        played = bet > 0
        # A count of rounds, and then the sums that make a `Returns`.
        terms = (None, played, bet, net, bet * bet, net * net, net * bet)
        for sums, term in zip(self.sums, (*terms, net > 0, played & (dealer > 21)), strict=True):
            sums += np.bincount(group, term, len(self.values))

    def groups(self) -> list[Group]:
        found = []
        for value, sums in zip(self.values, self.sums.T.tolist(), strict=True):
            rounds, played, *moments, wins, busts = sums
            returns = Returns(int(played), *moments)
            start = (value, int(rounds), 100 * rounds / float(self.sums[0].sum()), int(returns.net))
            if returns.per_100 is not None:
                rates = (returns.staked / played, 100 * wins / played, 100 * busts / played)
                found.append(Group(*start, -returns.per_100, returns.margin(), *rates))
            elif rounds:
                found.append(Group(*start))
        return found

    def name(self, value: int) -> str:
        if self.by != "true_count":
            return "A" if value == 11 else str(value)
        ends = {-FURTHEST_COUNT: " or less", FURTHEST_COUNT: " or more"}
        return f"{value:+}{ends.get(value, '')}" if value else "0"
