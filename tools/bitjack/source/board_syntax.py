"""Read Python as a board does, which takes a few things that a computer refuses."""

import ast
import re
import warnings
from pathlib import Path

from bitjack.errors import UserError
from bitjack.files import read_text
from bitjack.source.loader import LARGEST_SOURCE, error_at

TAB_SIZE = 8

# Strings and comments are matched too, so that nothing inside one is taken for code.
_TOKEN = re.compile(
    r"""
      (?P<prefix>\b[bBrRuU]{1,2})?
      (?: (?P<triple>"{3}|'{3}) (?s:\\.|[^\\])*? (?P=triple)
        | (?P<quote>["']) (?s:\\.|[^\\\n])*? (?P=quote) )
    | \#.*
    | ^(?P<indent>[ \t]+)
    | (?<![\w.]) (?P<zeros>0+) (?=\d)
    """,
    re.VERBOSE | re.MULTILINE,
)


def read_source(path: Path, limit: int = LARGEST_SOURCE) -> str:
    return for_computer(read_text(path, limit))


def for_computer(source: str) -> str:
    """The same program on the same lines, spelled so that a computer reads it as a board does.

    Only a board takes indents that mix tabs with spaces, numbers like 007, and b"é".
    """
    return _TOKEN.sub(_respelled, source)


def _respelled(token: re.Match[str]) -> str:
    if token["indent"]:
        return token[0].expandtabs(TAB_SIZE)
    if token["prefix"] in ("b", "B"):
        return token[0].encode().decode("ascii", "backslashreplace")
    return "" if token["zeros"] else token[0]


def nodes_of(source: str) -> list[ast.AST]:
    """Every node of its tree. None if it cannot be parsed: the build or the board will say why."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return list(ast.walk(ast.parse(source)))
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return []


def parse(path: Path) -> ast.Module:
    try:
        with warnings.catch_warnings(action="ignore"):  # such as the one about "\d" in a string
            return ast.parse(read_source(path))
    except SyntaxError as error:
        raise error_at(path, error.lineno or 1, error.msg) from None
    except (RecursionError, MemoryError):
        raise UserError(f"{path} is nested too deeply to read: simplify it") from None
