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

from bitjack.lab.simulation import kernel
from bitjack.lab.simulation.seat import NO_FAULT, OWN_FUNCTIONS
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
        seat = variant.seat()
        self.play = kernel.play if variant.own else kernel.fastest_play(seat)
        self.template = kernel.record_of(seat)
        self.own = None
        if variant.own:
            from bitjack.lab.simulation.own import Callers

            self.own = Callers(variant.own)  # this variant's alone, as they may remember things
            self.template["own"] = [self.own.address(name) for name in OWN_FUNCTIONS]

    @contextmanager
    def fresh(self, seed: int, batch: int) -> Iterator[Any]:
        """Raises afterwards if a user's function failed."""
        record = self.template.copy()
        record["table"]["deck"]["state"] = batch_seed(seed, batch)
        if self.own:
            self.own.seed(batch_seed(seed, batch))
        yield record
        if self.own and record["fault"] != NO_FAULT:
            name = OWN_FUNCTIONS[record["fault"]]
            raise self.own.failure(name, record["seen"].tolist(), float(record["answer"]))
