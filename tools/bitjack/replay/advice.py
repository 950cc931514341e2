"""The best move, from the strategy lab's chart for the table being played."""

from typing import Any

from bitjack.game.presets import chart_for
from bitjack.lab.chart import Chart
from bitjack.lab.model import UnmodelledRule
from bitjack.rules import Rules

MOST_CHARTS = 8  # each takes about a second to work out, and a board has at most four tables


class ChartAdviser:
    def __init__(self) -> None:
        self._charts: dict[Rules, Chart | None] = {}

    def __call__(self, rules: Rules, table: Any) -> int | None:
        if rules not in self._charts:
            if len(self._charts) == MOST_CHARTS:
                return None
            try:
                self._charts[rules] = chart_for(rules)
            except UnmodelledRule:
                self._charts[rules] = None
        chart = self._charts[rules]
        return chart.best_move(table) if chart else None
