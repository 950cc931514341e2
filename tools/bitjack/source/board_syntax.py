"""Read Python as a board does, which takes a few things that a computer refuses."""

import ast
import re
import warnings
from contextlib import suppress
from importlib.util import decode_source
from pathlib import Path

from bitjack.errors import UserError
from bitjack.files import read_bytes, read_text
from bitjack.source.loader import LARGEST_SOURCE, error_at

TAB_SIZE = 8
MOST_REPAIRS = 200  # each takes another parse

_INDENT = re.compile(r"^[ \t]+", re.MULTILINE)
_ZEROS = re.compile(r"0+(?=\d)")
_TEXT = re.compile(r"""(\w*)("{3}|'{3}|["'])(?:\\.|.)*?\2|#.*""")


def read_source(path: Path, limit: int = LARGEST_SOURCE) -> str:
    return for_computer(read_as_written(path, limit))


def read_as_written(path: Path, limit: int = LARGEST_SOURCE) -> str:
    return _in_declared_coding(read_bytes(path, limit)) or read_text(path, limit)


def _in_declared_coding(data: bytes) -> str | None:
    """A `coding:` line counts unless the file is UTF-8, as most editors make it on saving."""
    try:
        data.decode()
    except UnicodeDecodeError:
        with suppress(SyntaxError, LookupError, ValueError):
            return decode_source(data)
    return None


def for_computer(source: str) -> str:
    """The same program on the same lines, spelled so that a computer reads it as a board does."""
    for _ in range(MOST_REPAIRS):
        try:
            _parse(source)
            break
        except SyntaxError as error:
            if source == (source := _repaired(source, error)):
                break
        except (RecursionError, MemoryError):
            break
    return source


def parse(path: Path) -> ast.Module:
    try:
        return _parse(read_source(path))
    except SyntaxError as error:
        raise error_at(path, error.lineno or 1, error.msg) from None
    except (RecursionError, MemoryError):
        raise UserError(f"{path} is nested too deeply to read: simplify it") from None


def _parse(source: str) -> ast.Module:
    with warnings.catch_warnings(action="ignore"):
        return ast.parse(source)


def _repaired(source: str, error: SyntaxError) -> str:
    if isinstance(error, TabError):
        return _without_tabs(source)
    lines = source.split("\n")
    number = min(error.lineno or 1, len(lines)) - 1
    line = lines[number]
    if error.msg.startswith("leading zeros"):
        start = len(line.encode()[: (error.offset or 1) - 1].decode(errors="ignore"))
        zeros = _ZEROS.match(line, start)
        line = line[:start] + line[zeros.end() :] if zeros else line
    elif error.msg.startswith("bytes can only contain ASCII"):
        line = _TEXT.sub(_escaped, line)
    return "\n".join([*lines[:number], line, *lines[number + 1 :]])


def _escaped(text: re.Match[str]) -> str:
    is_bytes = text[1] in ("b", "B")
    return text[0].encode().decode("ascii", "backslashreplace") if is_bytes else text[0]


def _without_tabs(source: str) -> str:
    spaced = for_computer(_INDENT.sub(lambda indent: indent[0].expandtabs(TAB_SIZE), source))
    try:
        strings = [node for node in ast.walk(_parse(spaced)) if isinstance(node, ast.Constant)]
    except (SyntaxError, RecursionError, MemoryError):
        return spaced
    lines, written = spaced.split("\n"), source.split("\n")
    for string in strings:  # a tab inside a string is no indent
        inside = slice(string.lineno, string.end_lineno)
        lines[inside] = written[inside]
    return "\n".join(lines)
