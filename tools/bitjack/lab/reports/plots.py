"""What to plot, as plain data. matplotlib draws it for the commands, and Chart.js on the page."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from bitjack.lab.charts.chart import value_name
from bitjack.lab.limits import BREAKDOWNS
from bitjack.lab.reports.chart_report import RatedChart
from bitjack.lab.reports.simulation_report import compares_bettors
from bitjack.lab.reports.text import GREY, HOUSE, PLAYER, plus_minus
from bitjack.lab.simulation.bankroll import Sittings
from bitjack.lab.simulation.bettor import UNIT
from bitjack.lab.simulation.breakdown import Breakdown
from bitjack.lab.simulation.simulate import Run

LINE_COLOURS = (HOUSE, PLAYER, "#009e73", "#cc79a7", "#a08000", "#000000")
EDGE = "House edge, % of the bets"
EXAMPLE_SITTINGS = 5
MOST_BINS = 12


@dataclass
class Bar:
    name: str
    value: float
    margin: float | None  # half the width of its 95% interval
    words: str  # the value, as it is printed
    colour: str


@dataclass
class Curve:
    """A line, with a band from `low` to `high` if it has them."""

    name: str
    colour: str
    x: list[float]
    y: list[float]
    low: list[float] = field(default_factory=list)
    high: list[float] = field(default_factory=list)
    faint: bool = False  # and left out of the legend


@dataclass
class Plot:
    """Level bars, or else curves against the rounds played."""

    title: str
    measure: str  # the label of the values' axis
    bars: list[Bar] = field(default_factory=list)
    curves: list[Curve] = field(default_factory=list)
    logarithmic: bool = False  # in the rounds


def edge_bar(name: str, edge: float, margin: float | None) -> Bar:
    words = plus_minus(edge, margin, places=2)
    return Bar(name, edge, margin, words, HOUSE if edge > 0 else PLAYER)


def edge_plot(title: str, bars: list[Bar]) -> Plot:
    return Plot(title, f"{EDGE} (below 0, the player wins)", bars)


def chips_bar(name: str, chips: float, margin: float | None) -> Bar:
    return Bar(
        name, chips, margin, plus_minus(chips, margin, "", 1), PLAYER if chips > 0 else HOUSE
    )


def of_simulation(runs: Sequence[Run]) -> list[Plot]:
    if runs[0].breakdown:
        return [_breakdown(run, run.breakdown) for run in runs if run.breakdown]
    comparison = [_comparison(runs)] if len(runs) > 1 else []
    return comparison + ([_settling(runs)] if len(runs) <= len(LINE_COLOURS) else [])


def _comparison(runs: Sequence[Run]) -> Plot:
    title = f"After {runs[0].tally.rounds:,} rounds each, with 95% intervals"
    results = [(run.variant.label, run.summary) for run in runs]
    if compares_bettors(runs):
        bars = [chips_bar(name, s.chips_per_100, s.chips_per_100_ci95) for name, s in results]
        return Plot(title, "Chips that the player wins in 100 rounds", bars)
    return edge_plot(title, [edge_bar(name, s.edge_pct, s.ci95_pct) for name, s in results])


def _breakdown(run: Run, breakdown: Breakdown) -> Plot:
    bars = [
        edge_bar(breakdown.name(group.value), group.edge_pct, group.ci95_pct)
        for group in breakdown.groups()
        if group.edge_pct is not None and group.ci95_pct is not None
    ]
    title = f"{run.variant.prefix}By the {BREAKDOWNS[breakdown.by]}, with 95% intervals"
    return edge_plot(title, bars)


def _settling(runs: Sequence[Run]) -> Plot:
    plot = Plot("The estimate so far, and its 95% interval", EDGE, logarithmic=True)
    for run, colour in zip(runs, LINE_COLOURS, strict=False):
        first, last = min(1000, run.tally.rounds / 10), run.summary
        past = [one for one in run.history if first <= one.rounds < last.rounds] + [last]
        points = [(one.rounds, one.edge_pct, one.ci95_pct) for one in past if one.ci95_pct]
        x, y, margin = np.array(points, float).reshape(-1, 3).T
        lists = (values.tolist() for values in (x, y, y - margin, y + margin))
        plot.curves.append(Curve(run.variant.label, colour, *lists))
    return plot


def of_bankrolls(groups: Sequence[Sittings]) -> list[Plot]:
    return [plot for group in groups for plot in (_fan(group), _ends(group))]


def _fan(group: Sittings) -> Plot:
    x, (lowest, _, middle, _, highest) = group.checkpoints.tolist(), group.fan().tolist()
    curves = [Curve("the median, and the middle 9 in 10", PLAYER, x, middle, lowest, highest)]
    for number, banks in enumerate(group.banks[:EXAMPLE_SITTINGS].tolist(), 1):
        curves.append(Curve(f"sitting {number}", GREY, x, banks, faint=True))
    if group.target:
        curves.append(Curve("the target", HOUSE, [0, group.rounds], [group.target] * 2))
    return Plot(f"{group.variant.prefix}During the sittings", "Player's chips", curves=curves)


def _ends(group: Sittings) -> Plot:
    """A histogram. The starting chips are an edge of a bin, so no bin is both ahead and behind."""
    final = group.banks[:, -1]
    ruined, rest = final < UNIT, final[final >= UNIT]
    shares = {"ruined": (ruined.mean(), HOUSE)} if ruined.any() else {}
    if len(rest):
        sizes = (digit * 10**power for power in range(1, 18) for digit in (1, 2, 5))
        size = next(size for size in sizes if size * (MOST_BINS - 1) >= int(np.ptp(rest)))
        bins = (rest - group.bank - 1) // size
        for number in range(int(bins.min()), int(bins.max()) + 1):
            top = group.bank + (number + 1) * size
            share = (bins == number).sum() / len(final)
            name = f"{max(top - size + 1, UNIT):,} to {top:,}"
            shares[name] = (share, PLAYER if number >= 0 else HOUSE)
    bars = [
        Bar(name, 100 * float(share), None, f"{100 * share:.1f}%", colour)
        for name, (share, colour) in reversed(shares.items())
    ]
    return Plot("The player's chips at the end", "% of the sittings", bars)


def of_charts(charts: Sequence[RatedChart]) -> list[Plot]:
    plots = []
    if len(charts) > 1:
        bars = [_exact_bar(one.label, one.edge) for one in charts]
        plots.append(edge_plot("Calculated exactly, from a fresh shoe", bars))
    for one in charts:
        if one.by:
            bars = [_exact_bar(value_name(card), edge) for card, (_, edge) in one.groups.items()]
            title = f"{one.variant.prefix}By the {BREAKDOWNS[one.by]}, calculated exactly"
            plots.append(edge_plot(title, bars))
    return plots


def _exact_bar(name: str, edge: float) -> Bar:
    return Bar(name, edge, None, f"{edge:+z.2f}%", HOUSE if edge > 0 else PLAYER)


def of_hand(found: Mapping[str, Any]) -> list[Plot]:
    moves = [
        Bar(move, gain, None, f"{gain:+.4f}", PLAYER if move == found["best"] else "#aaaaaa")
        for move, gain in found["gains"].items()
    ]
    ends = [
        Bar(end, pct, None, f"{pct:.1f}%", HOUSE) for end, pct in found["dealer_ends_pct"].items()
    ]
    return [
        Plot(f"The best move is to {found['best']}", "Player's average gain, in bets", moves),
        Plot("How the dealer's hand ends", "Chance, %", ends),
    ]
