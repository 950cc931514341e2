"""The results of `lab chart`: a chart, what it costs against the best, and what rules change."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from bitjack.errors import UserError
from bitjack.lab.charts.chart import ROWS, UP_CARDS, Chart, Place, cell_name, row_name, value_name
from bitjack.lab.exact.calculate import best_chart, cell_costs, house_edge
from bitjack.lab.limits import MOST_CHARTS
from bitjack.lab.reports.text import table, table_name
from bitjack.lab.simulation.strategy import Player, parse_player
from bitjack.lab.simulation.variant import varied_rules
from bitjack.source.rules import Rules

BEST = "The best chart by totals, chosen from two-card hands"
COSTLIEST = 10  # cells listed


@dataclass
class Judged:
    """A player's chart at one table."""

    rules: Rules
    player: Player
    label: str  # the rules that vary

    @property
    def is_best(self) -> bool:
        return self.player.name == "basic"

    @cached_property
    def chart(self) -> Chart:
        return best_chart(self.rules) if self.is_best else self.player.chart(self.rules)

    @cached_property
    def edge(self) -> float:
        return house_edge(self.rules, None if self.is_best else self.chart)

    @property
    def cost(self) -> float:
        return self.edge - house_edge(self.rules)

    @cached_property
    def cell_costs(self) -> dict[Place, float]:
        return cell_costs(self.rules, self.chart)

    @property
    def title(self) -> str:
        return f"{BEST + ',' if self.is_best else self.player.name} for {table_name(self.rules)}"

    @property
    def verdict(self) -> str:
        return f"House edge {self.edge:+.4f}% from a freshly shuffled shoe"


def judge(rules: str, vary: Sequence[str], play: str) -> list[Judged]:
    if play.lower().endswith(".py"):
        raise UserError("a function has no chart: measure it with bitjack lab sim --play")
    player = parse_player(play)
    return [
        Judged(table, player, " ".join(f"{key}={value}" for key, value in change.items()))
        for table, change in varied_rules(rules, vary, MOST_CHARTS)
    ]


def changed_places(charts: Sequence[Judged]) -> list[Place]:
    places = [(row, up) for row in ROWS for up in UP_CARDS]
    return [place for place in places if len({one.chart.cells[place] for one in charts}) > 1]


def chart_objects(charts: Sequence[Judged]) -> Any:
    """One object, or a list of them if rules vary."""
    if not charts[0].label:
        return _object(charts[0])
    return [
        {"variant": one.label}
        | _object(one)
        | {
            "changes": [
                _cell(one, at, first=charts[0].chart) for at in changed_places([charts[0], one])
            ]
        }
        for one in charts
    ]


def _object(one: Judged) -> dict[str, Any]:
    rows = {row_name(row): cells for row, cells in one.chart.printed_rows()}
    found = {
        "rules": one.rules.text(),
        "play": one.player.name,
        "edge_pct": one.edge,
        "chart": rows,
    }
    if one.player.reading:
        found["read_as"] = one.player.reading.summary
    if not one.is_best:
        found["best_edge_pct"] = house_edge(one.rules)
        found["cost_pct"] = one.cost
        found["costliest"] = [
            _cell(one, place, best=best_chart(one.rules)) | {"cost_pct": cost}
            for place, cost in one.cell_costs.items()
        ]
    return found


def _cell(one: Judged, place: Place, **others: Chart) -> dict[str, Any]:
    found = {"hand": row_name(place[0]), "up": value_name(place[1]), "cell": one.chart.cells[place]}
    return found | {name: chart.cells[place] for name, chart in others.items()}


def footer(one: Judged) -> list[str]:
    lines = [f"{one.verdict}: the {'house' if one.edge > 0 else 'player'} wins."]
    if one.is_best:
        return lines
    lines.append(f"{BEST}, gives {house_edge(one.rules):+.4f}%.")
    if not one.cell_costs:
        return [*lines, "This chart plays every hand as that one does."]
    if one.cost >= 0:
        lines.append(f"This chart costs the player {one.cost:.4f} more of each 100 chips bet.")
    else:
        lines.append(f"This chart saves the player {-one.cost:.4f} of each 100 chips bet.")
    if min(one.cell_costs.values()) < 0:
        lines.append(
            "A cell can beat the best chart's by suiting hands of three or more cards: "
            "bitjack lab hand shows such hands."
        )
    best = best_chart(one.rules).cells
    rows = [
        [cell_name(*place), one.chart.cells[place], best[place], f"{cost:+.4f}"]
        for place, cost in list(one.cell_costs.items())[:COSTLIEST]
    ]
    title = f"The costliest of the\n{len(one.cell_costs)} cells that differ"
    title = title if len(rows) > 1 else "The cell that differs"
    headings = [title, "this\nchart", "best\nchart", "cost to the player\nof that cell alone"]
    return [*lines, "", *table(headings, rows)]


def changes_text(charts: Sequence[Judged]) -> list[str]:
    places = changed_places(charts)
    rows = [[cell_name(*at), *(one.chart.cells[at] for one in charts)] for at in places]
    rows.append(["House edge", *(f"{one.edge:+.4f}%" for one in charts)])
    if not charts[0].is_best:
        rows.append(["Over the best chart's", *(f"{one.cost:+.4f}" for one in charts)])
    count = {0: "No cell changes", 1: "1 cell changes"}.get(
        len(places), f"{len(places)} cells change"
    )
    headings = [count, *(one.label.replace(" ", "\n") for one in charts)]
    return table(headings, rows)
