"""Where a user's functions come from. A source can make them again, as they were at first."""

import inspect
import io
import pickle
import sys
import traceback
from collections.abc import Callable, Mapping
from contextlib import ExitStack, redirect_stdout
from functools import cached_property
from importlib import import_module
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any, Protocol

from bitjack.errors import UserError
from bitjack.files import read_text
from bitjack.game.own_program import LARGEST_SOURCE


class Source(Protocol):
    def make(self) -> Mapping[str, Any]:
        """New functions, by name, that share no memory with any made before."""


class FileSource:
    """A file that is both the player and the bettor is one source, so they share its globals."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.text = read_text(path, LARGEST_SOURCE)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, FileSource) and self.path.samefile(other.path)

    def __hash__(self) -> int:
        return hash(self.text)

    @cached_property
    def code(self) -> CodeType:
        return compile(self.text, self.path, "exec")

    def load(self) -> dict[str, Any]:
        """The first run, which alone shows what the file prints."""
        try:
            with redirect_stdout(sys.stderr):
                return self._run()
        except (Exception, SystemExit) as error:
            raise UserError(describe(error, str(self.path))) from None

    def make(self) -> dict[str, Any]:
        with redirect_stdout(io.StringIO()):
            return self._run()

    def _run(self) -> dict[str, Any]:
        module = ModuleType("bitjack_own_strategy")
        module.__file__ = str(self.path)
        sys.modules[module.__name__] = module  # dataclasses look for it there
        exec(self.code, vars(module))
        return vars(module)


class CopiedSource:
    """Functions from a notebook. Each copy has its own copy of every variable that they use."""

    def __init__(self, functions: Mapping[str, Callable[..., Any]]) -> None:
        self.functions = functions

    @cached_property
    def pickled(self) -> bytes:
        cloudpickle = import_module("numba.cloudpickle")  # unlike pickle, it copies functions
        with ExitStack() as stack:
            for module in set(map(inspect.getmodule, self.functions.values())) - {None}:
                cloudpickle.register_pickle_by_value(module)
                stack.callback(cloudpickle.unregister_pickle_by_value, module)
            try:
                return bytes(cloudpickle.dumps(self.functions))
            except (TypeError, pickle.PicklingError) as error:
                raise UserError(
                    f"each sitting needs a fresh copy of what it uses, but Python {error}: "
                    "make that inside the function"
                ) from None

    def make(self) -> dict[str, Any]:
        return dict(pickle.loads(self.pickled))


def describe(error: BaseException, origin: str) -> str:
    """One line for an exception in a user's code."""
    if isinstance(error, UserError):
        return f"{origin}: {error}"
    if isinstance(error, SyntaxError):
        return f"{origin}{f', line {error.lineno}' if error.lineno else ''}: {error.msg}"
    frames = traceback.extract_tb(error.__traceback__)
    lines = [f", line {frame.lineno}" for frame in frames if origin in (frame.filename, frame.name)]
    return f"{origin}{lines[-1] if lines else ''}: {type(error).__name__}: {str(error)[:200]}"
