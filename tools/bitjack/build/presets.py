"""The tables in the full edition's menu, packed with their charts for the firmware to read."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from itertools import groupby

from bitjack.lab.charts.chart import MOVES, ROWS, Chart
from bitjack.lab.exact.kept import CASINO, chart_for
from bitjack.lab.exact.model import UnmodelledRule
from bitjack.source.rules import Rules

OFFSET = 32  # added to each byte, so that none is a line break
AUTOPLAY_LIMITS = ("15", "16", "17")  # for the dealer
LONGEST_RUN = 255 - OFFSET


@dataclass(frozen=True)
class Preset:
    name: str
    note: str
    rules: Rules


STANDARD = (
    Preset("CASINO", "A SHOE OF SIX DECKS", CASINO),
    Preset("ONE DECK", "SHUFFLED EVERY ROUND", CASINO.changed({"decks": "1", "cut": "0"})),
    Preset("BUS STOP", "SEE A CARD, THEN BET", CASINO.changed({"dealer": "16", "bet": "first"})),
)


@cache
def packed(rules: Rules) -> bytes:
    """The file `tables`, for a build with these rules."""
    return b"".join(line + b"\n" for preset in _offered(rules) for line in _lines(preset))


@cache
def autoplay_charts(rules: Rules) -> bytes:
    """The file `autocharts`: a line of index, and then each chart that `tables` lacks.

    The index has a byte for each table and each of AUTOPLAY_LIMITS. It is the chart's position in
    the list of the tables' own charts followed by this file's.
    """
    tables = [preset.rules for preset in _offered(rules)]
    own = list(map(_chart_line, tables))
    wanted = [
        _chart_line(table.changed({"dealer": limit}))
        for table in tables
        for limit in AUTOPLAY_LIMITS
    ]
    extra = [line for line in dict.fromkeys(wanted) if line not in own]
    return b"\n".join([_offset(map((own + extra).index, wanted)), *extra])


def _offered(rules: Rules) -> list[Preset]:
    if any(preset.rules == rules for preset in STANDARD):
        return list(STANDARD)
    return [Preset("CUSTOM", "THE RULES OF THIS BUILD", rules), *STANDARD]


def _lines(preset: Preset) -> list[bytes]:
    words = [text.encode() for text in (preset.name, preset.note, preset.rules.text(" "))]
    return [*words, _offset(preset.rules.code), _chart_line(preset.rules)]


@cache
def _chart_line(rules: Rules) -> bytes:
    try:
        return _offset(_runs(chart_for(rules)))
    except UnmodelledRule:
        return b""  # so the coach keeps quiet


def _offset(numbers: Iterable[int]) -> bytes:
    return bytes(number + OFFSET for number in numbers)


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
