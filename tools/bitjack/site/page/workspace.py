"""The editor's files, as files on Pyodide's disk, which lasts only as long as its worker."""

from collections.abc import Mapping
from pathlib import Path
from typing import TypedDict

from bitjack.errors import SourceError, UserError
from bitjack.source.loader import FIRMWARE
from host_sim.tracebacks import Crash

_originals: dict[Path, bytes | None] = {}


class Problem(TypedDict):
    message: str
    file: str  # as the editor knows it; empty if the problem has no place
    line: int


def write(files: Mapping[str, str]) -> None:
    """Undo the last edits, and make these. A user's own program goes in the current folder."""
    while _originals:
        path, original = _originals.popitem()
        if original is None:
            path.unlink()
        else:
            path.write_bytes(original)
    for name, text in files.items():
        is_edit = name.startswith("firmware/")
        path = FIRMWARE / name.removeprefix("firmware/") if is_edit else Path(name)
        path.parent.mkdir(parents=True, exist_ok=True)
        _originals[path] = path.read_bytes() if path.exists() else None
        path.write_bytes(text.encode(errors="replace"))


def problem(error: Exception) -> Problem:
    message = str(error).replace(str(FIRMWARE), "firmware")
    if isinstance(error, SourceError):
        return Problem(message=message, file=error.path, line=error.line)
    return Problem(message=message, file="", line=0)


def crash_problem(crash: Crash, paths: Mapping[str, str]) -> Problem:
    """`paths` has the editor's name for each of the board's modules."""
    if not crash.file:
        return problem(UserError(crash.text))
    file = paths.get(crash.file.removesuffix(".py"), crash.file)
    inside = f" (in {crash.inside})" if crash.inside else ""
    return problem(SourceError(file, crash.line, crash.text + inside))
