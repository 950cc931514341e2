"""The results of `lab chart`: a chart, what it costs against the best, and what rules change."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

from bitjack.lab.charts.chart import (
    ACE,
    ROWS,
    UP_CARDS,
    Chart,
    Position,
    cell_name,
    row_name,
    value_name,
)
from bitjack.lab.exact.calculate import best_chart, cell_costs, edge_by_card, house_edge
from bitjack.lab.limits import BREAKDOWNS
from bitjack.lab.reports.text import Report, TextTable, paragraphs, table_name
from bitjack.lab.simulation.variant import Variant

BEST = "The best chart by totals, chosen from two-card hands"
COSTLIEST = 10  # cells listed
# A cell takes the colour of its first move. These stay distinct to colour-blind readers.
COLOURS = {"H": "#f2f2f2", "S": "#f0e442", "D": "#56b4e9", "P": "#4fc9a2", "R": "#ee8a55"}
FALLBACK_NOTE = "Take a cell's first move that is allowed: DS is double, or else stand."


class RatedChart:
    """A player's chart at one table, and its house edge."""

    def __init__(self, variant: Variant, by: str | None = None) -> None:
        self.by = by
        self.variant, self.rules, self.player = variant, variant.rules, variant.player
        self.label = variant.label if variant.varied else ""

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
    def winner(self) -> str:
        return "house" if self.edge > 0 else "player"

    @property
    def cost(self) -> float:
        return self.edge - house_edge(self.rules)

    @cached_property
    def cell_costs(self) -> dict[Position, float]:
        return cell_costs(self.rules, self.chart)

    @property
    def costliest(self) -> list[Position]:
        return [] if self.is_best else list(self.cell_costs)[:COSTLIEST]

    @cached_property
    def groups(self) -> dict[int, tuple[float, float]]:
        """Each card's share of the rounds and its house edge, both in percent, with `by`."""
        return edge_by_card(self.rules, self.chart, self.by == "up") if self.by else {}

    @property
    def title(self) -> str:
        return f"{BEST + ',' if self.is_best else self.player.name} for {table_name(self.rules)}"

    @property
    def verdict(self) -> str:
        return f"House edge {self.edge:+.4f}% from a freshly shuffled shoe"


def changed_cells(charts: Sequence[RatedChart]) -> list[Position]:
    places = [(row, up) for row in ROWS for up in UP_CARDS]
    return [place for place in places if len({one.chart.cells[place] for one in charts}) > 1]


def data(charts: Sequence[RatedChart]) -> Any:
    """One object, or a list of them if rules vary."""
    first = charts[0]
    if not first.label:
        return _object(first)
    objects = []
    for one in charts:
        changes = [_cell(one, at, first=first.chart) for at in changed_cells([first, one])]
        objects.append({"variant": one.label, **_object(one), "changes": changes})
    return objects


def _object(one: RatedChart) -> dict[str, Any]:
    rows = {row_name(row): cells for row, cells in one.chart.printed_rows()}
    found = {
        "rules": one.rules.text(),
        "play": one.player.name,
        "edge_pct": one.edge,
        "chart": rows,
    }
    if one.by:
        found["by"] = one.by
        found["groups"] = [
            {"value": 11 if card == ACE else card, "share_pct": share, "edge_pct": edge}
            for card, (share, edge) in one.groups.items()
        ]
    if one.player.read_as:
        found["read_as"] = one.player.read_as
    if not one.is_best:
        found["best_edge_pct"] = house_edge(one.rules)
        found["cost_pct"] = one.cost
        found["costliest"] = [
            _cell(one, place, best=best_chart(one.rules)) | {"cost_pct": cost}
            for place, cost in one.cell_costs.items()
        ]
    return found


def _cell(one: RatedChart, place: Position, **others: Chart) -> dict[str, Any]:
    found = {"hand": row_name(place[0]), "up": value_name(place[1]), "cell": one.chart.cells[place]}
    return found | {name: chart.cells[place] for name, chart in others.items()}


def report(charts: Sequence[RatedChart]) -> Report:
    edges: Report = [_changes(charts)] if len(charts) > 1 else _costs(charts[0])
    return paragraphs(edges, *([_by_card(one, one.by)] for one in charts if one.by))


def _by_card(one: RatedChart, by: str) -> TextTable:
    rows = [
        [value_name(card), f"{share:.1f}%", f"{edge:+.2f}%"]
        for card, (share, edge) in one.groups.items()
    ]
    return TextTable([one.variant.prefix + BREAKDOWNS[by], "share of\nrounds", "house\nedge"], rows)


def verdict(one: RatedChart) -> str:
    cost = "" if one.is_best else f" That is {one.cost:+.4f} against the best chart."
    if good := [value_name(card) for card, (_, edge) in one.groups.items() if edge < 0]:
        cost += f" The player wins when the {BREAKDOWNS[one.by or '']} is {', '.join(good)}."
    return f"{one.variant.prefix}House edge {one.edge:+.4f}%, so the {one.winner} wins.{cost}"


def _costs(one: RatedChart) -> Report:
    lines: Report = [f"{one.verdict}: the {one.winner} wins."]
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
        lines.append("A cell can beat the best chart's by suiting hands of three or more cards.")
    best = best_chart(one.rules).cells
    rows = [
        [cell_name(*at), one.chart.cells[at], best[at], f"{one.cell_costs[at]:+.4f}"]
        for at in one.costliest
    ]
    title = f"The costliest of the\n{len(one.cell_costs)} cells that differ"
    title = title if len(rows) > 1 else "The cell that differs"
    headings = [title, "this\nchart", "best\nchart", "cost to the player\nof that cell alone"]
    return [*lines, "", TextTable(headings, rows)]


def _changes(charts: Sequence[RatedChart]) -> TextTable:
    places = changed_cells(charts)
    rows = [[cell_name(*at), *(one.chart.cells[at] for one in charts)] for at in places]
    rows.append(["House edge", *(f"{one.edge:+.4f}%" for one in charts)])
    if not charts[0].is_best:
        rows.append(["Over the best chart's", *(f"{one.cost:+.4f}" for one in charts)])
    few = {0: "No cell changes", 1: "1 cell changes"}
    count = few.get(len(places), f"{len(places)} cells change")
    headings = [count, *(one.label.replace(" ", "\n") for one in charts)]
    return TextTable(headings, rows)
