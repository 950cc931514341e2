"""Plays rounds from a bankroll that never runs out, to measure the edge."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from bitjack.errors import UserError
from bitjack.lab.exact.draws import Floats
from bitjack.lab.simulation.batches import BATCH_ROUNDS, Seats, in_order
from bitjack.lab.simulation.breakdown import Breakdown
from bitjack.lab.simulation.seat import TRACED
from bitjack.lab.simulation.tally import Overruled, Statistics, Tally
from bitjack.lab.simulation.variant import Variant

# The numbers of rounds at which the estimate so far is noted: eight for each power of ten.
MILESTONES = [round(10 ** (step / 8)) for step in range(16, 8 * 13)]


@dataclass
class Run:
    """A variant, and its results so far."""

    variant: Variant
    breakdown: Breakdown | None = None
    tally: Tally = field(default_factory=Tally)
    overruled: Overruled = field(default_factory=Overruled)
    history: list[Statistics] = field(default_factory=list)

    @classmethod
    def of(cls, variant: Variant, by: str | None = None) -> "Run":
        return cls(variant, Breakdown(by) if by else None)

    @property
    def summary(self) -> Statistics:
        if not self.tally.bets:
            raise UserError(
                f"{self.variant.betting.name} sat out all {self.tally.rounds:,} rounds, "
                "so there is nothing to measure: make it bet sometimes, or play more rounds"
            )
        return Statistics.of(self.tally)


class Batch(NamedTuple):
    run: Run
    before: Tally  # the run's tally as it was before this batch
    rows: Floats  # a row of TRACED for each round, or none if they were not asked for


def play_rounds(
    runs: Sequence[Run], rounds: int, seed: int, jobs: int, traced: bool = False
) -> Iterator[Batch]:
    """Bring `runs` up to `rounds` each, yielding after every batch. The caller may stop early."""
    seats = [Seats(run.variant) for run in runs]

    def work(task: tuple[int, int]) -> tuple[Run, list[Tally], Overruled, Floats]:
        which, start = task
        size = min(BATCH_ROUNDS, rounds - start)
        checkpoints = [mark - start for mark in MILESTONES if start < mark < start + size] + [size]
        rows = np.empty((size if traced or runs[which].breakdown else 0, len(TRACED)))
        with seats[which].fresh(seed, start // BATCH_ROUNDS) as record:
            tallies = _play(seats[which], record, checkpoints, rows)
        return runs[which], tallies, Overruled.of(record["overruled"]), rows

    for which in range(len(runs)):
        work((which, rounds))  # an empty batch, so that all compiling is over before the first
    starts = range(0, rounds, BATCH_ROUNDS)
    if traced:  # each variant's rows stay together, and writing them is the slow part
        tasks, jobs = ((which, start) for which in range(len(runs)) for start in starts), 1
    else:  # variants take turns, so that an interrupted run still compares them all
        tasks = ((which, start) for start in starts for which in range(len(runs)))
    for run, tallies, overruled, rows in in_order(work, tasks, jobs):
        run.overruled += overruled
        if run.breakdown:
            run.breakdown.add(rows)
        before = run.tally
        for tally in tallies:
            run.tally = before + tally
            if run.tally.rounds in MILESTONES and run.tally.bets:
                run.history.append(run.summary)
        yield Batch(run, before, rows)


def _play(seats: Seats, record: Any, checkpoints: list[int], rows: Floats) -> list[Tally]:
    """The tally at each of `checkpoints`."""
    tallies = []
    for played, stop in zip([0, *checkpoints], checkpoints, strict=False):
        if len(rows):
            seats.kernel.trace(record.ctypes.data, rows[played:stop])
        else:
            seats.play(record.ctypes.data, stop - played)
        tallies.append(tally_of(record))
    return tallies


def tally_of(record: Any) -> Tally:
    tally = Tally.of(record["tally"])
    tally.close_shoe()
    return tally


def measure(variant: Variant, rounds: int, seed: int = 0, jobs: int = 1) -> Statistics:
    """One whole run, for scripts and tests."""
    run = Run(variant)
    for _ in play_rounds([run], rounds, seed, jobs):
        pass
    return run.summary
