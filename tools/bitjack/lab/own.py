"""A user's own player or bettor: a Python file with `play`, `bet` or `insure` functions.

Simple functions are compiled. Any others still work, as plain Python on one core.
"""

import ctypes
import inspect
import math
import numbers
import random
import sys
import traceback
import warnings
from collections.abc import Callable
from contextlib import redirect_stdout
from functools import cached_property
from pathlib import Path
from types import ModuleType
from typing import Any

import numba
import numpy as np
from numba.extending import register_jitable

from bitjack.errors import UserError
from bitjack.files import read_text
from bitjack.game.own_program import LARGEST_SOURCE
from bitjack.lab.chart import MOVE_NAMES, MOVES
from bitjack.lab.seen import Callback, Seen, from_numbers

WANTED = {
    "play": "HIT, STAND, DOUBLE, SPLIT or SURRENDER, from bitjack.lab",
    "bet": "a number of chips",
    "insure": "True or False",
}

register_jitable(from_numbers)


class OwnFunction:
    def __init__(self, path: Path, name: str, function: Callable[[Seen], Any]) -> None:
        self.path = path
        self.name = name
        self.function = function
        self.problem = ""  # what went wrong in the latest plain call
        self.callback = Callback(self.answer)  # kept, because its address must stay valid

    @cached_property
    def machine_code(self) -> Any:
        """None if numba cannot compile the function."""
        try:
            with warnings.catch_warnings(action="ignore"):
                return _compile(self.function)
        except Exception:  # numba refuses in many ways, and plain Python is the cure for all
            return None

    @property
    def address(self) -> int:
        if self.machine_code:
            return int(self.machine_code.address)
        return ctypes.cast(self.callback, ctypes.c_void_p).value or 0

    def answer(self, facts: Any) -> float:
        try:
            answer = self.function(from_numbers(facts))
            if isinstance(answer, numbers.Real | np.bool_) and not math.isnan(answer):
                return float(answer)
            self.problem = self.wrong(repr(answer)[:40])
        except BaseException as error:  # nothing may escape into compiled code, not even exit()
            self.problem = describe(error, self.path)
        return math.nan

    def wrong(self, answer: str) -> str:
        return f"{self.path}: {self.name}() returned {answer}, but must return {WANTED[self.name]}"

    def failure(self, facts: list[float], answer: float) -> UserError:
        """Explain the answer that stopped a run."""
        if math.isnan(answer):
            if not self.problem:
                self.answer(facts)  # compiled code cannot say why, so ask again in plain Python
            return UserError(self.problem or f"{self.path}: {self.name}() failed: check its sums")
        letter = next((letter for letter, move in MOVES.items() if move == answer), None)
        if letter is None:
            return UserError(self.wrong(f"{answer:g}"))
        seen, move = from_numbers(facts), MOVE_NAMES[letter]
        cure = "split aces cannot" if move == "hit" else f"check seen.can_{move} first"
        return UserError(
            f"{self.path}: play() chose to {move} a total of {seen.total} in {seen.cards} cards, "
            f"which is not allowed: {cure}"
        )


def _compile(function: Callable[[Seen], Any]) -> Any:
    inner: Any = numba.njit(boundscheck=True)(function)
    inner.compile((numba.typeof(from_numbers([0.0] * len(Seen._fields))),))
    if not isinstance(
        inner.nopython_signatures[0].return_type, numba.types.Number | numba.types.Boolean
    ):
        return None

    def answer(facts: Any) -> Any:
        try:
            return 1.0 * inner(from_numbers(facts))  # numba's float() refuses True and False
        except Exception:
            return math.nan

    return numba.cfunc("float64(CPointer(float64))")(answer)


def load_functions(path: Path, needed: str) -> dict[str, OwnFunction]:
    """The function called `needed` from a file, and `insure` too if it is there."""
    module = _run(path)
    if not callable(getattr(module, needed, None)):
        raise UserError(f"{path} has no function {needed}: add def {needed}(seen): ...")
    for helper in filter(inspect.isfunction, vars(module).values()):
        if helper.__module__ == module.__name__:
            register_jitable(boundscheck=True)(helper)  # so that compiled code may call it
    found = {name: getattr(module, name, None) for name in (needed, "insure")}
    return {name: OwnFunction(path, name, own) for name, own in found.items() if callable(own)}


def _run(path: Path) -> ModuleType:
    source = read_text(path, LARGEST_SOURCE)
    module = ModuleType("bitjack_own_strategy")
    module.__file__ = str(path)
    sys.modules[module.__name__] = module  # dataclasses look for it there
    try:
        with redirect_stdout(sys.stderr):
            exec(compile(source, path, "exec"), vars(module))
    except (Exception, SystemExit) as error:
        raise UserError(describe(error, path)) from None
    return module


def describe(error: BaseException, path: Path) -> str:
    """One line for an exception in a user's file."""
    if isinstance(error, SyntaxError):
        return f"{path}, line {error.lineno}: {error.msg}"
    frames = traceback.extract_tb(error.__traceback__)
    lines = [f", line {frame.lineno}" for frame in frames if frame.filename == str(path)]
    return f"{path}{lines[-1] if lines else ''}: {type(error).__name__}: {str(error)[:200]}"


def _seed(seed: int) -> None:
    random.seed(seed)
    np.random.seed(seed)


_seed_compiled: Any = numba.njit(_seed)


def seed_random(seed: int) -> None:
    """Make a function's own use of `random` repeat. numba has its own generator in each thread."""
    _seed(seed % 2**32)
    _seed_compiled(seed % 2**32)
