"""Plays in batches, which give the same answer on any number of cores, compiled or not.

Each batch has its own seed, made from the run's seed and the batch's number, and results are taken
in order. The compiled code releases Python's lock, so threads are enough.
"""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from itertools import chain
from typing import Any, TypeVar

import numpy as np

from bitjack.lab.simulation.seat import NO_FAULT, USER_FUNCTIONS, Seat
from bitjack.lab.simulation.tally import Overruled, Tally
from bitjack.lab.simulation.user_functions import Callers
from bitjack.lab.simulation.variant import Variant

Task = TypeVar("Task")
Result = TypeVar("Result")

BATCH_ROUNDS = 250_000  # about 20 ms, compiled
PLAIN_STEP = 1000  # plain Python reports after this many rounds, since a batch takes it seconds


def can_compile() -> bool:
    return find_spec("numba") is not None


def in_order(
    work: Callable[[Task], Iterator[Result]], turns: Iterable[Iterable[Task]], jobs: int
) -> Iterator[Result]:
    """Every result of every task. In plain Python, the tasks of one turn advance side by side."""
    if not can_compile():
        for tasks in turns:
            yield from chain.from_iterable(zip(*map(work, tasks), strict=True))
        return
    from multiprocessing.pool import AsyncResult, ThreadPool  # which a browser lacks

    waiting: deque[AsyncResult[list[Result]]] = deque()
    # Unlike an executor's, these threads do not hold up the exit if a user's function never ends.
    with ThreadPool(jobs) as pool:
        for task in chain.from_iterable(turns):
            waiting.append(pool.apply_async(list, (work(task),)))
            if len(waiting) >= 2 * jobs:  # so that memory stays the same, however long the run
                yield from waiting.popleft().get()
        while waiting:
            yield from waiting.popleft().get()


class Engine:
    """Makes a variant's batches: compiled if numba is installed, and otherwise plain Python."""

    def __init__(self, variant: Variant, **settings: int) -> None:
        """`settings` are attributes of the `Seat`."""
        self.variant, self.settings = variant, settings
        self.callers = Callers(variant.functions)
        self.compiled: Any = None
        self.step = PLAIN_STEP
        if can_compile():
            from bitjack.lab.simulation.kernel import CompiledSeat  # numba is slow to load

            self.compiled, self.step = CompiledSeat.of(self._seat(), self.callers), BATCH_ROUNDS

    def _seat(self) -> Seat:
        seat = self.variant.seat()
        vars(seat).update(self.settings)
        return seat

    def seat(self, seed: int) -> Any:
        """A `Seat` that has played nothing yet, or a `CompiledSeat` that acts like one."""
        if self.compiled:
            return self.compiled.seeded(seed)
        seat = self._seat()
        seat.table.deck.state = seed
        # Plain Python reads lists several times as fast as arrays, and calls functions directly.
        calls = [self.callers.plain(role) for role in USER_FUNCTIONS]
        vars(seat).update(chart=seat.chart.tolist(), seen=seat.seen.tolist(), calls=calls * 2)
        return seat


class Batch:
    """One seat, played in steps. After each, `tally` and `overruled` are what that step added."""

    def __init__(self, engine: Engine, seed: int, number: int) -> None:
        own_seed = int(np.random.SeedSequence([seed, number]).generate_state(1, np.uint64)[0])
        self.callers = engine.callers
        self.callers.seed(own_seed % 2**32)
        self.seat = engine.seat(own_seed - 2**63)  # compiled code's numbers are signed
        self.total, self.total_overruled = Tally(), Overruled()

    @contextmanager
    def step(self) -> Iterator[Any]:
        """Gives the seat, and raises afterwards if a user's function failed."""
        seat = self.seat
        with self.callers.own_random():
            yield seat
        if seat.fault != NO_FAULT:
            raise self.callers.failure(USER_FUNCTIONS[seat.fault], seat.seen, seat.answer)
        total, overruled = Tally() + seat.tally, Overruled() + seat.overruled
        total.close_shoe()
        self.tally, self.overruled = total - self.total, overruled - self.total_overruled
        self.total, self.total_overruled = total, overruled
