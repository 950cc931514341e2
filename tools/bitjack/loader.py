"""Import the firmware's hardware-free modules, such as `main`, on a computer."""

import builtins
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Any

_INSTALLED = Path(__file__).parent / "board_files"
FIRMWARE = _INSTALLED if _INSTALLED.is_dir() else Path(__file__).parents[2] / "firmware"


@cache
def load(name: str) -> Any:
    """The module firmware/NAME.py. It stays out of sys.modules, where its name could clash."""
    path = FIRMWARE / f"{name}.py"
    module = ModuleType(name)
    module.__file__ = str(path)
    vars(module)["__builtins__"] = vars(builtins) | {"__import__": _import}
    exec(compile(path.read_text(encoding="utf-8"), path, "exec"), vars(module))
    return module


def _import(name: str, *args: Any, **kwargs: Any) -> Any:
    if (FIRMWARE / f"{name}.py").is_file():
        return load(name)
    return builtins.__import__(name, *args, **kwargs)
