"""A user's own player or bettor: `play`, `bet` or `insure` functions, from a file or a notebook.

They give what they give in plain Python. Simple ones are compiled too, where that cannot change an
answer. Only the others can remember things, so those start afresh for each variant and sitting.
"""

import math
import numbers
import random
import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property, partial
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np

from bitjack.console import note
from bitjack.errors import UserError
from bitjack.lab import LEAVE, SIT_OUT
from bitjack.lab.charts.chart import MOVE_WORDS
from bitjack.lab.seen import FIELDS, Seen, from_numbers
from bitjack.lab.simulation.user_source import FileSource, Made, NotebookSource, explained

WANTED = {
    "play": "HIT, STAND, DOUBLE, SPLIT or SURRENDER, from bitjack.lab",
    "bet": "a number of chips, or SIT_OUT or LEAVE from bitjack.lab",
    "insure": "True or False",
}


@dataclass
class UserFunction:
    role: str  # play, bet or insure
    function: Callable[[Seen], Any]
    source: FileSource | NotebookSource
    key: str  # its name in the source
    origin: str  # what to call it in a message
    why_plain: str = ""  # set by `machine_code`
    explained_truth: bool = False

    @cached_property
    def machine_code(self) -> Any:
        """None if the function must run as plain Python."""
        if not find_spec("numba"):
            return None
        from bitjack.lab.simulation.user_compiler import NotSimple, compile_function

        try:
            return compile_function(self.function, is_player=self.role == "play")
        except NotSimple as reason:
            self.why_plain = str(reason)
            return None

    def explain_truth(self) -> None:
        """`return seen.total < 17` reads as "hit below 17", and does the opposite."""
        if not self.explained_truth:
            self.explained_truth = True
            note(f"{self.origin}: play() returns True or False, which count as STAND and HIT")

    def wrong_answer(self, answer: str) -> UserError:
        return UserError(
            f"{self.origin}: {self.role}() returned {answer}, but must return {WANTED[self.role]}"
        )

    def refusal(self, seen: Seen, answer: float) -> UserError:
        """Why the seat could not act on a number."""
        if self.role == "bet":
            return UserError(
                f"{self.origin}: bet() leaves every table before its first round: "
                "these chips never run out, so to stop at some number of them use bankroll"
            )
        if answer not in MOVE_WORDS:
            names: dict[float, str] = {SIT_OUT: "SIT_OUT", LEAVE: "LEAVE"}
            return self.wrong_answer(names.get(answer, f"{answer:g}"))
        move = MOVE_WORDS[int(answer)]
        cure = "split aces cannot" if move == "hit" else f"check seen.can_{move} first"
        return UserError(
            f"{self.origin}: play() chose to {move} a total of {seen.total} in {seen.cards} cards, "
            f"which is not allowed: {cure}"
        )


class Callers:
    """Calls one variant's functions as plain Python. `given` has them by their roles."""

    def __init__(self, given: Mapping[str, UserFunction]) -> None:
        self.given = given
        self.functions = {role: one.function for role, one in given.items()}
        # Compiled code cannot see a global change, so one plain function makes them all plain.
        self.all_plain = not all(one.machine_code for one in given.values())
        self.problem = UserError()  # what went wrong in the latest plain call
        self.forget()

    def plain(self, role: str) -> Callable[[Any], float] | None:
        return partial(self.answer, role) if role in self.given else None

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
            pythons, numpys = self.random
            self.random = random.getstate(), np.random.get_state()
            random.setstate(pythons)
            np.random.set_state(numpys)

    def forget(self) -> None:
        """The next call is to functions that have never been called."""
        if self.all_plain:  # compiled ones remember nothing
            self.functions = {}

    def answer(self, role: str, facts: Any) -> float:
        """NaN if the function fails, and then `problem` says how."""
        given = self.given[role]
        try:
            if not self.functions:
                self._start_afresh()
            answer = self.functions[role](from_numbers(facts[:FIELDS]))
            if isinstance(answer, int | numbers.Real | np.bool_) and not math.isnan(answer):
                if answer == LEAVE:
                    self.forget()
                elif role == "play" and isinstance(answer, bool | np.bool_):
                    given.explain_truth()
                return float(answer)
            self.problem = given.wrong_answer(repr(answer)[:40])
        except BaseException as error:  # nothing may escape into compiled code, not even exit()
            if isinstance(error, KeyboardInterrupt) and not threading.current_thread().daemon:
                raise
            self.problem = explained(error, given.origin)
        return math.nan

    def _start_afresh(self) -> None:
        made: Made = {}
        self.functions = {role: one.source.make(made)[one.key] for role, one in self.given.items()}

    def failure(self, role: str, facts: list[float], answer: float) -> UserError:
        """Explain the answer that stopped a run."""
        if math.isnan(answer):
            return self.problem
        return self.given[role].refusal(from_numbers(facts), answer)


def functions_in_file(path: Path, needed: str) -> dict[str, UserFunction]:
    """The function called `needed`, and `insure` too if it is there."""
    source = FileSource(path)
    names = source.load()
    if not callable(names.get(needed)):
        raise UserError(f"{path} has no function {needed}: add def {needed}(seen): ...")
    return {
        role: UserFunction(role, names[role], source, key=role, origin=str(path))
        for role in (needed, "insure")
        if callable(names.get(role))
    }
