"""A strategy chart: what to do with each hand against each of the dealer's cards.

row     a kind of hand and its value: ("hard", 16), ("soft", 18), or ("pair", 1) for two aces
up      the value of the dealer's face-up card, with an ace as 1
cell    moves in order of preference: "DS" is double if that is allowed, or else stand
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from bitjack.lab import DEALER, DECLINE, DOUBLE, HIT, SPLIT, STAND, SURRENDER

Row = tuple[str, int]
Position = tuple[Row, int]  # of a cell: its row, and the up card

ACE = 1
UP_CARDS = (*range(2, 11), ACE)  # in the order that charts print them
ROWS: tuple[Row, ...] = (
    *(("hard", total) for total in range(4, 22)),
    *(("soft", total) for total in range(12, 22)),
    *(("pair", value) for value in UP_CARDS),
)
# Twos and aces that cannot be split. Printed charts leave these out, and they then hit.
OPTIONAL_ROWS: tuple[Row, ...] = (("hard", 4), ("soft", 12))

MOVES = {"H": HIT, "S": STAND, "D": DOUBLE, "P": SPLIT, "R": SURRENDER}
MOVE_NAMES = {"H": "hit", "S": "stand", "D": "double", "P": "split", "R": "surrender"}
MOVE_WORDS = {move: MOVE_NAMES[letter] for letter, move in MOVES.items()}


@dataclass(frozen=True)
class Chart:
    """`cells[row, up]` for every one of ROWS and UP_CARDS."""

    cells: Mapping[Position, str]
    # Where a file said only D or R, so that the second choice is the lab's and not its writer's.
    bare: frozenset[Position] = field(default=frozenset(), compare=False)

    @classmethod
    def hitting_below(cls, hard: int, soft: int) -> "Chart":
        """The chart that hits below these totals, and otherwise stands."""
        cells = {}
        for row in ROWS:
            kind, total = total_row(row)
            for up in UP_CARDS:
                cells[row, up] = "H" if total < (soft if kind == "soft" else hard) else "S"
        return cls(cells)

    def choose(self, row: Row, up: int, allows: Callable[[int], bool]) -> int:
        """The cell's first move that is allowed. Split aces cannot even hit, so they stand."""
        moves = (MOVES[letter] for letter in self.cells[row, up])
        return next(filter(allows, moves), STAND)

    def best_move(self, table: Any) -> int:
        """The move for a firmware `Table` that is waiting for one. A chart never insures."""
        if table.allows(DECLINE):
            return DECLINE
        if table.allows(SPLIT):
            row = ("pair", table.first)
        else:
            row = ("soft" if table.soft(table.turn) else "hard", table.total(table.turn))
        return self.choose(row, table.hard[DEALER], table.allows)

    def printed_rows(self) -> list[tuple[Row, list[str]]]:
        """Each row that is worth printing, with its cells in the order of UP_CARDS."""
        rows = [(row, [self.cells[row, up] for up in UP_CARDS]) for row in ROWS]
        return [
            (row, cells) for row, cells in rows if row not in OPTIONAL_ROWS or set(cells) != {"H"}
        ]


def total_row(row: Row) -> Row:
    """The row that plays a hand when it may not be split."""
    kind, value = row
    if kind != "pair":
        return row
    return ("soft", 12) if value == ACE else ("hard", 2 * value)


def value_name(value: int) -> str:
    return "A" if value == ACE else str(value)


def row_name(row: Row) -> str:
    """Such as `hard 16` or `pair A`."""
    return f"{row[0]} {value_name(row[1])}"


def cell_name(row: Row, up: int) -> str:
    return f"{row_name(row)} against {value_name(up)}"


def cell_words(cell: str) -> str:
    """Such as `double or else stand`."""
    return " or else ".join(MOVE_NAMES[letter] for letter in cell)
