"""Where a user's functions come from. A source can make them again, as they were at first."""

import builtins
import inspect
import io
import pickle
import sys
import traceback
from collections.abc import Callable, Mapping
from contextlib import ExitStack, redirect_stdout
from functools import cached_property
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any, Protocol

from bitjack.errors import UserError
from bitjack.files import read_text
from bitjack.game.own_program import LARGEST_SOURCE

MODULE_NAME = "bitjack_own_strategy"


class Source(Protocol):
    def make(self) -> Mapping[str, Any]:
        """New functions, by name, that share no memory with any made before."""


class FileSource:
    """A file that is both the player and the bettor is one source, so they share its globals."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.text = read_text(path, LARGEST_SOURCE)
        self._helpers: dict[str, FileSource | None] = {}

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
        """Each run has its own copy of the modules beside the file: they may remember too."""
        modules: dict[str, ModuleType] = {}

        def run(name: str, source: FileSource) -> ModuleType:
            module = modules[name] = ModuleType(MODULE_NAME)
            vars(module).update(__file__=str(source.path), __builtins__=own_builtins)
            sys.modules[MODULE_NAME] = module  # dataclasses look for it there
            exec(source.code, vars(module))
            return module

        def import_own(name: str, *args: Any, **keywords: Any) -> ModuleType:
            if helper := self._helper(name):
                return modules.get(name) or run(name, helper)
            return __import__(name, *args, **keywords)

        own_builtins = vars(builtins) | {"__import__": import_own}
        return vars(run(self.path.stem, self))

    def _helper(self, name: str) -> "FileSource | None":
        """The file of this name beside ours. An installed module wins: ours may be `random.py`."""
        if name not in self._helpers:
            path = self.path.parent / f"{name}.py"
            self._helpers[name] = None
            if name.isidentifier() and path.is_file():
                installed = find_spec(name)
                if not installed or Path(installed.origin or "").resolve() == path.resolve():
                    self._helpers[name] = FileSource(path)
        return self._helpers[name]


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
        line = f", line {error.lineno}" if error.lineno else ""
        return f"{error.filename or origin}{line}: {error.msg}"
    place = origin
    for frame, number in traceback.walk_tb(error.__traceback__):
        if frame.f_globals.get("__name__") == MODULE_NAME:  # the file, or one that it imports
            place = f"{frame.f_code.co_filename}, line {number}"
        elif origin == frame.f_code.co_name:
            place = f"{origin}, line {number}"
    return f"{place}: {type(error).__name__}: {str(error)[:200]}"
