"""The tables in the full edition's menu, packed with their charts for firmware/full/presets.py.

The three standard charts are stored in firmware/charts/, so that a build need not calculate them.
"""

from dataclasses import dataclass
from functools import cache
from itertools import groupby
from pathlib import Path

from bitjack.lab.charts.chart import MOVES, ROWS, Chart
from bitjack.lab.charts.chart_file import read_chart
from bitjack.lab.exact.kept import kept_chart
from bitjack.lab.exact.model import UnmodelledRule, fresh_shoe
from bitjack.source.loader import FIRMWARE
from bitjack.source.rules import Rules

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


# Spelled out, because the stored charts are for these rules even if a default is changed.
_CASINO = Rules.parse(
    "decks=6 cut=75 dealer=17 soft=stand payout=3:2 double=any das=yes hands=4 "
    "resplit_aces=no surrender=yes peek=yes bet=before"
)
STANDARD = (
    Preset("CASINO", "A SHOE OF SIX DECKS", _CASINO),
    Preset("ONE DECK", "SHUFFLED EVERY ROUND", _CASINO.changed({"decks": "1", "cut": "0"})),
    Preset("BUS STOP", "SEE A CARD, THEN BET", _CASINO.changed({"dealer": "16", "bet": "first"})),
)


def chart_for(rules: Rules) -> Chart:
    """The best chart: a stored one, or else calculated once and kept. May raise UnmodelledRule."""
    for preset in STANDARD:
        if fresh_shoe(preset.rules.without_added()) == fresh_shoe(rules):
            return read_chart(preset.chart_path)
    return kept_chart(rules)


@cache
def packed(rules: Rules) -> bytes:
    """The file `tables`, for a build with these rules."""
    offered = list(STANDARD)
    if all(preset.rules != rules for preset in STANDARD):
        offered.insert(0, Preset("CUSTOM", "THE RULES OF THIS BUILD", rules))
    return b"\n".join(line for preset in offered for line in _lines(preset))


def _lines(preset: Preset) -> list[bytes]:
    words = [text.encode() for text in (preset.name, preset.note, preset.rules.text(" "))]
    try:
        runs = _runs(chart_for(preset.rules))
    except UnmodelledRule:
        runs = b""  # so the coach keeps quiet
    return words + [bytes(byte + OFFSET for byte in line) for line in (preset.rules.code, runs)]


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
