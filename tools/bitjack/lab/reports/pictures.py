"""The lab's plots and charts, drawn with matplotlib."""

from collections.abc import Collection, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgb
from matplotlib.figure import Figure
from matplotlib.patches import Patch, Rectangle

from bitjack.lab.api import Charting, Experiment
from bitjack.lab.charts.chart import MOVE_NAMES, UP_CARDS, Chart, Position, value_name
from bitjack.lab.reports.chart_report import COLOURS, FALLBACK_NOTE, RatedChart, changed_cells
from bitjack.lab.reports.figure import literal, new_figure, plain, save
from bitjack.lab.reports.plots import Plot
from bitjack.lab.reports.text import GREY

KINDS = {"hard": "Player's hard total", "soft": "Player's soft total", "pair": "Player's pair"}


def save_picture(experiment: Experiment, path: Path) -> None:
    if isinstance(experiment, Charting) and not experiment.charts[0].by:
        save(_charts_figure(experiment.charts), path)
    else:
        save(_plots_figure(experiment.title(), experiment.plots(), experiment.columns), path)


def _plots_figure(title: Sequence[str], plots: Sequence[Plot], columns: int) -> Figure:
    heights = [1.2 + 0.26 * len(plot.bars) if plot.bars else 3.4 for plot in plots[::columns]]
    figure = new_figure(6 + 2 * columns, 0.6 + sum(heights), *title)
    panels = figure.subplots(len(heights), columns, height_ratios=heights, squeeze=False)
    for plot, axes in zip(plots, map(plain, panels.flat), strict=True):
        axes.set_title(literal(plot.title), fontsize=10)
        (_curves if plot.curves else _bars)(axes, plot)
    return figure


def _bars(axes: Axes, plot: Plot) -> None:
    """With their names on the left, and their figures on the right."""
    rows = range(len(plot.bars))
    for row, bar in enumerate(plot.bars):
        axes.barh(row, bar.value, xerr=bar.margin, color=bar.colour, height=0.65, capsize=4)
    axes.axvline(0, color="black", linewidth=0.8)
    axes.use_sticky_edges = False
    axes.set_yticks(rows, [literal(bar.name) for bar in plot.bars])
    axes.invert_yaxis()
    axes.set_xlabel(plot.measure)
    right = axes.secondary_yaxis("right")
    right.set_ticks(rows, [bar.words for bar in plot.bars])
    right.tick_params(length=0)
    right.spines["right"].set_visible(False)


def _curves(axes: Axes, plot: Plot) -> None:
    for curve in plot.curves:
        label, width = (None, 0.6) if curve.faint else (literal(curve.name), 2)
        axes.plot(curve.x, curve.y, color=curve.colour, linewidth=width, label=label)
        if curve.low:
            axes.fill_between(curve.x, curve.low, curve.high, color=curve.colour, alpha=0.18, lw=0)
    if plot.logarithmic and plot.curves[0].x:
        axes.axhline(0, color="black", linewidth=0.8)
        axes.set_xscale("log")
    axes.set(xlabel="Rounds played", ylabel=plot.measure)
    axes.xaxis.set_major_formatter("{x:,.0f}")
    axes.legend(frameon=False, fontsize=9)


def _charts_figure(charts: Sequence[RatedChart]) -> Figure:
    """One chart, or several side by side with the cells that change marked."""
    first = charts[0]
    if len(charts) == 1:
        marked = first.costliest
        cost = "" if first.is_best else f", {first.cost:+.4f} against the best chart"
        cost += "; the costliest cells are boxed" if marked else ""
        figure = new_figure(8.4, 6.2, first.title, first.verdict + cost)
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
