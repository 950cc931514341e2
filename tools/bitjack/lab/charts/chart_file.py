"""Charts as files, written cleanly and read as people write them.

Whatever the reader decides for itself, it says in `Reading.summary`.
"""

import re
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

from bitjack.errors import UserError
from bitjack.files import read_bytes, read_text
from bitjack.lab.charts.chart import (
    ACE,
    ROWS,
    UP_CARDS,
    Chart,
    Position,
    Row,
    cell_name,
    cell_words,
    row_name,
    total_row,
    value_name,
)
from bitjack.lab.charts.grid import HEADER, START_AGAIN, Cell, Grid, WrittenRow, find_grid
from bitjack.lab.charts.words import AS_TOTAL, hands, moves
from bitjack.lab.charts.workbook import workbook_text
from bitjack.source.rules import Rules

LARGEST_FILE = 1_000_000  # bytes; a chart is about 1,000
# The rows that a chart may leave out, and how they are then played.
OBVIOUS = {
    **{("hard", total): "H" for total in range(4, 9)},
    **{("hard", total): "S" for total in range(17, 22)},
    ("soft", 12): "H",
    **{("soft", total): "S" for total in range(19, 22)},
    **{("pair", value): AS_TOTAL for value in (4, 5, 10)},
}
ONE_OR_HEADING = "keep one of them, or put a heading such as Soft or Pairs above its section"
SPLIT_IF_DAS = "p"  # in a cell, until the rules are known
AS_HARD = "as hard totals"
FILLED_AS = {"H": "hit", "S": "stand", AS_TOTAL: "not split", AS_HARD: AS_HARD}


@dataclass(frozen=True)
class Reading:
    with_das: Chart  # for a table that lets you double after a split
    without_das: Chart
    summary: str

    def chart(self, rules: Rules) -> Chart:
        return self.with_das if rules.as_dict()["das"] == "yes" else self.without_das


def to_csv(chart: Chart) -> str:
    lines = [[kind, value_name(value), *cells] for (kind, value), cells in chart.printed_rows()]
    return "".join(",".join(line) + "\n" for line in [HEADER, *lines])


def read_file(path: Path) -> Reading:
    suffix = path.suffix.lower()
    if suffix in (".xls", ".ods", ".numbers"):
        raise UserError(f"the lab cannot read {path}: in your spreadsheet, save it as .xlsx or CSV")
    found = (read_bytes if suffix in (".xlsx", ".xlsm") else read_text)(path, LARGEST_FILE)
    try:
        return from_text(found if isinstance(found, str) else workbook_text(found))
    except UserError as error:
        raise UserError(f"{path}: {error}") from None


def from_text(text: str) -> Reading:
    return _Reader(find_grid(text)).read()


class _Reader:
    def __init__(self, grid: Grid) -> None:
        self.grid = grid
        self.decided: dict[str, str] = {}  # what was written, and how it was taken
        self.skipped: list[str] = []
        self.labels = {written.label for written in grid.rows}
        pairs = {written.label for written in grid.rows if written.section == "pair"}
        self.pairs_by_total = bool(pairs & {"14", "16", "18", "20"})
        self.refuse_unnamed_blocks()
        self.written = [(row, written) for written in grid.rows for row in self.rows_of(written)]
        self.in_use = {self.spelled(cell) for _, written in self.written for cell in written.cells}
        self.inferred: dict[str, str] = {}
        self.bare: set[Position] = set()

    def read(self) -> Reading:
        cells: dict[Position, str] = {}
        found: dict[Row, WrittenRow] = {}
        for row, written in self.written:
            own = self.cells_of(row, written)
            earlier = found.setdefault(row, written)
            # Two names for one row, such as JJ and QQ, may both be there if they agree.
            if earlier is not written and (
                earlier.label == written.label or not own.items() <= cells.items()
            ):
                raise UserError(
                    f"line {written.line}: {row_name(row)} is on line {earlier.line} too: "
                    f"{ONE_OR_HEADING}"
                )
            cells |= own
        filled = _fill(cells, found)
        with_das, without_das = (
            Chart({at: _played(cells, at, das) for at in cells}, frozenset(self.bare))
            for das in (True, False)
        )
        return Reading(with_das, without_das, self.summary(found, filled))

    # Rows

    def refuse_unnamed_blocks(self) -> None:
        """A second 13 may be a soft 13 or a slip. 11 and 22 may be pairs: `rows_of` decides."""
        lines: dict[tuple[str, str], int] = {}
        for line, label, section, _ in self.grid.rows:
            earlier = lines.setdefault((label, section), line)
            if earlier != line and not section and label.isdecimal() and label not in ("11", "22"):
                raise UserError(f"line {line}: {label} is on line {earlier} too: {ONE_OR_HEADING}")

    def rows_of(self, written: WrittenRow) -> list[Row]:
        label, labels = written.label, self.labels
        if self.pairs_by_total and written.section == "pair" and label.isdecimal():
            self.decided["the pairs' numbers"] = "totals"
            if int(label) in range(2, 23, 2):
                return [("pair", ACE if label == "22" else int(label) // 2)]
            raise UserError(f"line {written.line}: the pairs go by total, and none makes {label}")
        rows = hands(label, written.section)
        splits = any("P" in self.spelled(cell) for cell in written.cells)
        if rows == [("hard", 11)] and label == "11" and splits and labels & {"77", "88", "99"}:
            self.decided[f"the 11 on line {written.line}"] = "a pair of aces"
            return [("pair", 1)]
        if label == "22" and rows != [("pair", 2)]:
            if splits or "33" in labels and "23" not in labels:
                self.decided["22"] = "a pair"
                return [("pair", 2)]
            if "21" not in labels:
                raise UserError(
                    f"line {written.line}: is 22 a total or a pair? Write 2,2 for a pair"
                )
        if not label:
            raise UserError(f"line {written.line}: the row has no hand, such as 16, A7 or 88")
        possible = [row for row in rows if row in ROWS]
        # Programs' charts often have rows for totals that no hand can have, or that are bust.
        if not possible and rows and rows[0][0] == "hard" and not splits and not self.grid.own:
            self.skipped.append(label)
        elif not possible:
            name = label if hands(label) != rows else f"{written.section} {label}"
            dated = re.search(r"\d[-/ ][a-z]{3}\b|\b[a-z]{3}[-/ ]\d|\d+[-/.]\d+[-/.]\d", label)
            raise UserError(
                f"line {written.line}: there is no hand {name.strip()[:30]!r}: "
                + ("if a spreadsheet made it a date, " if dated and not rows else "")
                + "write it like 16, 5 to 8, soft 18, A7, pair 8 or 88"
            )
        return possible

    # Cells

    def spelled(self, cell: Cell) -> str:
        usual, keyed = moves(cell.text), self.grid.key.get(cell.text, "")
        return usual if usual.startswith(keyed) else keyed

    def cells_of(self, row: Row, written: WrittenRow) -> dict[Position, str]:
        cells: dict[Position, str] = {}
        for cell in written.cells:
            meaning = self.meaning(row, cell)
            if cells.setdefault((row, cell.up), meaning) != meaning:
                raise UserError(
                    f"line {cell.line}: {cell_name(row, cell.up)} has two different moves, "
                    "but cards of one value are all played alike: make them the same"
                )
        for up in UP_CARDS:
            if (row, up) not in cells:
                raise _no_move(written.line, cell_name(row, up))
        return cells

    def meaning(self, row: Row, cell: Cell) -> str:
        where = cell_name(row, cell.up)
        if not cell.text:
            raise _no_move(cell.line, where)
        letters = self.spelled(cell) or self.infer(cell.text)
        if not letters:
            raise UserError(
                f"line {cell.line}: unknown move {cell.written[:20]!r} for {where}: write H (hit), "
                "S (stand), D (double), P (split), R (surrender) or a choice such as DS, "
                f"or explain it in a line such as {cell.written[:3]} = double/stand"
            )
        if set(letters) & {"P", AS_TOTAL} and row[0] != "pair":
            raise UserError(
                f"line {cell.line}: {where} cannot be split: P belongs in the pair rows"
            )
        if letters == "S" and row[0] == "pair" and self.s_is_split(cell):
            letters = "P"
        whole = letters
        if not set(letters) & {"H", "S", "P", AS_TOTAL}:  # a bare D or R falls back on a hit
            whole += "H"
            self.bare.add((row, cell.up))
        if "P" in whole[:-1]:
            return self.split_or_else(cell, whole)
        risky_hit = whole != letters and total_row(row)[1] >= (18 if row[0] == "soft" else 17)
        is_code = len(cell.text) < 3 or letters != moves(cell.text)  # and not a plain word
        if risky_hit:
            self.decided[f"{cell.written} on {row_name(row)}"] = cell_words(whole)
        elif is_code and letters not in (cell.text.upper(), AS_TOTAL):
            self.decided[cell.written] = cell_words(letters)
        return whole

    def split_or_else(self, cell: Cell, letters: str) -> str:
        """Books write Ph for "split if you may double after it, or else hit".

        It is a plain split in a file that has no other, and so is PH in the lab's own layout.
        """
        if "P" not in self.in_use or (self.grid.own and cell.written.isupper()):
            self.decided[cell.written] = "split"
            return letters if AS_TOTAL not in letters else "P"
        before, _, otherwise = letters.partition("P")
        if otherwise[-1] in "DR":
            otherwise += "H"
        words = "not" if otherwise == AS_TOTAL else cell_words(otherwise)
        self.decided[cell.written] = f"split if das=yes or else {words}"
        return before + SPLIT_IF_DAS + otherwise

    def s_is_split(self, cell: Cell) -> bool:
        """S means split in a file that has no other split, and another word for stand."""
        if cell.text != "s" or any("P" in letters for letters in self.in_use):
            return False
        totals = [one for row, written in self.written if row[0] != "pair" for one in written.cells]
        stands = {one.text for one in totals if self.spelled(one) == "S"}
        return bool(stands) and "s" not in stands

    def infer(self, code: str) -> str:
        """A code such as X is the one move that the file lacks, if it stands where that belongs."""
        if code not in self.inferred:
            places = {
                (row, cell.up)
                for row, written in self.written
                for cell in written.cells
                if cell.text == code
            }
            fits = {
                "R": (("hard", 16), 10) in places
                and all(14 <= total_row(row)[1] <= 17 and not 2 <= up <= 7 for row, up in places),
                "P": (("pair", 8), 6) in places and all(row[0] == "pair" for row, _ in places),
                "D": (("hard", 11), 6) in places and (("hard", 5), 10) not in places
                and not any(row[0] == "hard" and row[1] > 12 for row, _ in places),
                "S": (("hard", 17), 6) in places and (("hard", 11), 6) not in places,
            }  # fmt: skip
            lacking = [move for move in fits if fits[move] and not {move, move + "H"} & self.in_use]
            self.inferred[code] = lacking[0] if len(lacking) == 1 and not code.isdigit() else ""
        return self.inferred[code]

    def summary(self, found: dict[Row, WrittenRow], filled: dict[Row, str]) -> str:
        examples = [
            f"{found[row].label.upper()} as {row_name(row)}"
            for row in (("hard", 16), ("soft", 18), ("pair", 8))
            if row in found and not self.grid.own
        ]
        parts = [f"read {len(self.grid.rows) - len(self.skipped)} rows {self.grid.columns}"]
        if taken := examples + [f"{text} as {words}" for text, words in self.decided.items()]:
            parts.append("took " + ", ".join(taken))
        if filled:
            parts.append("filled in " + _row_list(filled))
        if self.skipped:
            parts.append(f"left out {', '.join(self.skipped)}, which no hand in play can total")
        if notes := self.grid.notes:
            listed = ", ".join(map(str, notes[:8])) + (", ..." if len(notes) > 8 else "")
            parts.append(f"skipped the text on {'lines' if len(notes) > 1 else 'line'} {listed}")
        return "; ".join(parts)


def _no_move(line: int, where: str) -> UserError:
    return UserError(f"line {line}: there is no move for {where}: write H, S, D, P or R")


def _fill(cells: dict[Position, str], found: dict[Row, WrittenRow]) -> dict[Row, str]:
    """Add the rows that go without saying, and return how each is played."""
    if not found:
        raise UserError(f"there are no rows of moves: {START_AGAIN}")
    kinds = {row[0] for row in found}
    filled, place = {}, "below the header"
    for row in ROWS:
        if row in found:
            place = f"after line {found[row].line}"
            continue
        how = OBVIOUS.get(row)
        if row[0] not in kinds:  # with no soft rows or no pairs at all, go by the totals
            how = {"soft": AS_HARD, "pair": AS_TOTAL}.get(row[0], how)
        if not how:
            raise UserError(f"the row for {row_name(row)} is missing: add it {place}")
        filled[row] = how
        for up in UP_CARDS:
            cells[row, up] = cells[("hard", row[1]), up] if how == AS_HARD else how
    return filled


def _played(cells: dict[Position, str], at: Position, das: bool) -> str:
    before, conditional, otherwise = cells[at].partition(SPLIT_IF_DAS)
    cell = before + ("P" if conditional and das else otherwise)
    return cells[total_row(at[0]), at[1]] if cell == AS_TOTAL else cell


def _row_list(filled: dict[Row, str]) -> str:
    """Such as `hard 4 to 7 (hit), soft 21 (stand)`."""
    parts = []
    for (kind, how), run in groupby(ROWS, key=lambda row: (row[0], filled.get(row))):
        first, *others = (value_name(row[1]) for row in run)
        if how:
            parts.append(f"{kind} {' to '.join([first, *others[-1:]])} ({FILLED_AS[how]})")
    return ", ".join(parts)
