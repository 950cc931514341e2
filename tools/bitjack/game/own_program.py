"""Find the modules that belong to a user's own game."""

import ast
from collections.abc import Iterator, Mapping
from pathlib import Path

from bitjack.errors import UserError
from bitjack.files import read_text

LARGEST_SOURCE = 200_000  # bytes in one file: ten times what a board can store


def own_modules(entry: Path, provided: Mapping[str, Path]) -> dict[str, Path]:
    """The files beside `entry` that it imports, directly or through each other."""
    found: dict[str, Path] = {}
    waiting = [entry]
    while waiting:
        for name in imported_by(waiting.pop()):
            path = entry.parent / f"{name}.py"
            if name in found or not path.is_file() or path.samefile(entry):
                continue
            if name not in provided:
                found[name] = path
                waiting.append(path)
            elif not path.samefile(provided[name]):
                raise UserError(f"{path} has the name of one of bitjack's modules: rename it")
    return found


def imported_by(path: Path) -> Iterator[str]:
    try:
        tree = ast.parse(read_text(path, LARGEST_SOURCE))
    except SyntaxError as error:
        raise UserError(f"{path}, line {error.lineno}: {error.msg}") from None
    except (RecursionError, MemoryError):
        raise UserError(f"{path} is nested too deeply to read: simplify it") from None
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module:
            yield node.module
