"""Where a user's functions come from. A source can make them again, as they were at first."""

import builtins
import inspect
import io
import linecache
import pickle
import site
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import ExitStack, redirect_stdout
from functools import cached_property
from importlib.util import find_spec
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

from bitjack.errors import SourceError, UserError
from bitjack.files import read_text
from bitjack.source.loader import FIRMWARE, LARGEST_SOURCE

MODULE_NAME = "bitjack_own_strategy"

# The modules of one fresh start. Sources that are given the same one share what is in it.
Made = dict[object, Any]


class FileSource:
    """A Python file, which is run again for each fresh start."""

    def __init__(self, path: Path) -> None:
        self.path, self.full_path = path, path.resolve()
        self.text = read_text(path, LARGEST_SOURCE)
        self._helpers: dict[str, FileSource | None] = {}

    @cached_property
    def code(self) -> CodeType:
        # The compiler of simple functions reads their source from here, as a traceback does.
        linecache.cache[str(self.path)] = (0, None, self.text.splitlines(True), str(self.path))
        return compile(self.text, self.path, "exec", dont_inherit=True)

    def load(self) -> dict[str, Any]:
        """The first run, which alone shows what the file prints."""
        try:
            with redirect_stdout(sys.stderr):
                return self._run({})
        except (Exception, SystemExit) as error:
            raise explained(error, str(self.path)) from None

    def make(self, made: Made) -> dict[str, Any]:
        with redirect_stdout(io.StringIO()):
            return self._run(made)

    def _run(self, made: Made) -> dict[str, Any]:
        """The files beside this one may remember too, so they go in `made`, not in sys.modules."""

        def run(source: FileSource) -> Any:
            if source.full_path not in made:
                module = made[source.full_path] = ModuleType(MODULE_NAME)
                vars(module).update(__file__=str(source.path), __builtins__=own_builtins)
                sys.modules[MODULE_NAME] = module  # dataclasses look for it there
                exec(source.code, vars(module))
            return made[source.full_path]

        def import_own(name: str, *args: Any, **keywords: Any) -> Any:
            if helper := self._helper(name):
                return run(helper)
            return __import__(name, *args, **keywords)

        own_builtins = vars(builtins) | {"__import__": import_own}
        return dict(vars(run(self)))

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


class NotebookSource:
    """Functions that were passed in. Each fresh start copies them, and all that they use."""

    def __init__(self) -> None:
        self.functions: dict[str, Callable[..., Any]] = {}

    def add(self, function: Callable[..., Any]) -> str:
        """Returns its name here, which is numbered if another has the same."""
        name = getattr(function, "__name__", type(function).__name__)
        if name in self.functions:
            name = f"{name} {len(self.functions) + 1}"
        self.functions[name] = function
        return name

    @cached_property
    def pickled(self) -> bytes:
        import cloudpickle  # unlike pickle, it copies functions

        pickled = io.BytesIO()
        own = {*map(inspect.getmodule, self.functions.values()), *_imported_files()} - {None}

        class Copier(cloudpickle.Pickler):  # type: ignore[misc]
            def reducer_override(self, thing: object) -> Any:
                if isinstance(thing, ModuleType) and thing in own:
                    # `notes.x` must stay the very variable that the functions in `notes` call `x`.
                    variables = self.globals_ref.setdefault(id(vars(thing)), {})
                    values = {
                        name: value for name, value in vars(thing).items() if name[:2] != "__"
                    }
                    return _ModuleCopy, (variables,), values
                return super().reducer_override(thing)

        with ExitStack() as stack:
            for module in own:
                cloudpickle.register_pickle_by_value(module)
                stack.callback(cloudpickle.unregister_pickle_by_value, module)
            try:
                Copier(pickled).dump(self.functions)
            except (TypeError, pickle.PicklingError) as error:
                raise UserError(
                    f"each sitting needs a fresh copy of what it uses, but Python {error}: "
                    "make that inside the function"
                ) from None
        return pickled.getvalue()

    def make(self, made: Made) -> dict[str, Any]:
        if self not in made:
            made[self] = pickle.loads(self.pickled)
        return dict(made[self])


class _ModuleCopy:
    def __init__(self, variables: dict[str, Any]) -> None:
        self.__dict__ = variables


def _imported_files() -> Iterator[ModuleType]:
    """The user's own one-file modules: those that are neither Python's, installed, nor ours."""
    installed = [site.getusersitepackages(), *site.getsitepackages(), str(FIRMWARE)]
    for name, module in list(sys.modules.items()):
        path = Path(getattr(module, "__dict__", {}).get("__file__") or "")
        is_single = path.name == f"{name}.py" and name not in sys.stdlib_module_names
        if is_single and not any(map(path.is_relative_to, installed)):
            yield module


def explained(error: BaseException, origin: str) -> UserError:
    """An exception in a user's code, as one line."""
    if isinstance(error, UserError):
        return UserError(f"{origin}: {error}")
    if isinstance(error, SyntaxError):
        path, line, problem = error.filename or origin, error.lineno, error.msg
    else:
        path, line, problem = origin, None, f"{type(error).__name__}: {str(error)[:200]}"
        for frame, number in traceback.walk_tb(error.__traceback__):
            if frame.f_globals.get("__name__") == MODULE_NAME:  # the file, or one that it imports
                path, line = frame.f_code.co_filename, number
            elif origin == frame.f_code.co_name:
                path, line = origin, number
    return SourceError(path, line, problem) if line else UserError(f"{path}: {problem}")
