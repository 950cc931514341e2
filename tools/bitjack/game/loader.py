"""Import the firmware's hardware-free modules, such as `main`, on a computer."""

import builtins
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Any

_INSTALLED = Path(__file__).parents[1] / "board_files"
FIRMWARE = _INSTALLED if _INSTALLED.is_dir() else Path(__file__).parents[3] / "firmware"


def module_paths(*folders: str) -> dict[str, Path]:
    """The loose modules, and those under `folders`. A board knows a module by its name alone."""
    nested = (path for folder in folders for path in (FIRMWARE / folder).rglob("*.py"))
    return {path.stem: path for path in sorted([*FIRMWARE.glob("*.py"), *nested])}


_PATHS = module_paths("core", "device")


@cache
def load(name: str) -> Any:
    """One of the firmware's modules. It stays out of sys.modules, where its name could clash."""
    path = _PATHS[name]
    module = ModuleType(name)
    module.__file__ = str(path)
    vars(module)["__builtins__"] = vars(builtins) | {"__import__": _import}
    exec(compile(path.read_text(encoding="utf-8"), path, "exec"), vars(module))
    return module


def _import(name: str, *args: Any, **kwargs: Any) -> Any:
    if name in _PATHS:
        return load(name)
    return builtins.__import__(name, *args, **kwargs)
