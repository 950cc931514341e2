"""A user's own player or bettor: `play`, `bet` or `insure` functions, from a file or a notebook.

They give what they give in plain Python. Simple ones are compiled too, where that cannot change an
answer. Only the others can remember things, so those start afresh for each variant and sitting.
"""

import math
import numbers
import random
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property, partial
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np

from bitjack.console import note
from bitjack.errors import UserError
from bitjack.lab import LEAVE
from bitjack.lab.charts.chart import MOVE_NAMES, MOVES
from bitjack.lab.seen import FIELDS, Seen, from_numbers
from bitjack.lab.simulation.user_source import CopiedSource, FileSource, Modules, Source, explained

WANTED = {
    "play": "HIT, STAND, DOUBLE, SPLIT or SURRENDER, from bitjack.lab",
    "bet": "a number of chips, or SIT_OUT or LEAVE from bitjack.lab",
    "insure": "True or False",
}


@dataclass
class UserFunction:
    source: Source
    key: str  # its name in the source
    origin: str  # what to call it in a message
    function: Callable[[Seen], Any]
    is_player: bool = False
    why_plain: str = ""  # set by `machine_code`
    explained_truth: bool = False

    @cached_property
    def machine_code(self) -> Any:
        """None if the function must run as plain Python."""
        if not find_spec("numba"):
            return None
        from bitjack.lab.simulation.user_compiler import NotSimple, compile_function

        try:
            return compile_function(self.function, self.is_player)
        except NotSimple as reason:
            self.why_plain = str(reason)
            return None


class Callers:
    """Calls the user's functions at one seat. They are named `play`, `bet` and `insure` here."""

    def __init__(self, given: Mapping[str, UserFunction]) -> None:
        self.given = given
        self.functions = {name: one.function for name, one in given.items()}
        # Compiled code cannot see a global change, so one plain function makes them all plain.
        self.all_plain = not all(one.machine_code for one in given.values())
        self.problem = UserError()  # what went wrong in the latest plain call
        self.fresh = not self.all_plain

    def plain(self, name: str) -> Callable[[Any], float] | None:
        return partial(self.answer, name) if name in self.given else None

    def seed(self, seed: int) -> None:
        if self.all_plain:
            self.random = random.Random(seed).getstate(), np.random.RandomState(seed).get_state()

    @contextmanager
    def own_random(self) -> Iterator[None]:
        """The functions' random numbers repeat with the seed, and the caller's are left alone."""
        self._swap_random()
        try:
            yield
        finally:
            self._swap_random()

    def _swap_random(self) -> None:
        if self.all_plain:
            (pythons, numpys), self.random = self.random, (random.getstate(), np.random.get_state())
            random.setstate(pythons)
            np.random.set_state(numpys)

    def forget(self) -> None:
        """The next call is to functions that have never been called."""
        self.fresh = not self.all_plain

    def start_afresh(self) -> None:
        modules: Modules = {}
        sources = dict.fromkeys(one.source for one in self.given.values())  # in one order
        made = {source: source.make(modules) for source in sources}
        self.functions = {name: made[one.source][one.key] for name, one in self.given.items()}
        self.fresh = True

    def answer(self, name: str, facts: Any) -> float:
        given = self.given[name]
        try:
            if not self.fresh:
                self.start_afresh()
            answer = self.functions[name](from_numbers(facts[:FIELDS]))
            if isinstance(answer, int | numbers.Real | np.bool_) and not math.isnan(answer):
                if answer == LEAVE:
                    self.forget()
                elif name == "play" and isinstance(answer, bool | np.bool_):
                    _explain_truth(given)
                return float(answer)
            self.problem = self.wrong(name, repr(answer)[:40])
        except BaseException as error:  # nothing may escape into compiled code, not even exit()
            if isinstance(error, KeyboardInterrupt) and not threading.current_thread().daemon:
                raise
            self.problem = explained(error, given.origin)
        return math.nan

    def wrong(self, name: str, answer: str) -> UserError:
        origin = self.given[name].origin
        return UserError(f"{origin}: {name}() returned {answer}, but must return {WANTED[name]}")

    def failure(self, name: str, facts: list[float], answer: float) -> UserError:
        """Explain the answer that stopped a run."""
        origin = self.given[name].origin
        if math.isnan(answer):
            return self.problem
        if name == "bet":
            return UserError(
                f"{origin}: bet() leaves every table before its first round: "
                "these chips never run out, so to stop at some number of them use bankroll"
            )
        letter = next((letter for letter, move in MOVES.items() if move == answer), None)
        if letter is None:
            return self.wrong(name, f"{answer:g}")
        seen, move = from_numbers(facts), MOVE_NAMES[letter]
        cure = "split aces cannot" if move == "hit" else f"check seen.can_{move} first"
        return UserError(
            f"{origin}: play() chose to {move} a total of {seen.total} in {seen.cards} cards, "
            f"which is not allowed: {cure}"
        )


def _explain_truth(player: UserFunction) -> None:
    """`return seen.total < 17` reads as "hit below 17", and does the opposite."""
    if not player.explained_truth:
        player.explained_truth = True
        note(f"{player.origin}: play() returns True or False, which count as STAND and HIT")


def functions_in_file(path: Path, needed: str) -> dict[str, UserFunction]:
    """The function called `needed`, and `insure` too if it is there."""
    source = FileSource(path)
    names = source.load()
    if not callable(names.get(needed)):
        raise UserError(f"{path} has no function {needed}: add def {needed}(seen): ...")
    found = [name for name in (needed, "insure") if callable(names.get(name))]
    return {
        name: UserFunction(source, name, str(path), names[name], name == "play") for name in found
    }


def functions_given(functions: Sequence[Callable[[Seen], Any]]) -> list[UserFunction]:
    """A notebook's functions. They are one source, so that they may share its variables."""
    named: dict[str, Callable[[Seen], Any]] = {}
    for place, function in enumerate(functions, 1):
        name = getattr(function, "__name__", type(function).__name__)
        named[f"{name} {place}" if name in named else name] = function
    source = CopiedSource(named)
    return [UserFunction(source, name, name, function) for name, function in named.items()]
