"""The lab for a notebook, a script, the commands and the web page.

`simulate`, `bankroll`, `chart` and `hand` return what each command's `--json` prints. Each is a
short way to run one of the experiments here, which can also be followed step by step and reported.

Rules are text, such as "decks=2,soft=hit". A player or a bettor is a name or a file, as on the
command line, or a function of `seen`. Give a list of them to compare. Bad input raises `UserError`.
"""

import inspect
import os
import secrets
from collections.abc import Callable, Iterable, Iterator, Sequence
from importlib import import_module
from itertools import takewhile
from os import PathLike
from typing import Any, ParamSpec

from bitjack.cache import ON_A_PAGE
from bitjack.console import note
from bitjack.errors import UserError
from bitjack.lab import limits
from bitjack.lab.charts.chart import Chart
from bitjack.lab.reports import bankroll_report, chart_report, hand_report, plots, simulation_report
from bitjack.lab.reports.plots import Plot
from bitjack.lab.reports.text import Report
from bitjack.lab.seen import Seen
from bitjack.lab.simulation.bankroll import Sittings, play_sittings
from bitjack.lab.simulation.batches import can_compile
from bitjack.lab.simulation.breakdown import Breakdown
from bitjack.lab.simulation.simulate import Run, Step, play_rounds
from bitjack.lab.simulation.strategy import chips
from bitjack.lab.simulation.variant import Variant, variants
from bitjack.source.rules import Rules

__all__ = ["UserError", "bankroll", "chart", "hand", "simulate"]

Function = Callable[[Seen], Any]
Strategy = str | PathLike[str] | Function
Number = int | float | str  # such as 1e6 or "1M"
Settings = ParamSpec("Settings")

NO_NUMBA = (
    "without numba this runs a hundred times more slowly: "
    'to make it quick, run pip install -e ".[lab]" in the bitjack folder'
)


class Experiment:
    """Making one checks its settings. `steps` does the slow work, and may be abandoned early."""

    variants: Sequence[Variant] = ()
    columns = 1  # of plots in the figure
    total = 0  # what `steps` counts up to

    def steps(self) -> Iterator[int]:
        return iter(())

    def data(self) -> Any:
        """The results so far, as lists and dictionaries."""
        raise NotImplementedError

    def report(self) -> Report:
        """The results so far, in sentences and tables."""
        raise NotImplementedError

    def plots(self) -> list[Plot]:
        raise NotImplementedError

    def figure(self) -> Any:
        """A matplotlib figure of the plots."""
        return _pictures().plots_figure(self.title(), self.plots(), self.columns)

    def title(self) -> list[str]:
        return [str(line) for line in takewhile(bool, self.report())]

    def verdict(self) -> list[str]:
        """The conclusion so far, in a sentence or a few."""
        raise NotImplementedError


class _Played(Experiment):
    """An experiment that deals cards."""

    def __init__(self, chosen: list[Variant], seed: Number | None, jobs: Number | None) -> None:
        self.variants = chosen
        self.seed = secrets.randbelow(10**9) if seed is None else _number("seed", seed, limits.SEED)
        self.jobs = cores() if jobs is None else _number("jobs", jobs, limits.JOBS)

    def play(self, jobs: int) -> Iterator[int]:
        raise NotImplementedError

    def steps(self) -> Iterator[int]:
        functions = (function for one in self.variants for function in one.functions.values())
        slow = {
            f"{one.origin} runs slowly, as plain Python on one core: {one.why_plain}"
            for one in functions
            if not one.machine_code
        }
        if not can_compile():
            slow = set() if ON_A_PAGE else {NO_NUMBA}
        for step, done in enumerate(self.play(1 if slow else self.jobs)):
            for warning in () if step else sorted(slow):  # late, so that a failure is one line
                note(warning)
            yield done


class Simulation(_Played):
    """Measures the house edge. Its data is a list, with a dictionary for each variant."""

    def __init__(
        self,
        rules: str = "",
        *,
        play: Strategy | Sequence[Strategy] = "basic",
        bet: Strategy | Sequence[Strategy] = "flat",
        insure: Function | None = None,
        vary: str | Sequence[str] = (),
        by: str | None = None,
        rounds: Number = 10**6,
        limit: Number | None = None,
        seed: Number | None = None,
        jobs: Number | None = None,
    ) -> None:
        if by and by not in limits.BREAKDOWNS:
            raise UserError(f"by={by!r} is not possible: give {', '.join(limits.BREAKDOWNS)}")
        self.rounds = _number("rounds", rounds, limits.ROUNDS)
        chosen = _variants(rules, vary, play, bet, insure, limit, limits.MOST_VARIANTS)
        super().__init__(chosen, seed, jobs)
        self.total = self.rounds * len(chosen)
        self._runs = [Run(variant, Breakdown(by) if by else None) for variant in chosen]
        self.trace: Callable[[Step], None] | None = None  # if set, it is given every round

    @property
    def runs(self) -> list[Run]:
        return [run for run in self._runs if run.tally.rounds]

    def play(self, jobs: int) -> Iterator[int]:
        return play_rounds(self._runs, self.rounds, self.seed, jobs, self.trace)

    def data(self) -> Any:
        return simulation_report.data(self.runs, self.seed)

    def report(self) -> Report:
        return simulation_report.report(self.runs, self.seed)

    def plots(self) -> list[Plot]:
        return plots.of_simulation(self.runs)

    def verdict(self) -> list[str]:
        return simulation_report.verdict(self.runs)


class Bankrolls(_Played):
    """Plays many sittings. Its data is a dictionary, or a list if strategies are compared."""

    columns = 2

    def __init__(
        self,
        rules: str = "",
        *,
        play: Strategy | Sequence[Strategy] = "basic",
        bet: Strategy | Sequence[Strategy] = "flat",
        insure: Function | None = None,
        bank: Number = 500,
        target: Number | None = None,
        rounds: Number = 1000,
        sittings: Number = 10_000,
        limit: Number | None = None,
        seed: Number | None = None,
        jobs: Number | None = None,
    ) -> None:
        bank = _number("bank", bank, limits.BANK)
        target = None if target is None else _number("target", target, limits.BANK)
        rounds = _number("rounds", rounds, limits.SITTING_ROUNDS)
        self.sittings = _number("sittings", sittings, limits.SITTINGS)
        chosen = _variants(rules, (), play, bet, insure, limit, limits.MOST_BANKROLLS)
        super().__init__(chosen, seed, jobs)
        self.total = self.sittings * len(chosen)
        self._groups = [Sittings(variant, bank, rounds, target) for variant in chosen]

    @property
    def groups(self) -> list[Sittings]:
        return [group for group in self._groups if len(group.banks)]

    def play(self, jobs: int) -> Iterator[int]:
        return play_sittings(self._groups, self.sittings, self.seed, jobs)

    def data(self) -> Any:
        return bankroll_report.data(self.groups, self.seed)

    def report(self) -> Report:
        return bankroll_report.report(self.groups, self.seed)

    def plots(self) -> list[Plot]:
        return plots.of_bankrolls(self.groups)

    def verdict(self) -> list[str]:
        return list(map(bankroll_report.verdict, self.groups))


class Charting(Experiment):
    """The best chart, or another and its cost. Its data is a dictionary, or a list with `vary`."""

    def __init__(
        self,
        rules: str = "",
        *,
        play: str | PathLike[str] | Chart = "basic",
        vary: str | Sequence[str] = (),
        by: str | None = None,
    ) -> None:
        if by not in (None, "first", "up"):
            raise UserError(f"by={by!r} cannot be calculated: give first or up")
        if callable(play) or str(play).lower().endswith(".py"):
            raise UserError("a function has no chart: measure it by simulation")
        self.variants = _variants(rules, vary, play, "flat", None, None, limits.MOST_CHARTS)
        self._all = [chart_report.RatedChart(variant, by) for variant in self.variants]
        self.charts, self.total = self._all, len(self._all)

    def steps(self) -> Iterator[int]:
        for done in range(1, self.total + 1):
            self.charts = self._all[:done]
            self.data()
            yield done

    def data(self) -> Any:
        return chart_report.data(self.charts)

    def report(self) -> Report:
        return chart_report.report(self.charts)

    def plots(self) -> list[Plot]:
        return plots.of_charts(self.charts)

    def title(self) -> list[str]:
        return [self.charts[0].title]

    def verdict(self) -> list[str]:
        return list(map(chart_report.verdict, self.charts))

    def figure(self) -> Any:
        return super().figure() if self.charts[0].by else _pictures().charts_figure(self.charts)


class HandStudy(Experiment):
    """Each move's gain for these cards, such as "10 6" or [11, 7], in which 11 is an ace."""

    columns = 2

    def __init__(
        self,
        cards: str | Iterable[int | str],
        up: int | str,
        rules: str = "",
        *,
        after_split: bool = False,
    ) -> None:
        text = " ".join(map(str, _listed(cards)))
        self._data = hand_report.data(Rules.parse(_text(rules)), text, str(up), after_split)

    def data(self) -> Any:
        return self._data

    def report(self) -> Report:
        return hand_report.report(self._data)

    def plots(self) -> list[Plot]:
        return plots.of_hand(self._data)

    def verdict(self) -> list[str]:
        best, gains = self._data["best"], self._data["gains"]
        return [f"The best move is to {best}, which gains {gains[best]:+.3f} bets on average."]


def _run_to_the_end(kind: Callable[Settings, Experiment]) -> Callable[Settings, Any]:
    def run(*args: Settings.args, **keywords: Settings.kwargs) -> Any:
        experiment = kind(*args, **keywords)
        for _ in experiment.steps():
            pass
        return experiment.data()

    vars(run)["__signature__"], run.__doc__ = inspect.signature(kind), kind.__doc__  # for help()
    return run


simulate = _run_to_the_end(Simulation)
bankroll = _run_to_the_end(Bankrolls)
chart = _run_to_the_end(Charting)
hand = _run_to_the_end(HandStudy)


def _pictures() -> Any:
    return import_module("bitjack.lab.reports.pictures")  # matplotlib is an extra, and slow to load


def cores() -> int:
    """How many this process may use, which can be fewer than the computer has."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _listed(one_or_more: Any) -> list[Any]:
    several = isinstance(one_or_more, Iterable) and not isinstance(one_or_more, str | dict)
    return list(one_or_more) if several else [one_or_more]


def _text(rules: object) -> str:
    if not isinstance(rules, str):
        raise UserError(f'rules are text, such as "decks=2", and not a {type(rules).__name__}')
    return rules


def _number(name: str, number: Number, within: tuple[int, int]) -> int:
    try:
        return limits.count(str(number), within)
    except UserError as error:
        raise UserError(f"{name}={error}") from None


def _variants(
    rules: str,
    vary: str | Sequence[str],
    play: Strategy | Sequence[Strategy] | Chart,
    bet: Strategy | Sequence[Strategy],
    insure: Function | None,
    limit: Number | None,
    most: int,
) -> list[Variant]:
    plays, bets = _listed(play), _listed(bet)
    if not plays or not bets:
        raise UserError("give at least one player and one bettor")
    if not (insure is None or callable(insure)):
        raise UserError("insure must be a function")
    largest = None if limit is None else chips(str(_number("limit", limit, limits.BANK)), "limit")
    varied = list(map(_text, _listed(vary)))
    return variants(_text(rules), varied, plays, bets, insure, largest, most)
