"""One line of the serial log: a word, then `key=value` pairs. docs/serial-log.md lists them."""

import re
from typing import NamedTuple

_EVENT = re.compile(r"[a-z][a-z_]*( +[a-z][a-z0-9_]*=\S*)+")


class Event(NamedTuple):
    word: str
    values: dict[str, str]


def parse_line(line: str) -> Event | None:
    """The event on a line, or None for anything else, such as a traceback."""
    line = line.strip(" \t\r\n\0")  # a V1 sends a NUL when it starts
    if not _EVENT.fullmatch(line):
        return None
    word, *pairs = line.split()
    return Event(word, dict(pair.split("=", 1) for pair in pairs))
