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
from dataclasses import KW_ONLY, dataclass
from itertools import takewhile
from os import PathLike
from typing import Any, ParamSpec

from bitjack.cache import ON_A_PAGE
from bitjack.console import note
from bitjack.errors import UserError
from bitjack.lab import limits
from bitjack.lab.charts.chart import Chart
from bitjack.lab.limits import count
from bitjack.lab.reports import bankroll_report, chart_report, hand_report, plots, simulation_report
from bitjack.lab.reports.plots import Plot
from bitjack.lab.reports.text import Report
from bitjack.lab.seen import Seen
from bitjack.lab.simulation.bankroll import Sittings, play_sittings
from bitjack.lab.simulation.batches import can_compile
from bitjack.lab.simulation.breakdown import Breakdown
from bitjack.lab.simulation.simulate import Run, Step, play_rounds
from bitjack.lab.simulation.strategy import chips, strategies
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

    def title(self) -> list[str]:
        """The report's first paragraph."""
        return [str(line) for line in takewhile(bool, self.report())]

    def verdict(self) -> list[str]:
        """The conclusion so far, in a sentence or a few."""
        raise NotImplementedError


@dataclass
class _Dealing(Experiment):
    """An experiment that deals cards, and the settings that all of those have."""

    rules: str = ""
    _: KW_ONLY
    play: Strategy | Sequence[Strategy] = "basic"
    bet: Strategy | Sequence[Strategy] = "flat"
    insure: Function | None = None
    limit: Number | None = None
    seed: Number | None = None
    jobs: Number | None = None

    def _set_up(self, vary: str | Sequence[str], most_variants: int) -> None:
        seed = secrets.randbelow(10**9) if self.seed is None else self.seed
        self._seed = count("seed", seed, limits.SEED)
        self._jobs = cores() if self.jobs is None else count("jobs", self.jobs, limits.JOBS)
        limit = None if self.limit is None else chips("limit", self.limit)
        players, bettors = strategies(_listed(self.play), _listed(self.bet), self.insure, limit)
        self.variants = variants(_text(self.rules), _texts(vary), players, bettors, most_variants)

    def _deal(self, jobs: int) -> Iterator[int]:
        raise NotImplementedError

    def steps(self) -> Iterator[int]:
        reasons = self._why_slow()
        for done in self._deal(1 if reasons else self._jobs):
            while reasons:  # only after a step, so that a function's failure is the only line
                note(reasons.pop(0))
            yield done

    def _why_slow(self) -> list[str]:
        if not can_compile():
            return [] if ON_A_PAGE else [NO_NUMBA]
        reasons = {
            f"{function.origin} runs slowly, as plain Python on one core: {function.why_plain}"
            for variant in self.variants
            for function in variant.functions.values()
            if not function.machine_code
        }
        return sorted(reasons)


@dataclass(kw_only=True)
class Simulation(_Dealing):
    """Measures the house edge. Its data is a list, with a dictionary for each variant."""

    vary: str | Sequence[str] = ()
    by: str | None = None
    rounds: Number = 10**6

    def __post_init__(self) -> None:
        by = self.by
        if by and by not in limits.BREAKDOWNS:
            raise UserError(f"by={by!r} is not possible: give {', '.join(limits.BREAKDOWNS)}")
        self._rounds = count("rounds", self.rounds, limits.ROUNDS)
        self._set_up(self.vary, limits.MOST_VARIANTS)
        self.total = self._rounds * len(self.variants)
        self._runs = [Run(variant, Breakdown(by) if by else None) for variant in self.variants]
        self.trace: Callable[[Step], None] | None = None  # if set, it is given every round

    @property
    def runs(self) -> list[Run]:
        return [run for run in self._runs if run.tally.rounds]

    def _deal(self, jobs: int) -> Iterator[int]:
        return play_rounds(self._runs, self._rounds, self._seed, jobs, self.trace)

    def data(self) -> Any:
        return simulation_report.data(self.runs, self._seed)

    def report(self) -> Report:
        return simulation_report.report(self.runs, self._seed)

    def plots(self) -> list[Plot]:
        return plots.of_simulation(self.runs)

    def verdict(self) -> list[str]:
        return simulation_report.verdict(self.runs)


@dataclass(kw_only=True)
class Bankrolls(_Dealing):
    """Plays many sittings. Its data is a dictionary, or a list if strategies are compared."""

    bank: Number = 500
    target: Number | None = None
    rounds: Number = 1000
    sittings: Number = 10_000

    columns = 2

    def __post_init__(self) -> None:
        bank = count("bank", self.bank, limits.BANK)
        target = None if self.target is None else count("target", self.target, limits.BANK)
        rounds = count("rounds", self.rounds, limits.SITTING_ROUNDS)
        self._sittings = count("sittings", self.sittings, limits.SITTINGS)
        self._set_up((), limits.MOST_BANKROLLS)
        self.total = self._sittings * len(self.variants)
        self._groups = [Sittings(variant, bank, rounds, target) for variant in self.variants]

    @property
    def groups(self) -> list[Sittings]:
        return [group for group in self._groups if len(group.banks)]

    def _deal(self, jobs: int) -> Iterator[int]:
        return play_sittings(self._groups, self._sittings, self._seed, jobs)

    def data(self) -> Any:
        return bankroll_report.data(self.groups, self._seed)

    def report(self) -> Report:
        return bankroll_report.report(self.groups, self._seed)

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
        if any(callable(one) or str(one).lower().endswith(".py") for one in _listed(play)):
            raise UserError("a function has no chart: measure it by simulation")
        players, bettors = strategies(_listed(play), ["flat"])
        self.variants = variants(_text(rules), _texts(vary), players, bettors, limits.MOST_CHARTS)
        self._all = [chart_report.RatedChart(variant, by) for variant in self.variants]
        self.charts, self.total = self._all, len(self._all)

    def steps(self) -> Iterator[int]:
        for done in range(1, self.total + 1):
            self.charts = self._all[:done]
            self.data()  # which calculates all that the newest chart needs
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


def _texts(vary: object) -> list[str]:
    return list(map(_text, _listed(vary)))
