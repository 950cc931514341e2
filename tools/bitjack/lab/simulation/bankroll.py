"""Many sittings from the same bankroll, to see how they end."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from bitjack.errors import UserError
from bitjack.lab.exact.draws import Floats, Ints
from bitjack.lab.interval import Returns, wilson_interval
from bitjack.lab.simulation.batches import BATCH_ROUNDS, Batch, Engine, in_order
from bitjack.lab.simulation.bettor import UNIT
from bitjack.lab.simulation.seat import NO_TARGET
from bitjack.lab.simulation.tally import Estimate, Overruled, Tally
from bitjack.lab.simulation.variant import Variant

PERCENTILES = (5, 25, 50, 75, 95)
MOST_CHECKPOINTS = 50  # moments in a sitting at which its bankroll is noted
PRECISE_SITTINGS = 1000  # with fewer, an average can miss the rare ends that decide it


@dataclass(frozen=True)
class Outcome:
    sittings: int
    ruin_pct: float  # could no longer bet
    ruin_ci95_pct: list[float]  # its two ends
    ahead_pct: float  # left with more than they brought
    mean: float
    percentiles: dict[str, int]
    mean_ci95: float | None  # half the width of its interval
    target_pct: float | None  # reached the target, if there was one
    left_pct: float  # the bettor chose to leave
    mean_rounds: float  # including any sat out
    sat_out: int
    chips_per_100: float  # the player's gain from 100 of those rounds
    chips_per_100_ci95: float | None


class Sittings:
    """`banks` has a row for each sitting played so far, and a column for each of `checkpoints`."""

    def __init__(self, variant: Variant, bank: int, rounds: int, target: int | None = None) -> None:
        if target is not None and target <= bank:
            raise UserError(
                f"a target of {target:,} is reached before the first round: "
                f"give the chips to leave with, which are more than the {bank:,} brought"
            )
        self.variant = variant
        self.bank = bank
        self.rounds = rounds
        self.target = target
        self.checkpoints: Ints = (
            np.linspace(0, rounds, min(rounds, MOST_CHECKPOINTS) + 1).round().astype(np.int64)
        )
        self.banks: Ints = np.empty((0, len(self.checkpoints)), np.int64)
        self.lengths: Ints = np.empty(0, np.int64)  # each sitting's rounds
        self.tally = Tally()
        self.overruled = Overruled()

    def outcome(self) -> Outcome:
        final = self.banks[:, -1]
        count, ruined = len(final), int((final < UNIT).sum())
        gains = final - self.bank
        by_rounds = _returns(self.lengths, gains)
        by_sittings = _returns(np.full(count, 100), gains)  # so that `per_100` is for one sitting
        return Outcome(
            sittings=count,
            ruin_pct=100 * ruined / count,
            ruin_ci95_pct=list(wilson_interval(ruined, count)),
            ahead_pct=100 * float((gains > 0).mean()),
            mean=float(final.mean()),
            percentiles=dict(zip(map(str, PERCENTILES), _percentiles(final).tolist(), strict=True)),
            mean_ci95=by_sittings.margin(),
            target_pct=100 * float((final >= self.target).mean()) if self.target else None,
            left_pct=100 * self.tally.leavings / count,
            mean_rounds=self.tally.rounds / count,
            sat_out=self.tally.sat_out,
            chips_per_100=by_rounds.per_100 or 0.0,
            chips_per_100_ci95=by_rounds.margin(),
        )

    def gain(self) -> Estimate:
        """The player's, from one sitting."""
        outcome = self.outcome()
        precise = outcome.sittings >= PRECISE_SITTINGS
        return Estimate(outcome.mean - self.bank, outcome.mean_ci95, self.tally.rounds, precise)

    def fan(self) -> Floats:
        """A row for each of PERCENTILES, and a column for each of `checkpoints`."""
        return np.column_stack([_percentiles(column) for column in self.banks.T])


def play_sittings(groups: Sequence[Sittings], count: int, seed: int, jobs: int) -> Iterator[int]:
    """Play `count` in each group, yielding the number played so far. The caller may stop early."""
    engines = [Engine(one.variant, endless=0, target=one.target or NO_TARGET) for one in groups]
    banks = np.empty((len(groups), count, len(groups[0].checkpoints)), np.int64)
    lengths = np.empty((len(groups), count), np.int64)
    size = max(BATCH_ROUNDS // groups[0].rounds, 1)

    def work(task: tuple[int, int]) -> Iterator[tuple[int, int, Tally, Overruled]]:
        which, start = task
        group, engine, end = groups[which], engines[which], min(start + size, count)
        batch, step = Batch(engine, seed, start // size), max(engine.step // group.rounds, 1)
        at_once = 1 if engine.callers.all_plain else step  # plain functions forget in between
        for first in range(start, end, step):
            last = min(first + step, end)
            with batch.step() as seat:
                for sitting in range(first, last, at_once):
                    engine.callers.forget()
                    part = (which, slice(sitting, min(sitting + at_once, last)))
                    seat.sittings(group.bank, group.checkpoints, banks[part], lengths[part])
            yield which, last, batch.tally, batch.overruled

    turns = ([(which, start) for which in range(len(groups))] for start in range(0, count, size))
    for which, played, tally, overruled in in_order(work, turns, jobs):
        group = groups[which]
        group.banks, group.lengths = banks[which, :played], lengths[which, :played]
        group.tally += tally
        group.overruled += overruled
        yield sum(len(group.banks) for group in groups)


def _percentiles(banks: Ints) -> Ints:
    return np.percentile(banks, PERCENTILES, method="inverted_cdf").astype(np.int64)


def _returns(stakes: Ints, gains: Ints) -> Returns:
    stake, net = stakes.astype(float), gains.astype(float)
    sums = (stake.sum(), net.sum(), stake @ stake, net @ net, stake @ net)
    return Returns(len(net), *map(float, sums))
