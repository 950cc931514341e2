"""Judge a move. It is right if the chart makes it, or if it is best for the very cards held."""

from typing import Any

from bitjack.lab.charts.chart import Chart
from bitjack.lab.exact.hand import insurance_gains, move_gains
from bitjack.lab.exact.kept import chart_for
from bitjack.lab.exact.model import UnmodelledRule
from bitjack.log.replay.referee import Advice, journal, moves
from bitjack.source.rules import Rules

MOST_CHARTS = 8  # each takes about a second to work out, and a board has at most four tables


class ChartAdviser:
    def __init__(self) -> None:
        self._charts: dict[Rules, Chart | None] = {}

    def __call__(self, rules: Rules, table: Any, move: int) -> Advice | None:
        chart = self._chart(rules)
        if chart is None:
            return None
        if move == chart.best_move(table):
            return Advice(move, 0)
        gains = _gains(rules, table)
        best = max(gains, key=gains.__getitem__)
        return Advice(best, gains[best] - gains[move])

    def _chart(self, rules: Rules) -> Chart | None:
        if rules not in self._charts:
            if len(self._charts) == MOST_CHARTS:
                return None
            try:
                self._charts[rules] = chart_for(rules)
            except UnmodelledRule:
                self._charts[rules] = None
        return self._charts[rules]


def _gains(rules: Rules, table: Any) -> dict[int, float]:
    hands = [
        [min(card % 13 + 1, 10) for card in journal.cards_of(table, hand)]
        for hand in range(table.hands + 1)
    ]
    if table.phase == moves.INSURING:
        return insurance_gains(rules, hands[1])
    held = hands.pop(table.turn)
    others = [value for hand in hands[1:] for value in hand]
    return move_gains(rules, held, hands[moves.DEALER][0], table.hands, others)
