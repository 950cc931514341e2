"""A chart in an Excel workbook, as the text that its sheet would make as CSV."""

import csv
import io
import warnings
from typing import Any
from zipfile import ZipFile

from bitjack.errors import UserError
from bitjack.lab.charts.grid import LONGEST_FIELD, MOST_LINES
from bitjack.lab.charts.words import count_moves, key_entries, moves, section_kind

LARGEST_UNZIPPED = 10_000_000  # bytes


def workbook_text(data: bytes) -> str:
    """Sheets named such as Hard, Soft and Pairs are joined. Of others, only a key is read."""
    import openpyxl  # slow to load

    try:
        size = sum(part.file_size for part in ZipFile(io.BytesIO(data)).infolist())
        if size <= LARGEST_UNZIPPED:
            with warnings.catch_warnings(action="ignore"):  # about styles, which do not matter
                book = openpyxl.load_workbook(io.BytesIO(data), data_only=True)
    except Exception:  # openpyxl has no error of its own for a damaged file
        raise UserError("this workbook is damaged or locked: save it again, or as CSV") from None
    if size > LARGEST_UNZIPPED:
        raise UserError(f"it holds over {LARGEST_UNZIPPED:,} bytes: is it the right file?")
    sheets = {sheet.title: _rows(sheet) for sheet in book.worksheets}
    charts = [
        title
        for title, rows in sheets.items()
        if section_kind(title.lower()) or any(count_moves(row) > 4 for row in rows)
    ]
    if len(charts) > 1 and not all(section_kind(title.lower()) for title in charts):
        raise UserError(f"the sheets {charts[0]} and {charts[1]} each hold a chart: keep one")
    text = io.StringIO()
    for title in charts or list(sheets)[:1]:  # the reader then says what the first sheet lacks
        heading = [[title]] if len(charts) > 1 else []
        csv.writer(text).writerows(heading + sheets.pop(title))
    others = (row for rows in sheets.values() for row in rows)
    csv.writer(text).writerows(row for row in others if key_entries(list(map(str.lower, row))))
    return text.getvalue()


def _rows(sheet: Any) -> list[list[str]]:
    height, width = min(sheet.max_row, MOST_LINES), min(sheet.max_column, LONGEST_FIELD)
    values = sheet.iter_rows(max_row=height, max_col=width, values_only=True)
    rows = [["" if value is None else str(value) for value in row] for row in values]
    for merged in sheet.merged_cells.ranges:  # only the first cell holds the move for them all
        cells = [(y - 1, x - 1) for y, x in merged.cells if y <= height and x <= width]
        if cells and moves((first := rows[cells[0][0]][cells[0][1]]).lower()):
            for y, x in cells:
                rows[y][x] = first
    return rows
