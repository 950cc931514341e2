"""Charts as CSV files, written cleanly and read however a spreadsheet has saved them."""

import csv
import io
import re
from collections.abc import Iterator
from pathlib import Path

from bitjack.errors import UserError
from bitjack.files import read_text
from bitjack.lab.chart import (
    ACE,
    MOVE_NAMES,
    OPTIONAL_ROWS,
    ROWS,
    UP_CARDS,
    Chart,
    Row,
    row_name,
    value_name,
)

Line = tuple[int, list[str]]  # its number in the file, and its fields

HEADER = ["hand", "value", *map(value_name, UP_CARDS)]
LARGEST_FILE = 1_000_000  # bytes; a chart is about 1,000
CARD_WORDS = {"a": ACE, "ace": ACE, "1": ACE, "11": ACE, "t": 10} | {
    str(n): n for n in range(2, 11)
}
MOVE_WORDS = {name: letter for letter, name in MOVE_NAMES.items()}


def to_csv(chart: Chart) -> str:
    lines = [[kind, value_name(value), *cells] for (kind, value), cells in chart.printed_rows()]
    return "".join(",".join(line) + "\n" for line in [HEADER, *lines])


def read_chart(path: Path) -> Chart:
    if path.suffix.lower() in (".xlsx", ".xls", ".ods", ".numbers"):
        raise UserError(f"{path} is a workbook: in your spreadsheet, save it as CSV")
    text = read_text(path, LARGEST_FILE)
    try:
        return from_csv(text)
    except UserError as error:
        raise UserError(f"{path}: {error}") from None


def from_csv(text: str) -> Chart:
    columns, lines = _find_table(text)
    cells = {(row, up): "H" for row in OPTIONAL_ROWS for up in UP_CARDS}
    found: dict[Row, int] = {}
    for number, fields in lines:
        kind, value, *moves = (fields[place] if place < len(fields) else "" for place in columns)
        if not any(moves) and kind not in ("hard", "soft", "pair") or not (value or any(moves)):
            continue  # an empty row, a heading or a note
        if (kind, value) == ("hand", "value"):
            continue  # the header again, above another section
        try:
            row = _row(kind, value)
            if row in found:
                raise UserError(f"{row_name(row)} is on line {found[row]} too: keep one of them")
            for up, cell in zip(UP_CARDS, moves, strict=True):
                cells[row, up] = _cell(cell, row, up)
        except UserError as error:
            raise UserError(f"line {number}: {error}") from None
        found[row] = number
    _check_complete(found)
    return Chart(cells)


def _lines(text: str, delimiter: str) -> Iterator[Line]:
    reader = csv.reader(io.StringIO(text, newline=None), delimiter=delimiter, skipinitialspace=True)
    try:
        for fields in reader:
            yield reader.line_num, [_tidy(field) for field in fields]
    except csv.Error as error:
        raise UserError(f"line {reader.line_num}: this is not CSV ({error})") from None


def _tidy(field: str) -> str:
    """Lower case, without padding, and with a number that was saved as 12.0 made whole again."""
    return re.sub(r"(?<=\d)[.,]0+$", "", field.strip(" \t\n\xa0'").lower())


def _find_table(text: str) -> tuple[list[int], Iterator[Line]]:
    """The place of each of HEADER's columns, and the lines below the header."""
    for delimiter in ",;\t|":
        lines = _lines(text, delimiter)
        for number, fields in lines:
            if "hand" in fields and "value" in fields:
                return _columns(number, fields), lines
    raise UserError(
        f"there is no header row {','.join(HEADER)}: "
        "start from a copy made by bitjack lab chart --csv chart.csv"
    )


def _columns(number: int, fields: list[str]) -> list[int]:
    names = [value_name(CARD_WORDS[field]) if field in CARD_WORDS else field for field in fields]
    for name in HEADER:
        if names.count(name) != 1:
            raise UserError(
                f"line {number}: the header needs one column {name}, and has {names.count(name)}"
            )
    return [names.index(name) for name in HEADER]


def _row(kind: str, value: str) -> Row:
    for row in ROWS:
        if row[0] == kind and (
            CARD_WORDS.get(value) == row[1] if kind == "pair" else value == str(row[1])
        ):
            return row
    raise UserError(
        f"there is no hand {f'{kind} {value}'.strip()[:30]!r}: "
        "the rows are hard 5 to 21, soft 13 to 21, and pair 2 to 10 and A"
    )


def _cell(text: str, row: Row, up: int) -> str:
    where = f"{row_name(row)} against {value_name(up)}"
    cell = MOVE_WORDS.get(text) or re.sub(r"[ /]", "", text).upper()
    if not cell:
        raise UserError(f"there is no move for {where}: write H, S, D, P or R")
    # Nothing can follow H or S. That also stops "SP", some charts' split, from passing as a stand.
    if not re.fullmatch("[DRP]*[HS]?", cell) or len(set(cell)) < len(cell):
        raise UserError(
            f"unknown move {cell[:20]!r} for {where}: write H (hit), S (stand), D (double), "
            "P (split) or R (surrender), or a choice such as DS"
        )
    if "P" in cell and row[0] != "pair":
        raise UserError(f"{where} cannot be split: P belongs in the pair rows")
    return cell if set(cell) & set("HSP") else cell + "H"


def _check_complete(found: dict[Row, int]) -> None:
    place = "below the header"
    for row in ROWS:
        if row in found:
            place = f"after line {found[row]}"
        elif row not in OPTIONAL_ROWS:
            raise UserError(f"the row for {row_name(row)} is missing: add it {place}")
