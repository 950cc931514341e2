"""Notices from its serial output that a program has crashed or ended."""

import re
from collections.abc import Container

TRACEBACK = "Traceback (most recent call last):"
PROMPT = ">>> "
NO_MEMORY = "MemoryError"  # a board may have no room left to make a traceback
ON_PURPOSE = ("KeyboardInterrupt", "SystemExit")

_PLACE = re.compile(r' +File "(.*?)", line (\d+)')


def starts_traceback(line: str) -> bool:
    return TRACEBACK in line  # it may follow half a line of the program's own


class CrashWatch:
    def __init__(self, own_files: Container[str] = ()) -> None:
        """A crash inside the kit also names the last line of `own_files` that led there."""
        self._own_files = own_files
        self._own_place = ""
        self.crash = ""  # the latest, such as "NameError: ... (main.py, line 3)"
        self.recovered = False
        self._place: str | None = None  # None outside a traceback

    @property
    def in_traceback(self) -> bool:
        """A traceback is its heading, its indented frames, and one line more: the error."""
        return self._place is not None

    def read(self, line: str) -> None:
        if starts_traceback(line):
            self._place = self._own_place = ""
        elif self._place is None:
            if line.strip().partition(":")[0] == NO_MEMORY:
                self.crash, self.recovered = line.strip()[:200], False
        elif place := _PLACE.match(line):
            file = "main.py" if place[1] == "__main__" else place[1]  # a V1's name for it
            here = f"{file}, line {place[2]}"
            if file in self._own_files:
                self._own_place = here
            elif self._own_place:
                here = f"{self._own_place}, which calls {here}"
            self._place = f" ({here})"
        elif not line.startswith(" "):
            if not line.startswith(ON_PURPOSE) and "<stdin>" not in self._place:
                self.crash = line.strip()[:200] + self._place
                self.recovered = False
            self._place = None
