"""A board's own builtins and imports. Nothing here touches CPython's `sys.modules`."""

import builtins
import itertools
import sys
from collections.abc import Callable, Mapping
from types import ModuleType
from typing import Any, NoReturn

from host_sim.shim.clock import Clock, PowerOff
from host_sim.shim.files import Flash
from host_sim.shim.language.compiler import LACKS, PAUSE, STEP, Mode, compile_source
from host_sim.shim.language.dialect import GUARDS
from host_sim.shim.language.errors import EXCEPTIONS, lacks
from host_sim.shim.language.floats import Float
from host_sim.shim.language.methods import BUILTINS
from host_sim.shim.language.objects import BuiltInModule, Function, disguise_all
from host_sim.shim.language.values import as_bytes

STEP_MS = 0.004  # an empty loop iteration on a V2, so computing is never slower here than there
STEPS_PER_PAUSE = 64

_SHARED_BUILTINS = """Ellipsis __build_class__ abs all any bin bool bytearray bytes callable chr
    classmethod complex delattr dict dir divmod enumerate filter frozenset getattr globals hasattr
    hash hex id int isinstance issubclass len list locals map max memoryview min object oct ord
    property range repr reversed set slice staticmethod str super tuple type zip"""

Namespace = dict[str, Any]


class Interpreter:
    """Runs source in namespaces that see only what a board offers."""

    def __init__(self, clock: Clock, flash: Flash) -> None:
        self._clock = clock
        self._flash = flash
        self.modules: dict[str, ModuleType] = {}  # the program's sys.modules
        self.path = ["", ".frozen"]  # and its sys.path
        self.on_import: Callable[[ModuleType], None] = lambda module: None
        self._makers: Mapping[str, Callable[[], Mapping[str, object]]] = {}
        self._built_in: dict[str, ModuleType] = {}

        builtins_module = self._built_in["builtins"] = ModuleType("builtins")
        self.builtins: Namespace = vars(builtins_module)
        self.builtins |= {name: getattr(builtins, name) for name in _SHARED_BUILTINS.split()}
        self.builtins |= EXCEPTIONS | GUARDS | disguise_all(BUILTINS)
        self.builtins |= {
            STEP: itertools.cycle([True] * (STEPS_PER_PAUSE - 1) + [False]).__next__,
            PAUSE: self._pause,
            LACKS: lambda what: lacks(clock, what),
            "__import__": self._import,
            "exec": Function(self._exec),
            "eval": Function(self._eval),
            "float": Float,
            "const": lambda value: value,  # MicroPython's compiler knows it without an import
        }
        self._built_in["__main__"] = ModuleType("__main__")
        self.main_namespace = vars(self._built_in["__main__"])
        clock.on_power_off.append(self._refuse_steps)

    def provide(self, makers: Mapping[str, Callable[[], Mapping[str, object]]]) -> None:
        """Name the built-in modules. Each maker gives a module's contents, at its first import."""
        self._makers = makers

    def run(
        self,
        source: object,
        filename: str,
        namespace: Namespace,
        local: Namespace | None = None,
        mode: Mode = "exec",
    ) -> object:
        namespace["__builtins__"] = self.builtins
        return eval(compile_source(as_bytes(source), filename, mode), namespace, local)

    def _pause(self) -> bool:
        self._clock.spend(STEPS_PER_PAUSE * STEP_MS)
        return True

    def _refuse_steps(self) -> None:
        """Make every handler fail at its first step, so not even `except:` outlives the power."""

        def refuse() -> NoReturn:
            raise PowerOff

        self.builtins[STEP] = refuse

    # MicroPython's exec and eval never see a function's local variables.

    def _exec(
        self, source: object, namespace: Namespace | None = None, local: Namespace | None = None, /
    ) -> None:
        self.run(source, "<string>", callers_globals() if namespace is None else namespace, local)

    def _eval(
        self, source: object, namespace: Namespace | None = None, local: Namespace | None = None, /
    ) -> object:
        namespace = callers_globals() if namespace is None else namespace
        return self.run(source, "<string>", namespace, local, "eval")

    def _import(
        self,
        name: str,
        _globals: object = None,
        _locals: object = None,
        wanted: tuple[str, ...] | None = None,
        level: int = 0,
    ) -> ModuleType:
        if level:
            raise ImportError("can't perform relative import")
        module = self._find_module(name)
        # Left to itself, CPython would answer `from os import path` with the host's `os.path`.
        for member in wanted or ():
            if member != "*" and not hasattr(module, member):
                raise ImportError(f"can't import name {member}")
        return module

    def _find_module(self, name: str) -> ModuleType:
        """Look in the board's order: built in, then loaded, then files, then `u` + name."""
        if name in self._built_in or name in self._makers:
            return self._load_built_in(name)
        if name in self.modules:
            return self.modules[name]
        for folder in self.path:
            file = f"{folder}/{name}.py" if folder else f"{name}.py"
            if (source := self._flash.find(file)) is not None:
                return self._load_file(name, file, source)
        if "u" + name in self._makers:
            return self._load_built_in("u" + name)
        raise ImportError(f"no module named '{name}'")

    def _load_built_in(self, name: str) -> ModuleType:
        if name not in self._built_in:
            self._built_in[name] = BuiltInModule(name)
            vars(self._built_in[name]).update(disguise_all(self._makers[name]()))
        return self._built_in[name]

    def _load_file(self, name: str, file: str, source: bytes) -> ModuleType:
        # As in MicroPython 1.18, a module that fails half-way stays in sys.modules.
        module = self.modules[name] = ModuleType(name)
        self.run(source, file, vars(module))
        self.on_import(module)
        return module


def callers_globals() -> Namespace:
    """Return the globals of the code that called our caller."""
    return sys._getframe(2).f_globals
