"""Notices from its serial output that a program has crashed."""

import re
from collections.abc import Container
from typing import NamedTuple

TRACEBACK = "Traceback (most recent call last):"

_TIMESTAMP = r"(?:[^a-zA-Z]|(?<=\d)[TZ]|[AP]M)*"  # which a terminal program may have added
_ON_PURPOSE = re.compile(f"{_TIMESTAMP}(KeyboardInterrupt|SystemExit)")
_NO_MEMORY = re.compile(f"{_TIMESTAMP}(MemoryError(:.*|$))")  # with no room left for a traceback
_FRAME = re.compile(r'  File "(.*?)", line (\d{1,9})')


def starts_traceback(line: str) -> bool:
    return TRACEBACK in line  # it may follow half a line of the program's own


class Crash(NamedTuple):
    text: str  # such as "NameError: name 'x' isn't defined"
    file: str = ""  # the innermost frame in the user's own files, if the board could say
    line: int = 0
    inside: str = ""  # the file and line of ours that this called, if the error arose there

    def __str__(self) -> str:
        called = f", which calls {self.inside}" if self.inside else ""
        return f"{self.text} ({self.file}, line {self.line}{called})" if self.file else self.text


class CrashWatch:
    def __init__(self, own_files: Container[str] = ()) -> None:
        self._own_files = own_files
        self.crash: Crash | None = None  # the latest
        self.recovered = False
        self._so_far: Crash | None = None  # while a traceback is being read

    @property
    def in_traceback(self) -> bool:
        """A traceback is its heading, its indented frames, and one line more: the error."""
        return self._so_far is not None

    def read(self, line: str) -> Crash | None:
        """Return the crash that this line completes, if it does."""
        found, text = None, line.strip()[:200]
        if starts_traceback(line):
            self._so_far = Crash("")
        elif self._so_far is None:
            found = Crash(error[1]) if (error := _NO_MEMORY.match(text)) else None
        elif frame := _FRAME.search(line):
            file = "main.py" if frame[1] == "__main__" else frame[1]  # a V1's name for it
            if file not in self._own_files and self._so_far.file in self._own_files:
                self._so_far = self._so_far._replace(inside=f"{file}, line {frame[2]}")
            else:
                self._so_far = Crash("", file, int(frame[2]))
        elif not line.startswith(" "):
            if not _ON_PURPOSE.match(line) and self._so_far.file != "<stdin>":
                found = self._so_far._replace(text=text)
            self._so_far = None
        if found:
            self.crash, self.recovered = found, False
        return found
