"""Many sittings from the same bankroll, to see how they end."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from bitjack.lab import kernel
from bitjack.lab.batches import BATCH_ROUNDS, Seats, in_order
from bitjack.lab.bettor import UNIT
from bitjack.lab.draws import Floats, Ints
from bitjack.lab.tally import Z_95
from bitjack.lab.variant import Variant

PERCENTILES = (5, 25, 50, 75, 95)
MOST_STOPS = 50  # moments in a sitting at which its bankroll is noted


@dataclass(frozen=True)
class Outcome:
    sittings: int
    ruin_pct: float  # could no longer bet
    ruin_ci95_pct: tuple[float, float]
    ahead_pct: float  # left with more than they brought
    mean: float
    percentiles: dict[int, int]


class Sittings:
    """`banks` has a row for each sitting played so far, and a column for each of `stops`."""

    def __init__(self, variant: Variant, bank: int, rounds: int) -> None:
        self.variant = variant
        self.bank = bank
        self.rounds = rounds
        self.stops: Ints = (
            np.linspace(0, rounds, min(rounds, MOST_STOPS) + 1).round().astype(np.int64)
        )
        self.banks: Ints = np.empty((0, len(self.stops)), np.int64)

    def play(self, sittings: int, seed: int, jobs: int) -> Iterator[int]:
        """Yields the number played after every batch. The caller may stop early."""
        seats = Seats(self.variant)
        banks = np.empty((sittings, len(self.stops)), np.int64)
        size = max(BATCH_ROUNDS // self.rounds, 1)

        def work(start: int) -> int:
            with seats.fresh(seed, start // size) as record:
                rows = banks[start : start + size]
                kernel.sittings(record.ctypes.data, self.bank, self.stops, rows)
            return start + len(rows)

        for played in in_order(work, range(0, sittings, size), jobs):
            self.banks = banks[:played]
            yield played

    def outcome(self) -> Outcome:
        final = self.banks[:, -1]
        ruined = int((final < UNIT).sum())
        return Outcome(
            sittings=len(final),
            ruin_pct=100 * ruined / len(final),
            ruin_ci95_pct=wilson_interval(ruined, len(final)),
            ahead_pct=100 * float((final > self.bank).mean()),
            mean=float(final.mean()),
            percentiles=dict(zip(PERCENTILES, _percentiles(final).tolist(), strict=True)),
        )

    def fan(self) -> Floats:
        """A row for each of PERCENTILES, and a column for each of `stops`."""
        return np.column_stack([_percentiles(column) for column in self.banks.T])


def _percentiles(banks: Ints) -> Ints:
    return np.percentile(banks, PERCENTILES, method="inverted_cdf").astype(np.int64)


def wilson_interval(hits: int, tries: int) -> tuple[float, float]:
    """A 95% interval for a percentage, which stays honest when there are few hits, or none."""
    middle = hits + Z_95**2 / 2
    reach = Z_95 * math.sqrt(hits * (tries - hits) / tries + Z_95**2 / 4)
    scale = 100 / (tries + Z_95**2)
    return max((middle - reach) * scale, 0), min((middle + reach) * scale, 100)
