"""A run's seed, and how many cores it uses."""

import os
import secrets
from collections.abc import Iterable

from bitjack.lab.simulation.variant import Variant


def seed_or_new(seed: int | None) -> int:
    return secrets.randbelow(10**9) if seed is None else seed


def jobs_for(jobs: int | None, chosen: Iterable[Variant]) -> int:
    return 1 if why_slow(chosen) else jobs or cores()


def why_slow(chosen: Iterable[Variant]) -> str:
    plain = {own.origin for one in chosen for own in one.own.values() if not own.machine_code}
    names = ", ".join(sorted(plain))
    return f"numba cannot compile {names}, so it runs slowly, on one core" if plain else ""


def cores() -> int:
    """How many this process may use, which can be fewer than the computer has."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
