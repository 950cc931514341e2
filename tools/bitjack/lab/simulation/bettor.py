"""The built-in ways to bet."""

import numpy as np

UNIT = 10  # the smallest bet; every bet is a multiple of it
DEFAULT_LIMIT = 1000

FLAT, FIRST_CARD, MARTINGALE, HI_LO = range(4)
FULL_SPREAD_AT = 5  # the true count at which hi-lo reaches its largest bet


class Bettor:
    """It never sees the table, and is told only what a player there would know."""

    def __init__(self, kind: int = FLAT, limit: int | None = None) -> None:
        self.kind = kind
        self.limit = limit or DEFAULT_LIMIT  # the table's largest bet
        self.by_first_card = np.full(11, UNIT)  # by value, with an ace as 1
        self.spread = 8  # the largest hi-lo bet, in units
        self.insure_from = 3.0  # a true count

    def stake(self, first: int, last_bet: int, last_net: int, true_count: float) -> int:
        if self.kind == FIRST_CARD:
            return int(self.by_first_card[first])
        if self.kind == MARTINGALE:
            return 2 * last_bet if last_net < 0 else UNIT if last_net else max(last_bet, UNIT)
        if self.kind == HI_LO:
            steps = min(max(int(true_count), 1), FULL_SPREAD_AT) - 1
            return UNIT * (1 + (self.spread - 1) * steps // (FULL_SPREAD_AT - 1))
        return UNIT

    def insures(self, true_count: float) -> bool:
        return self.kind == HI_LO and true_count >= self.insure_from
