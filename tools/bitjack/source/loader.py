"""Import the firmware's hardware-free modules, such as `main`, on a computer."""

import builtins
import re
import traceback
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Any, Literal, Protocol, overload

from bitjack.errors import SourceError, UserError
from bitjack.files import read_text

if TYPE_CHECKING:
    import main

LARGEST_SOURCE = 200_000  # bytes in one file: ten times what a board can store

_INSTALLED = Path(__file__).parents[1] / "board_files"
FIRMWARE = _INSTALLED if _INSTALLED.is_dir() else Path(__file__).parents[3] / "firmware"


def module_paths(*folders: str) -> dict[str, Path]:
    """The loose modules, and those under `folders`. A board knows a module by its name alone."""
    nested = (path for folder in folders for path in (FIRMWARE / folder).rglob("*.py"))
    return {path.stem: path for path in sorted([*FIRMWARE.glob("*.py"), *nested])}


_PATHS = module_paths("core", "device", "full/ride")


class Main(Protocol):
    """What mypy knows of `load("main")`."""

    Deck: "type[main.Deck]"
    Table: "type[main.Table]"

    def __getattr__(self, name: str) -> Any: ...


@overload
def load(name: Literal["main"]) -> Main: ...
@overload
def load(name: str) -> Any: ...
def load(name: str) -> Any:
    """One of the firmware's modules. It stays out of sys.modules, where its name could clash."""
    return _load_once(name)


def load_afresh(name: str) -> Any:
    """The module as its file is now, which may have been edited while `play` runs."""
    path = _PATHS[name]
    module = ModuleType(name)
    module.__file__ = str(path)
    vars(module)["__builtins__"] = vars(builtins) | {"__import__": _import}
    try:
        exec(compile(read_text(path, LARGEST_SOURCE), path, "exec"), vars(module))
    except UserError:
        raise
    except SyntaxError as error:
        raise error_at(path, error.lineno or 1, error.msg) from None
    except Exception as error:
        frames = traceback.extract_tb(error.__traceback__)
        line = next(frame.lineno for frame in frames if frame.filename == str(path))
        raise error_at(path, line or 1, f"{type(error).__name__}: {error}") from None
    return module


_load_once = cache(load_afresh)


def _import(name: str, *args: Any, **kwargs: Any) -> Any:
    if name in _PATHS:
        return load(name)
    return builtins.__import__(name, *args, **kwargs)


def shown(path: Path) -> str:
    if path.is_relative_to(FIRMWARE):
        return f"firmware/{path.relative_to(FIRMWARE).as_posix()}"
    return str(path)


def error_at(path: Path, line: int, problem: str) -> SourceError:
    return SourceError(shown(path), line, problem)


def error_in(module: str, word: str, problem: str) -> UserError:
    """An error at the last line of a module that has `word` outside a comment."""
    lines = read_text(_PATHS[module], LARGEST_SOURCE).splitlines()
    pattern = re.compile(rf"[^#]*(?<!\w){re.escape(word)}(?!\w)")
    found = [number for number, line in enumerate(lines, 1) if pattern.match(line)]
    return error_at(_PATHS[module], max(found, default=1), problem)
