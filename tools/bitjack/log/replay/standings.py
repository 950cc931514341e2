"""The table of a class's players."""

from collections.abc import Mapping

from rich.table import Table
from rich.text import Text

from bitjack.errors import printable
from bitjack.log.replay.classroom import Players, ranked, short_name


def standings(players: Players, notes: Mapping[str, str] = {}) -> Table:
    """Best first. Columns that would be empty are left out."""
    rows = [
        {
            "player": short_name(name),
            "rounds": f"{totals.rounds:,}",
            "net": f"{totals.returns.net:+,}",
            "chips": "" if totals.bank is None else f"{totals.bank:,}",
            "accuracy": "" if totals.accuracy is None else f"{totals.accuracy:.0f}%",
            "best ride": str(totals.best_ride or ""),
            "note": printable(notes.get(name, "")),
        }
        for name, totals in ranked(players)
    ]
    table = Table(box=None, pad_edge=False)
    shown = [key for key in (rows[0] if rows else ()) if any(row[key] for row in rows)]
    for key in shown:
        table.add_column(key, justify="left" if key in ("player", "best ride", "note") else "right")
    for row in rows:
        table.add_row(*(Text(row[key]) for key in shown))  # Text, so that a name is never markup
    return table
