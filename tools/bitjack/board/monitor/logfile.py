"""The `--log` file: the board's bytes, exactly as they came."""

import os
from pathlib import Path

from bitjack.errors import UserError
from bitjack.log.reader import CUT_MARK


class LogFile:
    def __init__(self, path: Path) -> None:
        try:
            unended = path.is_file() and _last_byte(path) not in b"\n"
            self._file = path.open("ab", buffering=0)  # so that a kill loses nothing
        except OSError as error:
            raise UserError(f"cannot write {path}: {error.strerror}; give another --log") from None
        if unended:
            self._file.write(b"\n")
        self._mid_line = False

    def feed(self, data: bytes) -> None:
        self._file.write(data)
        if text := data.rstrip(b"\0"):
            self._mid_line = not text.endswith(b"\n")

    def break_off(self) -> None:
        """Mark half a line as such, or `bank=51` would pass for the whole of `bank=510`."""
        if self._mid_line:
            self.feed(f"{CUT_MARK}\r\n".encode())

    def close(self) -> None:
        self.break_off()
        self._file.close()


def _last_byte(path: Path) -> bytes:
    with path.open("rb") as file:
        file.seek(max(file.seek(0, os.SEEK_END) - 1, 0))
        return file.read(1)
