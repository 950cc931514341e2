"""A user's own player or bettor: `play`, `bet` or `insure` functions, from a file or a notebook.

Simple functions are compiled. Any others still work, as plain Python on one core. Only those can
remember things, and so they are made afresh from their source for each variant and each sitting.
"""

import ctypes
import inspect
import math
import numbers
import random
import warnings
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path
from typing import Any

import numba
import numpy as np
from numba.extending import register_jitable

from bitjack.console import note
from bitjack.errors import UserError
from bitjack.lab import LEAVE
from bitjack.lab.charts.chart import MOVE_NAMES, MOVES
from bitjack.lab.seen import FIELDS, Callback, Seen, from_numbers
from bitjack.lab.simulation.user_source import CopiedSource, FileSource, Modules, Source, describe

WANTED = {
    "play": "HIT, STAND, DOUBLE, SPLIT or SURRENDER, from bitjack.lab",
    "bet": "a number of chips, or SIT_OUT or LEAVE from bitjack.lab",
    "insure": "True or False",
}

register_jitable(from_numbers)


@dataclass
class UserFunction:
    source: Source
    key: str  # its name in the source
    origin: str  # what to call it in a message
    function: Callable[[Seen], Any]
    returns_truth: bool = False  # whether its machine code does
    explained: bool = False

    @cached_property
    def machine_code(self) -> Any:
        """None if numba cannot compile the function."""
        try:
            with warnings.catch_warnings(action="ignore"):
                code, self.returns_truth = _compile(self.function)
                return code
        except Exception:  # numba refuses in many ways, and plain Python is the cure for all
            return None

    def explain_truth(self) -> None:
        """`return seen.total < 17` reads as "hit below 17", and does the opposite."""
        if not self.explained:
            note(f"{self.origin}: play() returns True or False, which count as STAND and HIT")
        self.explained = True


class Callers:
    """Calls the user's functions at one seat. They are named `play`, `bet` and `insure` here."""

    def __init__(self, own: Mapping[str, UserFunction]) -> None:
        self.own = own
        # Compiled code cannot see a global change, so a file is all compiled or all plain.
        plain_sources = {one.source for one in own.values() if not one.machine_code}
        if plain_sources and any(one.source.imports_files for one in own.values()):
            plain_sources = {one.source for one in own.values()}
        if "play" in own and own["play"].returns_truth:
            own["play"].explain_truth()
        self.functions = {name: one.function for name, one in own.items()}
        self.callbacks = {  # kept, because their addresses must stay valid
            name: Callback(partial(self.answer, name))
            for name, one in own.items()
            if one.source in plain_sources
        }
        self.problem = ""  # what went wrong in the latest plain call
        self.fresh = False

    def address(self, name: str) -> int:
        if name in self.callbacks:
            return ctypes.cast(self.callbacks[name], ctypes.c_void_p).value or 0
        return int(self.own[name].machine_code.address) if name in self.own else 0

    def seed(self, seed: int) -> None:
        """Make a function's own use of `random` repeat. numba has a generator in each thread."""
        _seed(seed % 2**32)
        _seed_compiled(seed % 2**32)

    def forget(self) -> None:
        """The next call is to functions that have never been called."""
        self.fresh = False

    def start_afresh(self) -> None:
        modules: Modules = {}
        sources = dict.fromkeys(self.own[name].source for name in self.callbacks)  # in one order
        made = {source: source.make(modules) for source in sources}
        for name in self.callbacks:
            self.functions[name] = made[self.own[name].source][self.own[name].key]
        self.fresh = True

    def answer(self, name: str, facts: Any) -> float:
        try:
            if not self.fresh:
                self.start_afresh()
            answer = self.functions[name](from_numbers(facts[:FIELDS]))
            if isinstance(answer, numbers.Real | np.bool_) and not math.isnan(answer):
                if answer == LEAVE:
                    self.forget()
                elif name == "play" and isinstance(answer, bool | np.bool_):
                    self.own[name].explain_truth()
                return float(answer)
            self.problem = self.wrong(name, repr(answer)[:40])
        except BaseException as error:  # nothing may escape into compiled code, not even exit()
            self.problem = describe(error, self.own[name].origin)
        return math.nan

    def wrong(self, name: str, answer: str) -> str:
        origin = self.own[name].origin
        return f"{origin}: {name}() returned {answer}, but must return {WANTED[name]}"

    def failure(self, name: str, facts: list[float], answer: float) -> UserError:
        """Explain the answer that stopped a run."""
        origin = self.own[name].origin
        if math.isnan(answer):
            if not self.problem:
                self.answer(name, facts)  # compiled code cannot say why, so ask plain Python
            return UserError(self.problem or f"{origin}: {name}() failed: check its sums")
        if name == "bet":
            return UserError(
                f"{origin}: bet() leaves every table before its first round: "
                "sim's chips never run out, so to stop at some number of them use bankroll"
            )
        letter = next((letter for letter, move in MOVES.items() if move == answer), None)
        if letter is None:
            return UserError(self.wrong(name, f"{answer:g}"))
        seen, move = from_numbers(facts), MOVE_NAMES[letter]
        cure = "split aces cannot" if move == "hit" else f"check seen.can_{move} first"
        return UserError(
            f"{origin}: play() chose to {move} a total of {seen.total} in {seen.cards} cards, "
            f"which is not allowed: {cure}"
        )


def _compile(function: Callable[[Seen], Any]) -> tuple[Any, bool]:
    """The machine code, and whether it answers True or False."""
    inner: Any = numba.njit(boundscheck=True)(function)
    inner.compile((numba.typeof(from_numbers([0.0] * FIELDS)),))
    result = inner.nopython_signatures[0].return_type
    is_truth = isinstance(result, numba.types.Boolean)
    if not is_truth and not isinstance(result, numba.types.Number):
        return None, False

    def answer(facts: Any) -> Any:
        try:
            return 1.0 * inner(from_numbers(facts))  # numba's float() refuses True and False
        except Exception:
            return math.nan

    return numba.cfunc("float64(CPointer(float64))")(answer), is_truth


def functions_in_file(path: Path, needed: str) -> dict[str, UserFunction]:
    """The function called `needed`, and `insure` too if it is there."""
    source = FileSource(path)
    names = source.load()
    if not callable(names.get(needed)):
        raise UserError(f"{path} has no function {needed}: add def {needed}(seen): ...")
    for helper in filter(inspect.isfunction, names.values()):
        if helper.__globals__ is names:
            register_jitable(boundscheck=True)(helper)  # so that compiled code may call it
    found = [name for name in (needed, "insure") if callable(names.get(name))]
    return {name: UserFunction(source, name, str(path), names[name]) for name in found}


def functions_given(functions: Sequence[Callable[[Seen], Any]]) -> list[UserFunction]:
    """A notebook's functions. They are one source, so that they may share its variables."""
    named: dict[str, Callable[[Seen], Any]] = {}
    for place, function in enumerate(functions, 1):
        name = getattr(function, "__name__", type(function).__name__)
        named[f"{name} {place}" if name in named else name] = function
    source = CopiedSource(named)
    return [UserFunction(source, name, name, function) for name, function in named.items()]


def _seed(seed: int) -> None:
    random.seed(seed)
    np.random.seed(seed)


_seed_compiled: Any = numba.njit(_seed)
