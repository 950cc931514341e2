"""Several players' logs side by side: a row for each, and what they add up to."""

import csv
from collections.abc import Iterable, Mapping
from functools import reduce
from io import BytesIO, StringIO
from operator import add

from rich.table import Table
from rich.text import Text

from bitjack.errors import printable
from bitjack.files import spreadsheet_text
from bitjack.log.replay.returns import FEWEST_ROUNDS, Returns
from bitjack.log.replay.ride import describe_ride
from bitjack.log.replay.summary import Summary

Players = Mapping[str, Summary]

WHOLE_CLASS = "whole class"
LONGEST_NAME = 30
ROUNDS_FOR_A_VERDICT = 1000
COLUMNS = (
    *("player", "rounds", "staked", "net", "bank", "won_per_100_bet", "ci95", "accuracy_pct"),
    *("mistakes_cost", "ride_route", "ride_stop", "ride_score", "problems"),
)


def pooled(summaries: Iterable[Summary]) -> Returns:
    return reduce(add, (summary.returns for summary in summaries), Returns())


def standings(players: Players, notes: Mapping[str, str] = {}) -> Table:
    """Best first. Columns that would be empty are left out."""
    rows = [
        {
            "player": short_name(name),
            "rounds": f"{summary.rounds:,}",
            "net": f"{summary.net:+,}",
            "chips": "" if summary.bank is None else f"{summary.bank:,}",
            "accuracy": "" if summary.accuracy is None else f"{summary.accuracy:.0f}%",
            "best ride": describe_ride(summary.best_ride),
            "note": printable(notes.get(name, "")),
        }
        for name, summary in _ranked(players)
    ]
    table = Table(box=None, pad_edge=False)
    shown = [key for key in (rows[0] if rows else ()) if any(row[key] for row in rows)]
    for key in shown:
        table.add_column(key, justify="left" if key in ("player", "best ride", "note") else "right")
    for row in rows:
        table.add_row(*(Text(row[key]) for key in shown))  # Text, so that a name is never markup
    return table


def conclusion(total: Returns) -> list[str]:
    if total.per_100 is None:
        return []
    lines = [f"Together: {total.rounds:,} rounds, {total.staked:,} chips bet, net {total.net:+,}."]
    result = f"That is {total.per_100:+.2f} for each 100 chips bet"
    if total.margin is None:
        return [*lines, f"{result}. An interval needs {FEWEST_ROUNDS} rounds."]
    low, high = total.per_100 - total.margin, total.per_100 + total.margin
    lines.append(f"{result} (95% interval {low:+.2f} to {high:+.2f}).")
    if total.rounds < ROUNDS_FOR_A_VERDICT or low <= 0 <= high:
        return [*lines, "These rounds are too few to tell who wins in the long run."]
    winner = "the bank is ahead" if high < 0 else "the players are ahead"
    return [*lines, f"The interval leaves out 0, so {winner} by more than luck usually gives."]


def as_csv(players: Players) -> bytes:
    text = StringIO()
    writer = csv.DictWriter(text, COLUMNS)
    writer.writeheader()
    for name, summary in _ranked(players):
        route, stop, score = summary.best_ride or (None, None, None)
        advised = summary.accuracy is not None
        writer.writerow(
            {
                "player": spreadsheet_text(name),
                **_money(summary.returns),
                "bank": summary.bank,
                "accuracy_pct": _rounded(summary.accuracy),
                "mistakes_cost": _rounded(summary.cost) if advised else None,
                "ride_route": route,
                "ride_stop": stop,
                "ride_score": score,
                "problems": summary.disagreements + summary.damaged,
            }
        )
    writer.writerow({"player": WHOLE_CLASS, **_money(pooled(players.values()))})
    # Without the mark, Excel garbles a name such as Zoë.
    return text.getvalue().encode("utf-8" if text.getvalue().isascii() else "utf-8-sig")


def _money(returns: Returns) -> dict[str, float | None]:
    return {
        "rounds": returns.rounds,
        "staked": returns.staked,
        "net": returns.net,
        "won_per_100_bet": _rounded(returns.per_100),
        "ci95": _rounded(returns.margin),
    }


def _rounded(number: float | None) -> float | None:
    return None if number is None else round(number, 2)


def draw(players: Players, kind: str) -> bytes:
    """Each player's result with its interval, above the class's much narrower one."""
    from matplotlib.figure import Figure

    rows = [(short_name(name), summary.returns) for name, summary in players.items()]
    rows = sorted((row for row in rows if row[1].staked > 0), key=lambda row: row[1].per_100 or 0)
    rows.insert(0, (WHOLE_CLASS, pooled(players.values())))
    figure = Figure(figsize=(8, min(1.6 + 0.25 * len(rows), 40)), dpi=120, layout="constrained")
    axes = figure.subplots()
    axes.axvline(0, color="grey", linewidth=0.8, linestyle="--")
    for place, (_, returns) in enumerate(rows):
        colour = "#0b6e4f" if place else "#c2410c"
        axes.errorbar(returns.per_100 or 0, place, xerr=returns.margin, fmt="o", color=colour)
    axes.set_yticks(range(len(rows)), [name for name, _ in rows], parse_math=False)
    axes.set(xlabel="Chips won for each 100 bet, with 95% intervals", ylim=(-0.7, len(rows) - 0.3))
    axes.set_title(f"{len(rows) - 1} players, {rows[0][1].rounds:,} rounds", loc="left")
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(axis="x", alpha=0.25)
    picture = BytesIO()
    figure.savefig(picture, format=kind)
    return picture.getvalue()


def short_name(name: str) -> str:
    name = printable(name)
    return name if len(name) <= LONGEST_NAME else "..." + name[3 - LONGEST_NAME :]


def _ranked(players: Players) -> list[tuple[str, Summary]]:
    return sorted(players.items(), key=lambda item: (-item[1].net, item[0]))
