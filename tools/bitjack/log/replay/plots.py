"""`replay --plot`. This module needs matplotlib."""

from collections.abc import Mapping
from pathlib import Path

from matplotlib.ticker import MaxNLocator

from bitjack.lab.reports.figure import literal, new_figure, plain, save
from bitjack.lab.reports.text import GREY, HOUSE, PLAYER
from bitjack.log.replay.classroom import WHOLE_CLASS, Pool, short_name


def plot_bankroll(changes: list[tuple[int, int]], path: Path) -> None:
    """From the bankroll before and after each round. A restake shows as a jump."""
    banks = [bank for change in changes for bank in change] or [0]
    rounds = [(place + 1) // 2 for place in range(len(banks))]
    figure = new_figure(9, 4.5, f"Bankroll: from {banks[0]:,} to {banks[-1]:,} chips")
    axes = plain(figure.subplots())
    axes.plot(rounds, banks, color=PLAYER, linewidth=1.5)
    axes.axhline(banks[0], color=GREY, linewidth=0.8, linestyle="--")
    axes.set(xlabel="Rounds played", ylabel="Chips")
    axes.margins(x=0)
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10]))
        axis.set_major_formatter("{x:,.0f}")
    save(figure, path)


def plot_class(experiments: Mapping[str, Pool], path: Path) -> None:
    """For each experiment, each player's result with its interval, above the class's."""
    heights = [len(experiment.players) + 3 for experiment in experiments.values()]
    title = "Chips won for each 100 bet, with 95% intervals"
    figure = new_figure(8, min(0.8 + 0.25 * sum(heights), 40), title)
    grid = figure.subplots(len(heights), sharex=True, squeeze=False, height_ratios=heights)
    for (axes,), (label, experiment) in zip(grid, experiments.items(), strict=True):
        rows = [(short_name(name), one.returns) for name, one in experiment.players.items()]
        rows = [(WHOLE_CLASS, experiment.pooled), *sorted(rows, key=lambda r: r[1].per_100 or 0)]
        plain(axes).axvline(0, color=GREY, linewidth=0.8, linestyle="--")
        for place, (_, returns) in enumerate(rows):
            colour = PLAYER if place else HOUSE
            axes.errorbar(returns.per_100 or 0, place, xerr=returns.margin(), fmt="o", color=colour)
        axes.set_yticks(range(len(rows)), [literal(name) for name, _ in rows])
        axes.set_ylim(-0.7, len(rows) - 0.3)
        axes.set_title(literal(f"{label} ({experiment.pooled.samples:,} rounds)"), fontsize=10)
    save(figure, path)
