"""Turns `--play` and `--bet` into charts, bettors and users' functions."""

import math
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from bitjack.errors import UserError
from bitjack.lab import limits
from bitjack.lab.charts.chart import Chart
from bitjack.lab.charts.chart_file import read_file
from bitjack.lab.charts.words import CARD_WORDS
from bitjack.lab.exact.kept import chart_for
from bitjack.lab.simulation.bettor import FIRST_CARD, FLAT, HI_LO, MARTINGALE, UNIT, Bettor
from bitjack.lab.simulation.user_functions import UserFunction, functions_in_file
from bitjack.lab.simulation.user_source import NotebookSource
from bitjack.source.rules import Rules

PLAYERS = "basic, dealer, never-bust, stick:N, a chart's .csv file or a .py file"
BETTORS = (
    "flat, first-card:A=100,T=50, martingale:limit=1000, hi-lo:spread=8,insure=3 or a .py file"
)
KINDS = {"flat": FLAT, "first-card": FIRST_CARD, "martingale": MARTINGALE, "hi-lo": HI_LO}


@dataclass(frozen=True)
class Player:
    """`--play`. A user's function has the best chart, for `seen.best`."""

    name: str
    chart: Callable[[Rules], Chart] = chart_for
    functions: dict[str, UserFunction] = field(default_factory=dict)
    path: Path | None = None
    read_as: str = ""  # how its chart file was understood


@dataclass(frozen=True)
class Betting:
    """`--bet`."""

    name: str
    bettor: Bettor
    functions: dict[str, UserFunction] = field(default_factory=dict)
    path: Path | None = None


def strategies(
    plays: Sequence[Any], bets: Sequence[Any], insure: Any = None, limit: int | None = None
) -> tuple[list[Player], list[Betting]]:
    """Each of `plays` and `bets` is a name, a file or a function. A player may be a `Chart`."""
    if not plays or not bets:
        raise UserError("give at least one player and one bettor")
    if not (insure is None or callable(insure)):
        raise UserError("insure must be a function")
    notebook = NotebookSource()

    def given(role: str, function: Any) -> UserFunction:
        name = notebook.add(function)
        return UserFunction(role, function, notebook, key=name, origin=name)

    def player(one: Any) -> Player:
        if isinstance(one, Chart):
            return Player("Your chart", lambda rules: one)
        if not callable(one):
            return parse_player(str(one))
        function = given("play", one)
        return Player(function.origin, functions={"play": function})

    def betting(one: Any) -> Betting:
        if not callable(one):
            return parse_betting(str(one), limit)
        function = given("bet", one)
        return Betting(function.origin, Bettor(limit=limit), {"bet": function})

    players, bettings = list(map(player, plays)), list(map(betting, bets))
    if insure:
        insurer = given("insure", insure)
        for one in bettings:
            one.functions["insure"] = insurer
    return players, bettings


def parse_player(text: str) -> Player:
    name, path = text.strip().lower(), Path(text)
    if name == "basic":
        return Player(name)
    if name == "dealer":
        return Player(name, _dealers_chart)
    if name == "never-bust":
        return Player(name, lambda rules: Chart.hitting_below(hard=12, soft=18))
    if re.fullmatch(r"stick([:=].*)?", name):
        total = limits.count("stick", name[len("stick:") :], (2, 21))
        return Player(f"stick:{total}", lambda rules: Chart.hitting_below(total, total))
    if name.endswith(".py"):
        return Player(text, functions=functions_in_file(path, "play"), path=path)
    if not path.suffix and not path.is_file():
        raise UserError(f"unknown player {text[:40]!r}: --play takes {PLAYERS}")
    reading = read_file(path)
    return Player(text, reading.chart, path=path, read_as=reading.summary)


def _dealers_chart(rules: Rules) -> Chart:
    total = int(rules.as_dict()["dealer"])
    return Chart.hitting_below(total, total + 1 if rules.as_dict()["soft"] == "hit" else total)


def parse_betting(text: str, limit: int | None = None) -> Betting:
    """`limit` is the table's, from `--limit`."""
    if text.lower().endswith(".py"):
        return Betting(text, Bettor(limit=limit), functions_in_file(Path(text), "bet"), Path(text))
    name = re.sub(r"\s*([:=,])\s*", r"\1", text.strip().lower())
    kind, _, rest = name.partition(":")
    if kind not in KINDS:
        raise UserError(f"unknown bettor {text[:40]!r}: choose from {BETTORS}")
    bettor, settings = Bettor(KINDS[kind], limit), _settings(kind, rest)
    if kind == "first-card":
        _set_first_cards(bettor, settings)
        name = f"{kind}:{rest.upper()}"
    elif kind == "hi-lo":
        _set_counting(bettor, settings)
    elif kind == "martingale":
        bettor.limit = chips("limit", settings.pop("limit", bettor.limit))
        name = f"{kind}:limit={bettor.limit}"
    if settings:
        raise UserError(f"{kind} has no setting {next(iter(settings))[:20]!r}: write {BETTORS}")
    if limit and bettor.limit > limit:
        raise UserError(f"{name} bets up to {bettor.limit}, over the limit of {limit}: raise it")
    return Betting(name, bettor)


def _settings(kind: str, text: str) -> dict[str, str]:
    """Reads `a=1,b=2`. A bare number is martingale's limit, or hi-lo's spread."""
    bare = {"martingale": "limit", "hi-lo": "spread"}.get(kind)
    settings: dict[str, str] = {}
    for item in text.replace(",", " ").split():
        key, equals, setting = item.partition("=")
        if not equals:
            if not bare or settings:
                raise UserError(f"cannot read {item[:20]!r} in --bet: write {BETTORS}")
            key, setting = bare, item
        if key in settings:
            raise UserError(f"the bettor gives {key[:20]} twice: keep one of them")
        settings[key] = setting
    return settings


def _set_first_cards(bettor: Bettor, settings: dict[str, str]) -> None:
    if not settings:
        raise UserError("first-card needs its bets: write it like first-card:A=100,T=50")
    bets: dict[int, int] = {}
    for card in list(settings):
        value = CARD_WORDS.get(card)
        if value is None:
            raise UserError(f"there is no card {card[:20]!r}: first-card takes A, 2 to 9 and T")
        bet = chips(card.upper(), settings.pop(card))
        if bets.setdefault(value, bet) != bet:
            raise UserError(
                f"{card.upper()} has two bets, since first-card goes by value: keep one"
            )
        bettor.by_first_card[value] = bet
    bettor.limit = max(bets.values())


def _set_counting(bettor: Bettor, settings: dict[str, str]) -> None:
    if "spread" in settings:
        spread = settings.pop("spread").removeprefix("1-")  # counters write 1-8
        bettor.spread = limits.count("spread", spread, (1, limits.BET[1] // UNIT))
    if "insure" in settings:
        count = settings.pop("insure")
        if count != "no" and not re.fullmatch(r"[-+]?[0-9]{1,3}(\.[0-9]+)?", count):
            raise UserError(f"insure={count[:20]} is not possible: give a true count, or no")
        bettor.insure_from = math.inf if count == "no" else float(count)
    bettor.limit = bettor.spread * UNIT


def chips(name: str, given: object) -> int:
    bet = limits.count(name, given, limits.BET)
    if bet % UNIT:
        raise UserError(f"{name}={bet} is not possible: bets are multiples of {UNIT}")
    return bet
