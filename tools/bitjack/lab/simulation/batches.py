"""Shares work among the cores, in batches that give the same answer however they are shared.

Each batch has its own seed, made from the run's seed and the batch's number, and results are taken
in order. The compiled code releases Python's lock, so threads are enough.
"""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from multiprocessing.pool import AsyncResult, ThreadPool
from typing import Any, TypeVar

import numpy as np

from bitjack.lab.simulation.seat import NO_FAULT, USER_FUNCTIONS
from bitjack.lab.simulation.variant import Variant

Task = TypeVar("Task")
Result = TypeVar("Result")

BATCH_ROUNDS = 250_000  # about 20 ms


def in_order(work: Callable[[Task], Result], tasks: Iterable[Task], jobs: int) -> Iterator[Result]:
    """Like `map`, with only a few tasks under way, so that memory stays the same."""
    waiting: deque[AsyncResult[Result]] = deque()
    # Unlike an executor's, these threads do not hold up the exit if a user's function never ends.
    with ThreadPool(jobs) as pool:
        for task in tasks:
            waiting.append(pool.apply_async(work, (task,)))
            if len(waiting) >= 2 * jobs:
                yield waiting.popleft().get()
        while waiting:
            yield waiting.popleft().get()


def batch_seed(seed: int, batch: int) -> int:
    return int(np.random.SeedSequence([seed, batch]).generate_state(1, np.uint64)[0]) - 2**63


class Seats:
    """Fresh copies of a variant's seat, as records for the compiled code."""

    def __init__(self, variant: Variant) -> None:
        from bitjack.lab.simulation import kernel  # numba is slow to load

        self.kernel = kernel
        seat = variant.seat()
        self.play = kernel.play if variant.functions else kernel.fastest_play(seat)
        self.template = kernel.record_of(seat)
        self.callers = None
        if variant.functions:
            from bitjack.lab.simulation.user_functions import Callers

            self.callers = Callers(variant.functions)
            self.template["addresses"] = [self.callers.address(name) for name in USER_FUNCTIONS]

    @contextmanager
    def fresh(self, seed: int, batch: int) -> Iterator[Any]:
        """Raises afterwards if a user's function failed."""
        record = self.template.copy()
        record["table"]["deck"]["state"] = batch_seed(seed, batch)
        if self.callers:
            self.callers.seed(batch_seed(seed, batch))
        yield record
        if self.callers and record["fault"] != NO_FAULT:
            name = USER_FUNCTIONS[record["fault"]]
            raise self.callers.failure(name, record["seen"].tolist(), float(record["answer"]))
