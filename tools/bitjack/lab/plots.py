"""The lab's pictures."""

import warnings
from collections.abc import Sequence
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgb
from matplotlib.figure import Figure
from matplotlib.patches import Patch

from bitjack.errors import printable
from bitjack.files import write_safely
from bitjack.lab.chart import MOVE_NAMES, UP_CARDS, Chart, Row, value_name
from bitjack.lab.chartview import COLOURS, FALLBACK_NOTE
from bitjack.lab.report import bankroll_title, heading, plus_minus

if TYPE_CHECKING:
    from bitjack.lab.bankroll import Sittings
    from bitjack.lab.simulate import Run

HOUSE, PLAYER, GREY = "#d55e00", "#0072b2", "#666666"
EDGE_LABEL = "House edge, % of the bets"
EXAMPLE_SITTINGS = 6


def save(figure: Figure, path: Path) -> None:
    picture = BytesIO()
    with warnings.catch_warnings(action="ignore"):  # such as a glyph missing from a file's name
        figure.savefig(picture, format=path.suffix[1:].lower())
    write_safely(path, picture.getvalue())


def _figure(width: float, height: float, title: str, subtitle: str) -> Figure:
    figure = Figure(figsize=(width, height), dpi=100, layout="constrained")
    figure.suptitle(f"{_literal(title)}\n{_literal(subtitle)}", fontsize=11, wrap=True)
    return figure


def _literal(text: str) -> str:
    """matplotlib reads whatever is between two dollar signs as mathematics."""
    return printable(text).replace("$", r"\$")


def _plain(axes: Axes) -> Axes:
    axes.spines[["top", "right"]].set_visible(False)
    return axes


def sim_plot(runs: Sequence["Run"]) -> Figure:
    return _comparison(runs) if len(runs) > 1 else _settling(runs[0])


def _comparison(runs: Sequence["Run"]) -> Figure:
    title = f"The house edge after {runs[0].tally.rounds:,} rounds each, with 95% intervals"
    figure = _figure(8, 1.6 + 0.45 * len(runs), title, heading(runs[0].variant))
    axes = _plain(figure.subplots())
    summaries = [run.summary for run in runs]
    places = range(len(runs))
    axes.barh(
        places,
        [summary.edge_pct for summary in summaries],
        xerr=[summary.ci95_pct or 0 for summary in summaries],
        color=[HOUSE if summary.edge_pct > 0 else PLAYER for summary in summaries],
        height=0.6,
        capsize=4,
    )
    axes.axvline(0, color="black", linewidth=0.8)
    axes.use_sticky_edges = False
    axes.set_yticks(places, [_literal(run.variant.label) for run in runs])
    axes.invert_yaxis()
    figures = axes.secondary_yaxis("right")
    figures.set_ticks(places, [plus_minus(s.edge_pct, s.ci95_pct) for s in summaries])
    figures.tick_params(length=0)
    figures.spines["right"].set_visible(False)
    axes.set_xlabel(f"{EDGE_LABEL} (below 0, the player wins)")
    return figure


def _settling(run: "Run") -> Figure:
    """How the estimate settles down as the rounds mount up."""
    final = run.summary
    title = f"House edge {plus_minus(final.edge_pct, final.ci95_pct)} after {final.rounds:,} rounds"
    figure = _figure(8, 4, title, heading(run.variant))
    axes = _plain(figure.subplots())
    history = [summary for summary in run.history if summary.rounds >= min(1000, final.rounds / 10)]
    rounds, edges, reach = np.array(
        [(s.rounds, s.edge_pct, s.ci95_pct) for s in [*history, final]], dtype=float
    ).T
    axes.fill_between(
        rounds, edges - reach, edges + reach, color=HOUSE, alpha=0.2, lw=0, label="95% interval"
    )
    axes.plot(rounds, edges, ".-", color=HOUSE, label="the estimate so far")
    axes.axhline(0, color="black", linewidth=0.8)
    axes.set(xscale="log", xlabel="Rounds played", ylabel=EDGE_LABEL)
    axes.xaxis.set_major_formatter("{x:,.0f}")
    axes.legend(frameon=False)
    return figure


def bankroll_plot(sittings: "Sittings") -> Figure:
    figure = _figure(8, 4.4, bankroll_title(sittings), heading(sittings.variant))
    fan, ends = map(_plain, figure.subplots(1, 2, sharey=True, width_ratios=[4, 1]))
    stops = sittings.stops
    lowest, low, middle, high, highest = sittings.fan()
    fan.fill_between(stops, lowest, highest, color=PLAYER, alpha=0.15, lw=0, label="9 in 10")
    fan.fill_between(stops, low, high, color=PLAYER, alpha=0.3, lw=0, label="half")
    examples = fan.plot(stops, sittings.banks[:EXAMPLE_SITTINGS].T, color=GREY, linewidth=0.6)
    examples[0].set_label("single sittings")
    fan.plot(stops, middle, color=PLAYER, linewidth=2, label="median")
    fan.axhline(sittings.bank, color="black", linewidth=0.8, linestyle="--")
    fan.set(xlabel="Rounds played", ylabel="Chips", xlim=(0, sittings.rounds))
    for axis in (fan.xaxis, fan.yaxis):
        axis.set_major_formatter("{x:,.0f}")
    fan.legend(frameon=False, loc="upper left", ncols=2)
    final = sittings.banks[:, -1]
    share = np.full(len(final), 100 / len(final))
    bins = np.linspace(*fan.get_ylim(), 41).tolist()
    ends.hist(final, bins, weights=share, orientation="horizontal", color=PLAYER)
    ends.set_xlabel("% of sittings")
    ends.set_title(f"At the end:\n{sittings.outcome().ruin_pct:.1f}% ruined", fontsize=10)
    return figure


def chart_plot(chart: Chart, title: str, subtitle: str) -> Figure:
    figure = _figure(8.4, 6.2, title, subtitle)
    panels = figure.subplot_mosaic([["hard", "soft"], ["hard", "pair"]])
    for kind, name in {"hard": "Hard totals", "soft": "Soft totals", "pair": "Pairs"}.items():
        rows = [(row, cells) for row, cells in chart.printed_rows() if row[0] == kind]
        _chart_panel(panels[kind], rows)
        panels[kind].set_ylabel(name)
    for kind in ("hard", "soft"):
        panels[kind].set_title("Dealer's card", fontsize=10)
    key = [
        Patch(facecolor=COLOURS[letter], edgecolor=GREY, label=f"{letter} {name}")
        for letter, name in MOVE_NAMES.items()
    ]
    figure.legend(
        handles=key, loc="outside lower center", ncols=5, frameon=False, title=FALLBACK_NOTE
    )
    return figure


def _chart_panel(axes: Axes, rows: list[tuple[Row, list[str]]]) -> None:
    colours = [[to_rgb(COLOURS[cell[0]]) for cell in cells] for _, cells in rows]
    columns, lines = np.arange(len(UP_CARDS)), np.arange(len(rows))
    axes.pcolormesh(columns, lines, np.array(colours), edgecolor="white", linewidth=0.5)
    for line, (_, cells) in enumerate(rows):
        for column, cell in enumerate(cells):
            axes.text(column, line, cell, ha="center", va="center_baseline", fontsize=9)
    axes.set_xticks(columns, map(value_name, UP_CARDS))
    axes.set_yticks(lines, [value_name(row[1]) for row, _ in rows])
    axes.invert_yaxis()
    axes.tick_params(length=0, labeltop=True, labelbottom=False)
    axes.spines[:].set_visible(False)
