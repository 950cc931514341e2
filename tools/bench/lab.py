"""The lab's speed on this computer: `python -m bench.lab`, and part of `make bench`.

BITJACK_YARDSTICK may name another simulator to run beside it: a Python file that plays the best
chart with `surrender=no`, and prints its rounds a CPU-second.
"""

import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from functools import partial

from bench.command import exit_with
from bench.figures import Figure, report
from bitjack.errors import require_extra
from bitjack.lab.api import cores
from bitjack.lab.simulation.variant import Variant

PLAIN_ROUNDS = 30_000
COMPILED_ROUNDS = 20_000_000
TRIES = 3  # the quickest counts, since other programs can only slow a run down
YARDSTICK_ROUNDS = 50_000_000
YARDSTICK_TRIES = 7
LAB = [sys.executable, "-m", "bitjack", "lab"]
# A process inherits its parent's record for memory, so a small one stands in between.
PEAK_MEMORY = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True, capture_output=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def main() -> bool:
    """Print the figures, and say whether they all met their targets."""
    require_extra("lab", "numba")
    return report("The strategy lab", figures())


def figures() -> Iterator[Figure]:
    from bitjack.lab.simulation.simulate import measure

    usual = Variant.of()
    measure(usual, 1)  # compiles
    for name, variant in (("default rules", usual), ("cut=0", Variant.of("cut=0"))):
        plain = PLAIN_ROUNDS / quickest(partial(variant.seat().play, PLAIN_ROUNDS))
        compiled = COMPILED_ROUNDS / quickest(partial(measure, variant, COMPILED_ROUNDS))
        yield Figure(f"{name}: rounds a CPU-second, compiled", compiled / 1e6, "million")
        yield Figure(f"{name}: against the same source on CPython", compiled / plain, "times")
    if yardstick := os.environ.get("BITJACK_YARDSTICK"):
        work = partial(measure, Variant.of("surrender=no"), YARDSTICK_ROUNDS)
        ours, theirs = [], []
        for _ in range(YARDSTICK_TRIES):  # in turns, since a shared computer's speed wanders
            ours.append(YARDSTICK_ROUNDS / seconds(work))
            theirs.append(float(subprocess.check_output([sys.executable, yardstick])))
        ratio = max(ours) / max(theirs)
        yield Figure("surrender=no: against the yardstick", ratio, "times", at_least=1.3)
    if cores() > 1:
        one, two = (
            quickest(partial(measure, usual, 3 * COMPILED_ROUNDS, jobs=jobs), time.perf_counter)
            for jobs in (1, 2)
        )
        yield Figure("two cores against one", one / two, "times", at_least=1.8)
    yield Figure("lab sim, a million rounds", command_seconds("sim"), "s", at_most=3)
    yield Figure("lab chart, six decks", command_seconds("chart"), "s", at_most=1)
    slowest_hand = command_seconds("hand", "2 2", "--up", "A")  # a split into the most cards
    yield Figure("lab hand, two twos against an ace", slowest_hand, "s", at_most=0.7)
    if sys.platform != "win32":
        peak = command_megabytes("sim", "--rounds", "100M")
        yield Figure("lab sim, 100 million rounds: memory", peak, "MB", at_most=400)


def quickest(work: Callable[[], object], clock: Callable[[], float] = time.process_time) -> float:
    return min(seconds(work, clock) for _ in range(TRIES))


def seconds(work: Callable[[], object], clock: Callable[[], float] = time.process_time) -> float:
    start = clock()
    work()
    return clock() - start


def command_seconds(*words: str) -> float:
    run = partial(subprocess.run, [*LAB, *words], check=True, capture_output=True)
    return quickest(run, time.perf_counter if sys.platform == "win32" else children_seconds)


def children_seconds() -> float:
    """The CPU time of the commands that have finished. Windows does not keep it."""
    times = os.times()
    return times.children_user + times.children_system


def command_megabytes(*words: str) -> float:
    peak = int(subprocess.check_output([sys.executable, "-c", PEAK_MEMORY, *LAB, *words]))
    return peak * (1 if sys.platform == "darwin" else 1024) / 1e6


if __name__ == "__main__":
    exit_with(main)
