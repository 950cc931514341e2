"""The lab's pictures."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgb
from matplotlib.figure import Figure
from matplotlib.patches import Patch, Rectangle

from bitjack.lab.charts.chart import MOVE_NAMES, UP_CARDS, Chart, Position, value_name
from bitjack.lab.limits import BREAKDOWNS
from bitjack.lab.reports.bankroll_report import bankroll_title
from bitjack.lab.reports.chart_report import (
    COLOURS,
    COSTLIEST,
    FALLBACK_NOTE,
    RatedChart,
    changed_cells,
)
from bitjack.lab.reports.figure import GREY, HOUSE, PLAYER, literal, new_figure, plain
from bitjack.lab.reports.hand_report import assumptions, hand_title
from bitjack.lab.reports.simulation_report import compares_bettors, heading
from bitjack.lab.reports.text import plus_minus
from bitjack.lab.simulation.bankroll import Sittings
from bitjack.lab.simulation.simulate import Run

EDGE_LABEL = "House edge, % of the bets"
EXAMPLE_SITTINGS = 6
KINDS = {"hard": "Player's hard total", "soft": "Player's soft total", "pair": "Player's pair"}


def sim_plot(runs: Sequence[Run]) -> Figure:
    if runs[0].breakdown:
        return _breakdown(runs)
    return _comparison(runs) if len(runs) > 1 else _settling(runs[0])


def _comparison(runs: Sequence[Run]) -> Figure:
    bettors = compares_bettors(runs)
    what = "The player's chips" if bettors else "The house edge"
    title = f"{what} after {runs[0].tally.rounds:,} rounds each, with 95% intervals"
    figure = new_figure(8, 1.6 + 0.45 * len(runs), title, heading(runs[0].variant))
    axes = plain(figure.subplots())
    results = [run.summary.chips if bettors else run.summary.edge for run in runs]
    axes.barh(
        range(len(runs)),
        [result.middle for result in results],
        xerr=[result.ci95 or 0 for result in results],
        color=[HOUSE if run.summary.edge_pct > 0 else PLAYER for run in runs],
        height=0.6,
        capsize=4,
    )
    unit, places = ("", 1) if bettors else ("%", 3)
    figures = [plus_minus(result.middle, result.ci95, unit, places) for result in results]
    _name_bars(axes, [run.variant.label for run in runs], figures)
    chips_label = "Chips that the player wins in 100 rounds"
    axes.set_xlabel(chips_label if bettors else f"{EDGE_LABEL} (below 0, the player wins)")
    return figure


def _name_bars(axes: Axes, names: Sequence[str], figures: Sequence[str]) -> None:
    """Level bars from zero, with their names on the left and their figures on the right."""
    places = range(len(names))
    axes.axvline(0, color="black", linewidth=0.8)
    axes.use_sticky_edges = False
    axes.set_yticks(places, map(literal, names))
    axes.invert_yaxis()
    right = axes.secondary_yaxis("right")
    right.set_ticks(places, figures)
    right.tick_params(length=0)
    right.spines["right"].set_visible(False)


def _breakdown(runs: Sequence[Run]) -> Figure:
    breakdowns = [(run.variant.label, run.breakdown) for run in runs if run.breakdown]
    first = breakdowns[0][1]
    title = f"The house edge by the {BREAKDOWNS[first.by]}, with 95% intervals"
    figure = new_figure(8, 4.4, title, heading(runs[0].variant))
    axes = plain(figure.subplots())
    for place, (label, breakdown) in enumerate(breakdowns):
        groups = [group for group in breakdown.groups() if group.ci95_pct is not None]
        values, edges, margin = (
            np.array([getattr(group, name) for group in groups])
            for name in ("value", "edge_pct", "ci95_pct")
        )
        aside = 0.4 * ((place + 0.5) / len(runs) - 0.5)
        axes.errorbar(values + aside, edges, margin, fmt="o", capsize=3, label=literal(label))
    axes.axhline(0, color="black", linewidth=0.8)
    axes.set_xticks(
        first.values, [first.name(value).replace(" ", "\n", 1) for value in first.values]
    )
    axes.set_xlabel(BREAKDOWNS[first.by].capitalize())
    axes.set_ylabel(f"{EDGE_LABEL}\n(below 0, the player wins)")
    if len(runs) > 1:
        axes.legend(frameon=False)
    return figure


def _settling(run: Run) -> Figure:
    """How the estimate settles down as the rounds mount up."""
    final = run.summary
    title = f"House edge {plus_minus(final.edge_pct, final.ci95_pct)} after {final.rounds:,} rounds"
    figure = new_figure(8, 4, title, heading(run.variant))
    axes = plain(figure.subplots())
    history = [summary for summary in run.history if summary.rounds >= min(1000, final.rounds / 10)]
    rounds, edges, margin = np.array(
        [(s.rounds, s.edge_pct, s.ci95_pct) for s in [*history, final]], dtype=float
    ).T
    axes.fill_between(
        rounds, edges - margin, edges + margin, color=HOUSE, alpha=0.2, lw=0, label="95% interval"
    )
    axes.plot(rounds, edges, ".-", color=HOUSE, label="the estimate so far")
    axes.axhline(0, color="black", linewidth=0.8)
    axes.set(xscale="log", xlabel="Rounds played", ylabel=EDGE_LABEL)
    axes.xaxis.set_major_formatter("{x:,.0f}")
    axes.legend(frameon=False)
    return figure


def bankroll_plot(groups: Sequence[Sittings]) -> Figure:
    first = groups[0]
    figure = new_figure(8, 1.8 + 2.6 * len(groups), bankroll_title(first), heading(first.variant))
    panels = figure.subplots(
        len(groups), 2, sharex="col", sharey=True, width_ratios=[4, 1], squeeze=False
    )
    for group, (fan, _) in zip(groups, panels, strict=True):
        _fan(plain(fan), group)
    low, high = panels[0, 0].get_ylim()
    for group, (fan, ends) in zip(groups, panels, strict=True):
        final = group.banks[:, -1]
        share = np.full(len(final), 100 / len(final))
        # Whole numbers of bets in each bar, or some bars would hold more possible ends than others.
        step = 10 * max(round((high - low) / 400), 1)
        bins = (np.arange(max(low, 0) // step * step, high + step, step) - 0.5).tolist()
        plain(ends).hist(final, bins, weights=share, orientation="horizontal", color=PLAYER)
        for axes in (fan, ends):
            axes.tick_params(labelbottom=True)
        ends.set_xlabel("% of sittings")
        ends.set_title(f"At the end:\n{group.outcome().ruin_pct:.1f}% ruined", fontsize=10)
    figure.legend(
        *panels[0, 0].get_legend_handles_labels(),
        loc="outside lower center",
        ncols=5,
        frameon=False,
    )
    return figure


def _fan(fan: Axes, sittings: Sittings) -> None:
    checkpoints = sittings.checkpoints
    lowest, low, middle, high, highest = sittings.fan()
    fan.fill_between(checkpoints, lowest, highest, color=PLAYER, alpha=0.15, lw=0, label="9 in 10")
    fan.fill_between(checkpoints, low, high, color=PLAYER, alpha=0.3, lw=0, label="half")
    examples = fan.plot(checkpoints, sittings.banks[:EXAMPLE_SITTINGS].T, color=GREY, linewidth=0.6)
    examples[0].set_label("single sittings")
    fan.plot(checkpoints, middle, color=PLAYER, linewidth=2, label="median")
    fan.axhline(sittings.bank, color="black", linewidth=0.8, linestyle="--")
    if sittings.target:
        fan.axhline(sittings.target, color=HOUSE, linewidth=0.8, label="target")
    fan.set(xlabel="Rounds played", ylabel="Player's chips", xlim=(0, sittings.rounds))
    for axis in (fan.xaxis, fan.yaxis):
        axis.set_major_formatter("{x:,.0f}")
    fan.locator_params(integer=True)
    if sittings.variant.varied:
        fan.set_title(literal(sittings.variant.label), fontsize=10)


def hand_plot(found: Mapping[str, Any]) -> Figure:
    figure = new_figure(9, 3.8, hand_title(found), assumptions(found))
    moves, dealer = map(plain, figure.subplots(1, 2, gridspec_kw={"wspace": 0.08}))
    gains, ends = found["gains"], found["dealer_ends_pct"]
    colours = [PLAYER if move == found["best"] else "#bbbbbb" for move in gains]
    moves.barh(range(len(gains)), list(gains.values()), color=colours, height=0.6)
    names = [
        f"hit ({found['bust_on_hit_pct']:.0f}% bust)" if move == "hit" else move for move in gains
    ]
    _name_bars(moves, names, [f"{gain:+.4f}" for gain in gains.values()])
    moves.set_title(f"The best move is to {found['best']}", fontsize=10)
    moves.set_xlabel("Player's average gain, in bets")
    labels = [end.replace("blackjack", "black-\njack") for end in ends]
    dealer.bar_label(dealer.bar(labels, list(ends.values()), color=HOUSE), fmt="%.0f%%", fontsize=9)
    dealer.set_title("How the dealer's hand ends", fontsize=10)
    dealer.set(ylabel="Chance, %", xlabel="Dealer's total")
    dealer.margins(y=0.12)
    return figure


def chart_plot(charts: Sequence[RatedChart]) -> Figure:
    """One chart, or several side by side with the cells that change marked."""
    first = charts[0]
    if len(charts) == 1:
        marked = [] if first.is_best else list(first.cell_costs)[:COSTLIEST]
        cost = "" if first.is_best else f"\n{first.cost:+.4f} against the best chart"
        cost += "; the costliest cells are boxed" * bool(marked)
        figure = new_figure(8.4, 6.2, first.title, first.verdict)
        figure.suptitle(figure.get_suptitle() + cost, fontsize=11, wrap=True)
        panels = figure.subplot_mosaic([["hard", "soft"], ["hard", "pair"]])
        _chart_panels(panels, first.chart, marked)
        for kind in ("hard", "soft"):
            panels[kind].set_title("Dealer's card", fontsize=10)
    else:
        subtitle = "Boxed: the cells that differ from the first chart. The dealer's card is on top."
        figure = new_figure(max(4 * len(charts), 8.4), 10.5, first.title, subtitle)
        grid = figure.subplots(3, len(charts), height_ratios=[17, 9, 10])
        for one, column in zip(charts, grid.T, strict=True):
            _chart_panels(
                dict(zip(KINDS, column, strict=True)), one.chart, changed_cells([first, one])
            )
            column[0].set_title(f"{one.label}\nHouse edge {one.edge:+.4f}%", fontsize=10)
    key = [
        Patch(facecolor=COLOURS[letter], edgecolor=GREY, label=f"{letter} {name}")
        for letter, name in MOVE_NAMES.items()
    ]
    figure.legend(
        handles=key, loc="outside lower center", ncols=5, frameon=False, title=FALLBACK_NOTE
    )
    return figure


def _chart_panels(panels: Mapping[Any, Axes], chart: Chart, marked: Collection[Position]) -> None:
    for kind, name in KINDS.items():
        axes = panels[kind]
        rows = [(row, cells) for row, cells in chart.printed_rows() if row[0] == kind]
        colours = [[to_rgb(COLOURS[cell[0]]) for cell in cells] for _, cells in rows]
        columns, lines = np.arange(len(UP_CARDS)), np.arange(len(rows))
        axes.pcolormesh(columns, lines, np.array(colours), edgecolor="white", linewidth=0.5)
        for line, (row, cells) in enumerate(rows):
            for column, (up, cell) in enumerate(zip(UP_CARDS, cells, strict=True)):
                axes.text(column, line, cell, ha="center", va="center_baseline", fontsize=9)
                if (row, up) in marked:
                    corner = (column - 0.5, line - 0.5)
                    axes.add_patch(Rectangle(corner, 1, 1, fill=False, lw=1.5, clip_on=False))
        axes.set_xticks(columns, map(value_name, UP_CARDS))
        axes.set_yticks(lines, [value_name(row[1]) for row, _ in rows])
        axes.set_ylabel(name)
        axes.invert_yaxis()
        axes.tick_params(length=0, labeltop=True, labelbottom=False)
        axes.spines[:].set_visible(False)
