"""Plays rounds from a bankroll that never runs out, to measure the edge."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from bitjack.errors import UserError
from bitjack.lab.exact.draws import Floats
from bitjack.lab.simulation.batches import BATCH_ROUNDS, Batch, Engine, in_order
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

    def add(self, step: "Step") -> None:
        self.tally += step.tally
        self.overruled += step.overruled
        if self.breakdown:
            self.breakdown.add(step.rows)
        if self.tally.rounds in MILESTONES and self.tally.bets:
            self.history.append(self.summary)

    @property
    def summary(self) -> Statistics:
        if not self.tally.bets:
            raise UserError(
                f"{self.variant.betting.name} sat out all {self.tally.rounds:,} rounds, "
                "so there is nothing to measure: make it bet sometimes, or play more rounds"
            )
        return Statistics.of(self.tally)


class Step(NamedTuple):
    """Some more rounds of one run."""

    run: Run
    tally: Tally
    overruled: Overruled
    rows: Floats  # a row of TRACED for each round, or none if they were not asked for


def play_rounds(
    runs: Sequence[Run],
    rounds: int,
    seed: int,
    jobs: int,
    trace: Callable[[Step], None] | None = None,
) -> Iterator[int]:
    """Bring `runs` up to `rounds` each, yielding the number played. The caller may stop early.

    `trace` is given every step, just before it is added to its run.
    """
    engines = [Engine(run.variant) for run in runs]
    traced = bool(trace or runs[0].breakdown)
    for engine in engines:  # compile now, while Ctrl-C can stop it
        _play(engine.seat(0), 0, traced)

    def work(task: tuple[int, int]) -> Iterator[Step]:
        which, start = task
        run, engine, size = runs[which], engines[which], min(BATCH_ROUNDS, rounds - start)
        marks = {mark - start for mark in MILESTONES if start < mark < start + size}
        batch = Batch(engine, seed, start // BATCH_ROUNDS)
        for played, stop in pairwise(sorted({*marks, *range(0, size, engine.step), size})):
            shoes = batch.total.shoes
            with batch.step() as seat:
                rows = _play(seat, stop - played, traced)
            rows[:, TRACED.index("shoe")] -= shoes  # so that they count on from the run's tally
            yield Step(run, batch.tally, batch.overruled, rows)

    everyone, starts = range(len(runs)), range(0, rounds, BATCH_ROUNDS)
    if trace:  # each variant's rows stay together, and writing them is the slow part
        turns, jobs = ([(which, start)] for which in everyone for start in starts), 1
    else:  # variants take turns, so that an interrupted run still compares them all
        turns = ([(which, start) for which in everyone] for start in starts)
    for step in in_order(work, turns, jobs):
        if trace:
            trace(step)
        step.run.add(step)
        yield sum(run.tally.rounds for run in runs)


def _play(seat: Any, rounds: int, traced: bool) -> Floats:
    rows = np.empty((rounds if traced else 0, len(TRACED)))
    if traced:
        seat.trace(rows)
    else:
        seat.play(rounds)
    return rows


def measure(variant: Variant, rounds: int, seed: int = 0, jobs: int = 1) -> Statistics:
    """One whole run, for scripts and tests."""
    run = Run(variant)
    for _ in play_rounds([run], rounds, seed, jobs):
        pass
    return run.summary
