"""Cut serial output into lines, however the bytes arrive and whichever line ending they use."""

import re
from typing import NamedTuple

LONGEST_LINE = 4096  # bytes

_LINE_END = re.compile(rb"\r{0,2}\n|\r")  # Windows turns the board's CR LF into CR CR LF


class SerialLine(NamedTuple):
    data: bytes  # without its ending
    number: int  # from 1, as an editor would count
    too_long: bool = False  # then this is one of several pieces, which share a number
    ended: bool = True

    @property
    def text(self) -> str:
        return self.data.decode("utf-8", "backslashreplace")


class LineSplitter:
    """Holds half a line until the rest comes. Its memory does not grow with the input."""

    def __init__(self) -> None:
        self._rest = b""
        self._number = 1
        self._too_long = False

    def feed(self, data: bytes) -> list[SerialLine]:
        """The lines that `data` completes."""
        # NULs are dropped. A V1 sends one as it starts, and ASCII saved as UTF-16 is half NULs.
        data = self._rest + data.replace(b"\0", b"")
        # A final CR or two may be the start of a longer ending, so they wait for the next byte.
        settled = data.removesuffix(b"\r").removesuffix(b"\r")
        # In a huge line, looking for a byte first is a hundred times faster than the pattern.
        *ended, rest = _LINE_END.split(settled) if b"\n" in data or b"\r" in data else [settled]
        lines: list[SerialLine] = []
        for line in ended:
            line = self._take_pieces(line, lines)
            lines.append(SerialLine(line, self._number, self._too_long))
            self._number += 1
            self._too_long = False
        self._rest = self._take_pieces(rest, lines) + data[len(settled) :]
        return lines

    @property
    def unfinished(self) -> SerialLine:
        """The start of the next line, such as a prompt."""
        rest = self._rest
        return SerialLine(rest.rstrip(b"\r"), self._number, self._too_long, rest.endswith(b"\r"))

    def break_off(self) -> SerialLine:
        """Stop waiting for the end of the current line, and return what there is of it."""
        line, self._rest, self._too_long = self.unfinished, b"", False
        return line

    def _take_pieces(self, line: bytes, lines: list[SerialLine]) -> bytes:
        """Move the front of a line that is too long into `lines`, and return what is left."""
        while len(line) > LONGEST_LINE:
            self._too_long = True
            lines.append(SerialLine(line[:LONGEST_LINE], self._number, too_long=True))
            line = line[LONGEST_LINE:]
        return line
