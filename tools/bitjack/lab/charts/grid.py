"""Finds the table in a chart file: its delimiter, the dealer's columns and each row's label."""

import csv
import io
import re
import unicodedata
from collections import Counter
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from bitjack.errors import UserError
from bitjack.lab.charts.chart import ACE, UP_CARDS, value_name
from bitjack.lab.charts.words import (
    count_moves,
    dealer_card,
    hands,
    key_entries,
    moves,
    section_kind,
)

MOST_LINES = 2000  # a line for each cell makes about 500
LONGEST_FIELD = 200
HEADER = ["hand", "value", *map(value_name, UP_CARDS)]
WITH_PICTURES = (*range(2, 11), 10, 10, 10, ACE)
MOVE_HEADINGS = ("action", "move", "decision", "play")
DEALER_SPAN = re.compile(r"\d ?(-|\u2013|to) ?(\d|10|t|a|ace|11)")
RULED_LINE = re.compile(r"[-=+:| ]*")  # such as the one under a Markdown header; or an empty line
START_AGAIN = "start from a copy made by bitjack lab chart --csv chart.csv"


class Line:
    def __init__(self, number: int, written: list[str]) -> None:
        self.number = number
        self.written = written
        self.fields = [text.lower() for text in written]


class Cell(NamedTuple):
    up: int
    written: str
    line: int

    @property
    def text(self) -> str:
        return self.written.lower()


class WrittenRow(NamedTuple):
    line: int
    label: str
    section: str  # the kind of hand that a heading, or a column of kinds, has announced
    cells: list[Cell]


@dataclass
class Grid:
    rows: list[WrittenRow] = field(default_factory=list)
    key: dict[str, str] = field(default_factory=dict)  # the file's own codes for moves
    notes: list[int] = field(default_factory=list)  # lines that are no part of the table
    columns: str = ""  # in words
    own: bool = False  # whether the header is the one that the lab writes


class Header(NamedTuple):
    ups: dict[int, int]  # each column's dealer's card, by its place
    labels: list[int]  # the places of a row's label; none if the cells are counted from the right


def find_grid(text: str) -> Grid:
    if text.count("\n") > MOST_LINES:
        raise UserError(f"a chart has at most {MOST_LINES:,} lines: is it the right file?")
    if re.match(r'\s*(\{\s*"|\[\s*[\[{"])', text):
        raise UserError(f"this is JSON, and the lab reads only tables: {START_AGAIN}")
    delimiters = [one for one in ",;\t| " if one in text] or [","]
    by_delimiter = {delimiter: _lines(text, delimiter) for delimiter in delimiters}
    for lines in by_delimiter.values():
        if grid := _cell_by_cell(lines):
            return grid
    delimiter = max(by_delimiter, key=lambda one: sum(map(_is_whole_row, by_delimiter[one])))
    return _row_by_row(by_delimiter[delimiter], spaced=delimiter == " ")


def _lines(text: str, delimiter: str) -> list[Line]:
    if delimiter == " ":
        text = re.sub(r"[^\S\n]+", " ", text)
    if text.count('"') % 2:  # a quotation that never ends would swallow the table
        lines = text.split("\n")
        text = "\n".join(one.replace('"', "") if one.count('"') % 2 else one for one in lines)
    reader = csv.reader(io.StringIO(text, newline=None), delimiter=delimiter, skipinitialspace=True)
    records = []
    try:
        for fields in reader:
            written = [_tidy(one[:LONGEST_FIELD]) for one in fields[:LONGEST_FIELD]]
            if not RULED_LINE.fullmatch("".join(written)):
                records += _apart_from_key(Line(reader.line_num, written))
    except csv.Error as error:
        raise UserError(f"line {reader.line_num}: this is not CSV ({error})") from None
    return records


def _apart_from_key(line: Line) -> list[Line]:
    """A key such as `H = hit` in a column beside the table becomes a line of its own."""
    for at, text in enumerate(line.fields):
        if at > len(UP_CARDS) and re.search("[=:]", text):
            start = at - text.startswith(("=", ":"))  # the code may have a field to itself
            row = Line(line.number, line.written[:start])
            key = Line(line.number, line.written[start:])
            is_beside = key_entries(key.fields) and not key_entries(row.fields)
            return [row, key] if is_beside and _is_whole_row(row) else [line]
    return [line]


@lru_cache(1000)
def _tidy(text: str) -> str:
    """Without padding, and with a number that was saved as 12.0 made whole again."""
    text = unicodedata.normalize("NFKC", text)
    return re.sub(r"(?<=\d)[.,]0+$", "", " ".join(text.split()).strip("'*\u200b\ufeff "))


def _count_cells(line: Line) -> int:
    """How many fields could be a move, or a dealer's card."""
    return sum(bool(moves(text) or dealer_card(text) or len(text) == 1) for text in line.fields)


def _is_whole_row(line: Line) -> bool:
    return _count_cells(line) >= len(UP_CARDS) and not _is_prose(line)


def _in_table(line: Line) -> bool:
    """Whether a line looks like a row of moves, or like the header."""
    return _count_cells(line) > 4 and not _is_legend(line) and not _is_prose(line)


def _is_prose(line: Line) -> bool:
    """It has several words that no table needs, and neither a row's moves nor a header's cards."""
    words = re.findall("[a-z]{2,}", " ".join(line.fields))
    strange = [
        word for word in words if not (moves(word) or dealer_card(word) or section_kind(word))
    ]
    cards = list(map(dealer_card, line.fields))
    is_header = any(len(set(cards[at : at + 8]) - {None}) == 8 for at in range(len(cards)))
    return len(strange) > 1 and not is_header and count_moves(line.fields) < 8


def _is_legend(line: Line) -> bool:
    """Such as `H hit  S stand  D double`, which would pass for a row of moves."""
    words = " ".join(line.fields).split()
    letters, names = words[::2], words[1::2]
    return len(set(letters)) == len(names) > 1 and all(
        len(letter) == 1 < len(name) and moves(letter) == moves(name) != ""
        for letter, name in zip(letters, names, strict=False)
    )


def _is_header(line: Line) -> bool:
    cards = {dealer_card(text) for text in line.fields} - {None}
    return len(cards) >= 7 and not _is_prose(line)


def _row_by_row(lines: list[Line], spaced: bool) -> Grid:
    grid, section = Grid(), ""
    first = next(filter(_is_header, lines), None)
    if first:
        header = _header(first, lines, spaced)
        grid.columns = "against " + " ".join(first.written[place] for place in header.ups)
        grid.own = first.written[:2] == HEADER[:2]
    else:
        header = _missing_header(lines)
        names = " ".join(map(value_name, header.ups.values()))
        grid.columns = f"with no header, against {names} (judging by hard 13 to 16)"
    for line in lines:
        kinds = [kind for kind in map(section_kind, line.fields) if kind]
        filled = [text for text in line.fields if text]
        if _is_header(line):
            header = _header(line, lines, spaced)
            section = kinds[0] if kinds else section
        elif heading := section_kind(" ".join(filled)):
            section = heading
        elif entries := key_entries(line.fields):
            grid.key |= entries
        elif _in_table(line) or _is_short_row(line, header, section):
            label, kind, cells = _row(line, header)
            section = kind or section
            grid.rows.append(WrittenRow(line.number, label, section, cells))
        elif re.search(r"\w", "".join(filled)):
            grid.notes.append(line.number)
    return grid


def _is_short_row(line: Line, header: Header, section: str) -> bool:
    """A hand with too few moves is a fault, where any other short line is a note."""
    label, kind = _label(line.fields, header.labels or [0])
    return bool(hands(label, kind or section)) and not _is_prose(line)


def _header(line: Line, lines: list[Line], spaced: bool) -> Header:
    ups = {place: up for place, text in enumerate(line.fields) if (up := dealer_card(text))}
    names = [line.fields[place] for place in ups]
    for up in UP_CARDS:
        spelled = [name for name in names if dealer_card(name) == up]
        if not spelled or len(set(spelled)) < len(spelled):
            raise UserError(
                f"line {line.number}: the header needs one column {value_name(up)}, "
                f"and has {len(spelled)}"
            )
    if "hand" in line.fields and "value" in line.fields and not spaced:
        return Header(ups, [line.fields.index("hand"), line.fields.index("value")])
    left = list(range(min(ups)))
    named = [place for place, text in enumerate(line.fields) if text and place not in ups]
    # Some headers have no cell above the labels, so that every card is one place too far left.
    under_first = [one.fields[min(ups)] for one in lines if len(one.fields) > max(ups)]
    no_corner = 2 * sum(bool(hands(text)) for text in under_first) > len(under_first) > 0
    all_digits = all(text.isdecimal() and int(text) < 10 for text in under_first[1:])  # moves
    from_the_right = spaced or (no_corner and not all_digits)
    return Header(ups, [] if from_the_right else left or named)


def _missing_header(lines: list[Line]) -> Header:
    """Players stand on hard 13 to 16 against 2 to 6, which shows whether the ace comes first."""
    key = {code: cell.lower() for line in lines for code, cell in key_entries(line.fields).items()}
    rows = [_filled(line).fields for line in lines if _in_table(line)]
    rows = [[first, *(key.get(text, text) for text in rest)] for first, *rest in rows]
    widths = Counter(map(count_moves, rows))
    width = widths.most_common(1)[0][0] if widths else 0
    if any(len(row) == width for row in rows) and width in (len(UP_CARDS), len(WITH_PICTURES)):
        raise UserError("the rows have no names: begin each with its hand, such as 16, A7 or 88")
    stiff = [
        row[-width:]
        for row in rows
        if {("hard", total) for total in range(13, 17)} & set(hands(" ".join(row[:-width])))
    ]
    stands = [sum(moves(text) == "S" for text in column) for column in zip(*stiff, strict=True)]
    for usual in (UP_CARDS, WITH_PICTURES):
        for order in (usual, (ACE, *usual[:-1])):
            against = dict(zip(order, stands, strict=False))
            if len(order) == len(stands) and min(against[up] for up in range(2, 7)) > max(
                against[up] for up in (7, 8, 9, ACE)
            ):
                return Header(dict(enumerate(order)), [])
    if sum(len(row) > len(UP_CARDS) and all(map(str.isdigit, row[1:])) for row in rows) > 4:
        raise UserError(
            "the moves are numbers: say what they mean in a line such as "
            "0 = stand, 1 = hit, 2 = double, 3 = split"
        )
    for line in lines:
        spans = [text for text in line.fields[1:] if DEALER_SPAN.fullmatch(text)]
        if spans:
            raise UserError(
                f"line {line.number}: give each dealer's card in {spans[0]} a column of its own"
            )
    raise UserError(
        f"there is no header row with the dealer's cards, such as hand,{','.join(HEADER[2:])}: "
        f"add one, or {START_AGAIN}"
    )


def _filled(line: Line) -> Line:
    """Without the empty fields at either end."""
    places = [place for place, text in enumerate(line.fields) if text]
    return Line(line.number, line.written[places[0] : places[-1] + 1])


def _label(fields: list[str], places: list[int]) -> tuple[str, str]:
    """A row's label, and the kind of hand if that has a column of its own."""
    parts = [fields[place] for place in places if place < len(fields)]
    kind = next(filter(None, map(section_kind, parts)), "")
    names = [part for part in parts if part not in ("", "na") and not section_kind(part)]
    if len(places) > 1 and len(names) > 1 and not names[0].isdigit():
        return " ".join(names), kind
    return (names[-1] if names else ""), kind  # any name before it is the row's number


def _row(line: Line, header: Header) -> tuple[str, str, list[Cell]]:
    width = len(header.ups)
    if header.labels:
        line = _join_label(line, header)
        label, kind = _label(line.fields, header.labels)
        places = list(header.ups)
        beside = [place for place in (min(places) - 1, max(places) + 1) if place >= 0]
        spare = [
            line.fields[at] for at in beside if at < len(line.fields) and at not in header.labels
        ]
        fits = not any(map(moves, spare))
    else:
        line = _filled(line)
        start = len(line.fields) - width
        label, kind = " ".join(line.fields[:start]), ""
        places = list(range(start, start + width))
        fits = start == 1 or start > 1 and not moves(line.fields[start - 1])
    if not fits:
        count = count_moves(line.fields)
        raise UserError(
            f"line {line.number} has {count} moves for {width} dealer's cards: "
            "give it the hand's name, and then one move for each"
        )
    written = line.written + [""] * (max(places) + 1)  # a short row's last cells are empty
    ups = zip(places, header.ups.values(), strict=True)
    return label, kind, [Cell(up, written[at], line.number) for at, up in ups]


def _join_label(line: Line, header: Header) -> Line:
    """A label such as A,7 that was saved without quotes has become two fields."""
    at = min(header.ups)
    if at - 1 not in header.labels or not any(line.fields[max(header.ups) + 1 :]):
        return line
    label = ",".join(line.written[at - 1 : at + 1])
    if moves(line.fields[at]) or not hands(label.lower()):
        return line
    return Line(line.number, [*line.written[: at - 1], label, *line.written[at + 1 :]])


def _cell_by_cell(lines: list[Line]) -> Grid | None:
    """A program's chart, with a line for each cell: the hand, the dealer's card, and the move."""
    header = next(filter(_cell_columns, lines), None)
    if not header or not (columns := _cell_columns(header)):
        return None
    dealer, move = columns
    below = [line for line in lines if line.number > header.number and len(line.fields) > move]
    sized = [line for line in below if len(line.fields) == len(header.fields)]
    if 2 * sum(bool(dealer_card(line.fields[dealer])) for line in sized) <= len(below):
        return None  # the header was only a sentence about the dealer and the moves
    rows: dict[tuple[str, str], WrittenRow] = {}
    notes = {line.number for line in lines} - {header.number}
    for line in below:
        number, written = line.number, line.written
        label, kind = _label(line.fields, list(range(dealer)))
        if up := dealer_card(line.fields[dealer]):
            row = rows.setdefault((label, kind), WrittenRow(number, label, kind, []))
            row.cells.append(Cell(up, written[move], number))
            notes.discard(number)
        elif hands(label, kind) and moves(line.fields[move]):
            raise UserError(f"line {number}: {written[dealer][:20]!r} is not a dealer's card")
    return Grid(list(rows.values()), notes=sorted(notes), columns="with a line for each cell")


def _cell_columns(line: Line) -> tuple[int, int] | None:
    """The places of the dealer's card and the move, in a header such as `hand,dealer,move`."""
    names = list(enumerate(line.fields))
    dealers = [place for place, name in names if name.startswith(("dealer", "up"))]
    actions = [place for place, name in names if name.endswith(MOVE_HEADINGS)]
    is_header = len(dealers) == len(actions) == 1 and 0 < dealers[0] < actions[0]
    return (dealers[0], actions[0]) if is_header else None
