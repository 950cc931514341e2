"""The best move, from the strategy lab's chart for the table being played."""

from typing import Any

from bitjack.game.presets import STANDARD
from bitjack.lab.chart import Chart
from bitjack.lab.chartfile import read_chart
from bitjack.rules import Rules

MOST_CHARTS = 8  # each takes about a second to work out, and a board has at most four tables


class ChartAdviser:
    def __init__(self) -> None:
        self._charts: dict[Rules, Chart] = {}

    def __call__(self, rules: Rules, table: Any) -> int | None:
        if rules not in self._charts:
            if len(self._charts) == MOST_CHARTS:
                return None
            self._charts[rules] = _chart_for(rules)
        return self._charts[rules].best_move(table)


def _chart_for(rules: Rules) -> Chart:
    for house in STANDARD:
        if house.rules == rules:
            return read_chart(house.chart_path)
    from bitjack.lab.calculate import best_chart  # loads NumPy

    return best_chart(rules)
