"""`replay --plot`. This module needs matplotlib."""

from pathlib import Path

from matplotlib.ticker import MaxNLocator

from bitjack.lab.reports.figure import literal, new_figure, plain, save
from bitjack.lab.reports.text import GREY, HOUSE, PLAYER
from bitjack.log.replay.classroom import WHOLE_CLASS, Players, pooled, short_name
from bitjack.log.replay.graph import BankrollGraph, Point


def plot_bankroll(graph: BankrollGraph, path: Path) -> None:
    rounds, banks = zip(*graph.points or [Point(0, 0)], strict=True)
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


def plot_class(players: Players, path: Path) -> None:
    """Each player's result with its interval, above the class's much narrower one."""
    rows = [(short_name(name), totals.returns) for name, totals in players.items()]
    rows = sorted((row for row in rows if row[1].staked > 0), key=lambda row: row[1].per_100 or 0)
    rows.insert(0, (WHOLE_CLASS, pooled(players.values())))
    title = f"{len(rows) - 1} players, {rows[0][1].samples:,} rounds"
    figure = new_figure(8, min(1.6 + 0.25 * len(rows), 40), title)
    axes = plain(figure.subplots())
    axes.axvline(0, color=GREY, linewidth=0.8, linestyle="--")
    for place, (_, returns) in enumerate(rows):
        colour = PLAYER if place else HOUSE
        axes.errorbar(returns.per_100 or 0, place, xerr=returns.margin(), fmt="o", color=colour)
    axes.set_yticks(range(len(rows)), [literal(name) for name, _ in rows])
    axes.set(xlabel="Chips won for each 100 bet, with 95% intervals", ylim=(-0.7, len(rows) - 0.3))
    save(figure, path)
