"""`lab sim --csv`: a row a round."""

import csv
import io
from pathlib import Path
from typing import BinaryIO

import numpy as np

from bitjack.files import spreadsheet_text
from bitjack.lab.simulation.seat import TRACED
from bitjack.lab.simulation.simulate import Step
from bitjack.lab.simulation.variant import Variant

ROWS_AT_ONCE = 10_000
LONGEST_HEADER = 1000  # bytes
COLUMNS = ("round", *TRACED, "running_net")
ROW = ",".join("%.2f" if name == "true_count" else "%d" for name in COLUMNS) + "\n"


class TraceCsv:
    """The first columns are the settings that vary, if any do."""

    def __init__(self, file: BinaryIO, variant: Variant) -> None:
        self.file = file
        file.write((_cells([*variant.varied, *COLUMNS]) + "\n").encode())

    def add(self, step: Step) -> None:
        variant, before, rows = step.run.variant, step.run.tally, step.rows
        rows[:, TRACED.index("shoe")] += before.shoes
        numbers = before.rounds + 1 + np.arange(len(rows))
        running = before.net + rows[:, TRACED.index("net")].cumsum()
        settings = _cells(list(map(spreadsheet_text, variant.varied.values())))
        row = f"{settings.replace('%', '%%')},{ROW}" if settings else ROW
        for start in range(0, len(rows), ROWS_AT_ONCE):
            part = slice(start, start + ROWS_AT_ONCE)
            table = np.column_stack([numbers[part], rows[part], running[part]])
            self.file.write((row * len(table) % tuple(table.ravel().tolist())).encode())


def is_trace(path: Path) -> bool:
    with path.open("rb") as file:
        return file.readline(LONGEST_HEADER).rstrip().endswith(",".join(COLUMNS).encode())


def _cells(cells: list[str]) -> str:
    line = io.StringIO()
    csv.writer(line, lineterminator="").writerow(cells)
    return line.getvalue()
