"""The tables in the full edition's menu, packed with their charts for firmware/full/presets.py.

The three standard charts are stored in firmware/charts/, so that a build need not calculate them.
"""

from dataclasses import dataclass
from functools import cache
from itertools import groupby
from pathlib import Path

from bitjack.game.loader import FIRMWARE
from bitjack.lab.chart import MOVES, ROWS, Chart
from bitjack.lab.chartfile import read_chart
from bitjack.rules import Rules

OFFSET = 32  # added to each byte, so that none is a line break
LONGEST_RUN = 255 - OFFSET


@dataclass(frozen=True)
class Preset:
    name: str
    note: str
    rules: Rules

    @property
    def chart_path(self) -> Path:
        return FIRMWARE / "charts" / f"{self.name.lower().replace(' ', '-')}.csv"


STANDARD = (
    Preset("CASINO", "A SHOE OF SIX DECKS", Rules()),
    Preset("ONE DECK", "SHUFFLED EVERY ROUND", Rules.parse("decks=1,cut=0")),
    Preset("BUS STOP", "SEE A CARD, THEN BET", Rules.parse("dealer=16,bet=first")),
)


@cache
def packed(rules: Rules) -> bytes:
    """The file `tables`, for a build with these rules."""
    charts = {house: read_chart(house.chart_path) for house in STANDARD}
    if all(house.rules != rules for house in STANDARD):
        from bitjack.lab.calculate import best_chart  # slow to import, and seldom needed

        charts = {Preset("CUSTOM", "THE RULES OF THIS BUILD", rules): best_chart(rules)} | charts
    return b"\n".join(line for house, chart in charts.items() for line in _lines(house, chart))


def _lines(house: Preset, chart: Chart) -> list[bytes]:
    words = [text.encode() for text in (house.name, house.note, house.rules.text(" "))]
    numbers = (house.rules.code, _runs(chart))
    return words + [bytes(byte + OFFSET for byte in line) for line in numbers]


def _runs(chart: Chart) -> bytes:
    """In the order that firmware/full/coach.py reads: totals, and then pairs from aces to tens."""
    rows = sorted(ROWS, key=lambda row: (("hard", "soft", "pair").index(row[0]), row[1]))
    cells = [_cell(chart.cells[row, up]) for row in rows for up in range(1, 11)]
    runs = bytearray()
    for cell, same in groupby(cells):
        for left in range(len(list(same)), 0, -LONGEST_RUN):
            runs += bytes((min(left, LONGEST_RUN), cell))
    return bytes(runs)


def _cell(letters: str) -> int:
    """Three moves are enough: the pair rows are read only when a split is allowed."""
    moves = (letters + letters[-1] * 2)[:3]
    return sum(MOVES[letter] * 5**place for place, letter in enumerate(moves))
