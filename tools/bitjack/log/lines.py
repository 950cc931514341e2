"""Cut a stream of bytes into lines, however it was saved and wherever it breaks off."""

import re

LONGEST_LINE = 1000  # bytes; the game's longest is under 200
CUT_MARK = "<bitjack:Cut>"  # ends a line of which the monitor received only the start

_LINE_END = re.compile(rb"\r{0,2}\n|\r")  # Windows turns the board's CR LF into CR CR LF


class LineSplitter:
    """Holds half a line until the rest comes. Its memory does not grow with the input.

    A line longer than LONGEST_LINE comes out cut to one byte more than that.
    """

    def __init__(self) -> None:
        self._line = b""
        self._returns = b""  # held back, because a line feed may be on its way

    def feed(self, data: bytes) -> list[bytes]:
        """The lines that `data` completes, without their endings."""
        # The log is ASCII, so with its NULs gone, UTF-16 of either byte order reads like UTF-8.
        data = self._returns + data.replace(b"\0", b"")
        held = 2 if data.endswith(b"\r\r") else 1 if data.endswith(b"\r") else 0
        data, self._returns = data[: len(data) - held], data[len(data) - held :]
        data = self._line + data
        # Looking for a byte is a hundred times faster than the pattern, which tells on a huge line.
        pieces = _LINE_END.split(data) if b"\n" in data or b"\r" in data else [data]
        *lines, self._line = (piece[: LONGEST_LINE + 1] for piece in pieces)
        return lines

    def finish(self) -> tuple[bytes, bool]:
        """Take what is left when the stream stops, and whether it is a whole line."""
        rest = self._line, bool(self._returns)
        self._line = self._returns = b""
        return rest
