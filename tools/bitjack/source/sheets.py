"""Read the pictures that firmware/art/ draws as text.

A sheet holds blocks. A block is a line of names after `=`, then the pictures' rows side by side.
The names may end with the size that each picture must have, such as `(9 by 9)`.
"""

import re
from collections import Counter
from difflib import get_close_matches
from pathlib import Path

from bitjack.errors import UserError
from bitjack.files import read_text
from bitjack.source.loader import LARGEST_SOURCE, error_at

Picture = list[list[int]]  # rows of brightness, 0 to 9
Line = tuple[int, list[str]]  # its number in the file, and its words

LEVELS = {".": 0, "#": 9} | {str(level): level for level in range(10)}
ANY_WIDTH, ANY_HEIGHT = range(1, 129), range(1, 65)
SIZE = re.compile(r"\( ?([0-9]{1,3}) by ([0-9]{1,2}) ?\)$")


class Sheet:
    def __init__(self, path: Path, widths: range = ANY_WIDTH, heights: range = ANY_HEIGHT) -> None:
        self.path, self.widths, self.heights = path, widths, heights
        self.pictures: dict[str, Picture] = {}
        self.lines: dict[str, int] = {}  # where each picture is named
        for heading, *rows in self._blocks():
            self._read_block(heading, rows)

    def _blocks(self) -> list[list[Line]]:
        blocks: list[list[Line]] = []
        for number, line in enumerate(read_text(self.path, LARGEST_SOURCE).split("\n"), 1):
            line = line.strip()
            if line.startswith("="):
                blocks.append([(number, line[1:].split())])
            elif line and not line.startswith("--"):
                if not blocks:
                    raise self.error(number, "start a line of names with =, or a comment with --")
                blocks[-1].append((number, line.split()))
        return blocks

    def _read_block(self, heading: Line, rows: list[Line]) -> None:
        start = heading[0]
        names, widths, heights = self._names_and_size(*heading)
        for number, words in rows:
            if wrong := [sign for sign in "".join(words) if sign not in LEVELS]:
                raise self.error(number, f"{wrong[0]!r} is not a pixel: use . or # or a digit")
            if len(words) != len(names):
                counts = f"{len(words)} pictures, but line {start} names {len(names)}"
                raise self.error(number, f"this row has {counts}: check the spaces")
        if len(rows) not in heights:
            raise self.error(start, f"this block has {len(rows)} rows: draw {_span(heights)}")
        for place, name in enumerate(names):
            if name in self.lines:
                raise self.error(start, f"{name!r} is on line {self.lines[name]} too: rename one")
            self._check_widths(name, [(line, len(words[place])) for line, words in rows], widths)
            self.lines[name] = start
            self.pictures[name] = [[LEVELS[sign] for sign in words[place]] for _, words in rows]

    def _names_and_size(self, line: int, words: list[str]) -> tuple[list[str], range, range]:
        text = " ".join(words)
        size = SIZE.search(text)
        if size and int(size[1]) in self.widths and int(size[2]) in self.heights:
            return text[: size.start()].split(), _only(int(size[1])), _only(int(size[2]))
        if re.search(r"\(\w|\w\)", text):  # a bracket alone is a letter of the font
            largest = f"({self.widths[-1]} by {self.heights[-1]})"
            raise self.error(line, f"end the names with a size such as {largest}, or with none")
        return words, self.widths, self.heights

    def _check_widths(self, name: str, rows: list[tuple[int, int]], widths: range) -> None:
        usual = Counter(width for _, width in rows).most_common(1)[0][0]
        allowed = _only(usual) if usual in widths else widths
        for number, width in rows:
            if width not in allowed:
                problem = f"this row of {name!r} has {width} pixels: draw {_span(allowed)}"
                raise self.error(number, problem)

    def require(self, names: list[str]) -> None:
        """If one is missing, point to the name that is most likely to be a slip for it."""
        for name in names:
            if name not in self.pictures:
                spare = [other for other in self.pictures if other not in names]
                if near := get_close_matches(name, spare, 1, cutoff=0):
                    problem = f"there is no picture {name!r}: draw it, or rename {near[0]!r}"
                    raise self.error(self.lines[near[0]], problem)
                last = max(self.lines.values(), default=1)
                raise self.error(last, f"there is no picture {name!r}: draw it")

    def error(self, line: int, problem: str) -> UserError:
        return error_at(self.path, line, problem)


def _only(size: int) -> range:
    return range(size, size + 1)


def _span(sizes: range) -> str:
    return f"{sizes[0]} to {sizes[-1]}" if sizes[1:] else str(sizes[0])
