"""The table that a V2's `log` module keeps in its USB chip's flash."""

import csv
import io
import re
from collections.abc import Mapping

CAPACITY = 118_000  # bytes of rows, roughly
_NUMBER = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?")
_FORMULA = re.compile(r"'*\s*[-+=@\t\r]")


class DataLog:
    def __init__(self) -> None:
        self.labels: list[str] = []
        self.rows: list[list[str]] = []
        self.revision = 0
        self._size = 0

    def add(self, entries: Mapping[str, str]) -> list[str] | None:
        """Add any new labels, and a row unless it is empty. None if the log is full."""
        labels = self.labels + [label for label in entries if label not in self.labels]
        row = [entries.get(label, "") for label in labels]
        size = self._size + sum(map(len, labels[len(self.labels) :]))
        size += len(",".join(row)) + 1 if any(row) else 0
        if size > CAPACITY:
            return None
        self.labels, self._size = labels, size
        if any(row):
            self.rows.append(row)
        self.revision += 1
        return row

    def clear(self) -> None:
        self.labels, self.rows, self._size = [], [], 0
        self.revision += 1

    def csv(self) -> str:
        """A cell that a spreadsheet would take for a formula gets an apostrophe in front."""
        text = io.StringIO()
        for row in [self.labels, *self.rows] if self.labels else []:
            cells = [*row, *[""] * (len(self.labels) - len(row))]
            csv.writer(text).writerow("'" * _is_formula(cell) + cell for cell in cells)
        return text.getvalue()

    def load(self, text: str) -> None:
        """Carry on from an earlier `csv()`."""
        table = [
            [cell[1:] if cell[:1] == "'" and _is_formula(cell[1:]) else cell for cell in row]
            for row in csv.reader(io.StringIO(text, newline=""))
            if "".join(row).strip()
        ]
        if table and len(table[0]) == 1 and re.search("[;\t]", table[0][0]):
            raise csv.Error("its columns are no longer separated by commas")
        self.labels, *self.rows = table or [[]]
        self._size = sum(len(",".join(row)) + 1 for row in table)


def _is_formula(cell: str) -> bool:
    return bool(_FORMULA.match(cell)) and not _NUMBER.fullmatch(cell)
