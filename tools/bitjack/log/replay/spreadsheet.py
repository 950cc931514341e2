"""A row a round, for a spreadsheet.

Cells hold numbers and the game's own words. Only `problem` quotes the log, and never at its start,
so no cell can be a formula.
"""

import codecs
import csv
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from bitjack.errors import printable
from bitjack.files import drafting
from bitjack.log.replay.referee import MOVE_NAMES, Round
from bitjack.log.replay.reproduce import play_command
from bitjack.source.cards import NAMES
from bitjack.source.rules import CHOICES

COLUMNS = [
    *("round", "line", "stake", "player", "dealer_cards", "moves", "blackjack", "net", "bank"),
    *("mistakes", "problem", *CHOICES, "command", "cost", "experiment"),
]


@contextmanager
def open_rounds_sheet(path: Path) -> Iterator[Callable[[Round], object]]:
    """Gives a function that adds a row. `path` is replaced only once the whole log is read."""
    with drafting(path) as file:
        writer = csv.DictWriter(codecs.getwriter("utf-8")(file), COLUMNS)
        writer.writeheader()
        yield lambda round_: writer.writerow(_row(round_))


def _row(round_: Round) -> dict[str, object]:
    row: dict[str, object] = {
        "round": round_.number,
        "line": round_.bet.line,
        "stake": round_.stake,
        "moves": " ".join(MOVE_NAMES[decision.move] for decision in round_.decisions),
        "net": round_.net,
        "bank": round_.bank,
        "problem": printable(str(round_.problem or "")),
        "experiment": round_.experiment,
        "command": play_command(round_),
        **round_.rules.as_dict(),
    }
    if round_.hands:
        dealer, *hands = (" ".join(NAMES[card] for card in hand) for hand in round_.hands)
        blackjack = "yes" if round_.blackjack else "no"
        row |= {"player": " / ".join(hands), "dealer_cards": dealer, "blackjack": blackjack}
    if any(decision.best is not None for decision in round_.decisions):
        row |= {"mistakes": len(round_.mistakes), "cost": round(round_.cost, 2)}
    return row
