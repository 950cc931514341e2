"""How long `bitjack build` takes, from the start of its process to the end."""

import os
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from bench.figures import Figure
from bitjack.cache import FOLDER_VARIABLE

RUNS = 3  # the best counts, since other work on the computer only ever adds time


def measure() -> Iterator[Figure]:
    cold, unchanged = [], []
    for _ in range(RUNS):
        with TemporaryDirectory() as folder:
            cold.append(_build_ms(folder))
            unchanged.append(_build_ms(folder))
    for case, runs, limit in (("an empty cache", cold, 5000), ("nothing changed", unchanged, 1000)):
        elapsed, cpu = map(min, zip(*runs, strict=True))
        yield Figure(f"Time to build with {case}", elapsed, "ms", at_most=limit)
        yield Figure(f"CPU time to build with {case}", cpu, "ms", at_most=limit)


def _build_ms(folder: str) -> tuple[float, float]:
    """The time that passes, and the CPU time of all the build's processes."""
    command = [sys.executable, "-m", "bitjack", "build", "-o", str(Path(folder) / "bench.hex")]
    start, before = time.perf_counter(), _children_s()
    subprocess.run(
        command, env=os.environ | {FOLDER_VARIABLE: folder}, check=True, stdout=subprocess.DEVNULL
    )
    return (time.perf_counter() - start) * 1000, (_children_s() - before) * 1000


def _children_s() -> float:
    if sys.platform == "win32":  # which does not count a child's CPU time
        return time.perf_counter()
    return os.times().children_user + os.times().children_system
