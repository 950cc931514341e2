"""A row a round, for a spreadsheet.

Cells hold numbers and the game's own words. Only `problem` quotes the log, and never at its start,
so no cell can be a formula.
"""

import codecs
import csv
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from bitjack.errors import printable
from bitjack.files import drafting, spreadsheet_text
from bitjack.log.replay.referee import MOVE_NAMES, Round
from bitjack.log.replay.reproduce import play_command
from bitjack.source.cards import NAMES
from bitjack.source.rules import CHOICES

COLUMNS = [
    *("round", "line", "stake", "player", "dealer_cards", "moves", "blackjack", "net", "bank"),
    *("mistakes", "problem", *CHOICES, "command", "cost", "experiment"),
]


class RoundsSheet:
    def __init__(self, file: codecs.StreamWriter) -> None:
        self._writer = csv.DictWriter(file, COLUMNS)
        self._writer.writeheader()

    def add(self, round_: Round) -> None:
        hands = [" ".join(NAMES[card] for card in hand) for hand in round_.hands]
        advised = any(decision.best is not None for decision in round_.decisions)
        row = {
            "round": round_.number,
            "line": round_.bet.line,
            "stake": round_.stake,
            "player": " / ".join(hands[1:]),
            "dealer_cards": hands[0] if hands else "",
            "moves": " ".join(MOVE_NAMES[decision.move] for decision in round_.decisions),
            "blackjack": ("yes" if round_.blackjack else "no") if hands else "",
            "net": round_.net,
            "bank": round_.bank,
            "mistakes": sum(decision.mistaken for decision in round_.decisions) if advised else "",
            "problem": printable(str(round_.problem or "")),
            "experiment": spreadsheet_text(round_.experiment),
            "command": play_command(round_),
            "cost": round(sum(decision.cost for decision in round_.decisions), 2)
            if advised
            else "",
        }
        self._writer.writerow(row | round_.rules.as_dict())


@contextmanager
def open_rounds_sheet(path: Path) -> Iterator[RoundsSheet]:
    """`path` is replaced only once the whole log has been read."""
    with drafting(path) as file:
        yield RoundsSheet(codecs.getwriter("utf-8")(file))
