"""Measured figures, their targets, and how they are printed."""

from collections.abc import Iterable
from typing import NamedTuple


class Figure(NamedTuple):
    name: str
    value: float
    unit: str = ""
    at_most: float | None = None
    at_least: float | None = None

    @property
    def missed(self) -> bool:
        too_high = self.at_most is not None and self.value > self.at_most
        too_low = self.at_least is not None and self.value < self.at_least
        return too_high or too_low

    def __str__(self) -> str:
        target = ""
        if self.at_most is not None:
            target = f"at most {self.at_most:,}"
        elif self.at_least is not None:
            target = f"at least {self.at_least:,}"
        value = (
            f"{self.value:,.1f}"
            if abs(self.value) < 10 and self.value % 1
            else f"{self.value:,.0f}"
        )
        line = f"  {self.name:<52}{value:>7} {self.unit:<7} {target}"
        return line + "  MISSED" if self.missed else line.rstrip()


def report(title: str, figures: Iterable[Figure]) -> bool:
    """Print each figure as it is measured. Returns whether all of them met their targets."""
    print(title, flush=True)
    met = True
    for figure in figures:
        print(figure, flush=True)
        met &= not figure.missed
    return met
