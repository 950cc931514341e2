"""Turns `--play` and `--bet` into charts, bettors and users' functions."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from bitjack.errors import UserError
from bitjack.lab.charts.chart import Chart
from bitjack.lab.charts.chart_file import Reading, read_file
from bitjack.lab.charts.words import CARD_WORDS
from bitjack.lab.exact.kept import chart_for
from bitjack.lab.simulation.bettor import (
    DEFAULT_LIMIT,
    FIRST_CARD,
    FLAT,
    HI_LO,
    MARTINGALE,
    UNIT,
    Bettor,
)
from bitjack.lab.simulation.user_functions import UserFunction, functions_given, functions_in_file
from bitjack.source.rules import Rules

LARGEST_BET = 100_000
PLAYERS = "basic, dealer, never-bust, stick:N, a chart's .csv file or a .py file"
BETTORS = (
    "flat, first-card:A=100,T=50, martingale:limit=1000, hi-lo:spread=8,insure=3 or a .py file"
)
KINDS = {"flat": FLAT, "first-card": FIRST_CARD, "martingale": MARTINGALE, "hi-lo": HI_LO}


@dataclass(frozen=True)
class Player:
    """`--play`. Its chart may depend on the table's rules."""

    name: str
    fixed: Chart | None = None
    functions: dict[str, UserFunction] = field(default_factory=dict)
    path: Path | None = None
    reading: Reading | None = None  # of a chart file

    @property
    def how_read(self) -> str:
        return f"{self.name}: {self.reading.summary}" if self.reading else ""

    def chart(self, rules: Rules) -> Chart:
        if self.reading:
            return self.reading.chart(rules)
        if self.fixed:
            return self.fixed
        if self.name == "dealer":
            limit, hits_soft = int(rules.as_dict()["dealer"]), rules.as_dict()["soft"] == "hit"
            return Chart.by_total(lambda total, soft: total < limit + (soft and hits_soft))
        return chart_for(rules)  # for `basic`, and for `seen.best` in a user's function


@dataclass(frozen=True)
class Betting:
    """`--bet`."""

    name: str
    bettor: Bettor
    functions: dict[str, UserFunction] = field(default_factory=dict)
    path: Path | None = None


def strategies(
    plays: Sequence[Any], bets: Sequence[Any], insure: Any, limit: int | None
) -> tuple[list[Player], list[Betting]]:
    """Each of `plays` and `bets` is a name, a file or a function. A player may be a `Chart`."""
    functions = iter(functions_given([one for one in (*plays, *bets, insure) if callable(one)]))

    def player(one: Any) -> Player:
        if isinstance(one, Chart):
            return Player("Your chart", one)
        if not callable(one):
            return parse_player(str(one))
        function = next(functions)
        function.is_player = True
        return Player(function.key, functions={"play": function})

    def betting(one: Any) -> Betting:
        if not callable(one):
            return parse_betting(str(one), limit)
        function = next(functions)
        return user_betting(function.key, {"bet": function}, limit)

    players, bettings = list(map(player, plays)), list(map(betting, bets))
    if insure:
        insurer = next(functions)
        for one in bettings:
            one.functions["insure"] = insurer
    return players, bettings


def parse_player(text: str) -> Player:
    name = text.strip().lower()
    if name in ("basic", "dealer"):
        return Player(name)
    if name == "never-bust":
        return Player(name, Chart.by_total(lambda total, soft: total < (18 if soft else 12)))
    if re.fullmatch(r"stick([:=].*)?", name):
        limit = _whole(name[len("stick:") :], "the N of stick:N", 2, 21)
        return Player(f"stick:{limit}", Chart.by_total(lambda total, soft: total < limit))
    path = Path(text)
    if name.endswith(".py"):
        return Player(text, functions=functions_in_file(path, "play"), path=path)
    if not path.suffix and not path.is_file():
        raise UserError(f"unknown player {text[:40]!r}: --play takes {PLAYERS}")
    return Player(text, path=path, reading=read_file(path))


def parse_betting(text: str, limit: int | None = None) -> Betting:
    """`limit` is the table's, from `--limit`."""
    if text.lower().endswith(".py"):
        return user_betting(text, functions_in_file(Path(text), "bet"), limit, Path(text))
    name = re.sub(r"\s*([:=,])\s*", r"\1", text.strip().lower())
    kind, _, rest = name.partition(":")
    if kind not in KINDS:
        raise UserError(f"unknown bettor {text[:40]!r}: --bet takes {BETTORS}")
    bettor = Bettor(KINDS[kind])
    settings = _settings(kind, rest)
    largest = limit or DEFAULT_LIMIT
    if kind == "first-card":
        largest = _set_first_cards(bettor, settings)
    elif kind == "hi-lo":
        largest = _set_counting(bettor, settings)
    elif kind == "martingale" and "limit" in settings:
        largest = chips(settings.pop("limit"), "martingale's limit")
    if settings:
        raise UserError(f"{kind} has no setting {next(iter(settings))[:20]!r}: write {BETTORS}")
    if limit and largest > limit:
        raise UserError(f"--bet {name} bets up to {largest}, over --limit {limit}: raise the limit")
    bettor.limit = largest
    spelled = {"martingale": f"{kind}:limit={largest}", "first-card": f"{kind}:{rest.upper()}"}
    return Betting(spelled.get(kind, name), bettor)


def user_betting(
    name: str, functions: dict[str, UserFunction], limit: int | None, path: Path | None = None
) -> Betting:
    bettor = Bettor()
    bettor.limit = limit or bettor.limit
    return Betting(name, bettor, functions, path)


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
            raise UserError(f"--bet gives {key[:20]} twice: keep one of them")
        settings[key] = setting
    return settings


def _set_first_cards(bettor: Bettor, settings: dict[str, str]) -> int:
    if not settings:
        raise UserError("first-card needs its bets: write it like first-card:A=100,T=50")
    bets: dict[int, int] = {}
    for card in list(settings):
        value = CARD_WORDS.get(card)
        if value is None:
            raise UserError(f"there is no card {card[:20]!r}: first-card takes A, 2 to 9 and T")
        bet = chips(settings.pop(card), f"the bet on {card.upper()}")
        if bets.setdefault(value, bet) != bet:
            raise UserError(
                f"{card.upper()} has two bets, since first-card goes by value: keep one"
            )
        bettor.by_first_card[value] = bet
    return max(bets.values())


def _set_counting(bettor: Bettor, settings: dict[str, str]) -> int:
    if "spread" in settings:
        spread = settings.pop("spread").removeprefix("1-")  # counters write 1-8
        bettor.spread = _whole(spread, "hi-lo's spread", 1, LARGEST_BET // UNIT)
    if "insure" in settings:
        count = settings.pop("insure")
        if count != "no" and not re.fullmatch(r"[-+]?[0-9]{1,3}(\.[0-9]+)?", count):
            raise UserError(f"insure={count[:20]} is not possible: give a true count, or no")
        bettor.insure_from = math.inf if count == "no" else float(count)
    return bettor.spread * UNIT


def chips(text: str, what: str) -> int:
    bet = _whole(text, what, UNIT, LARGEST_BET)
    if bet % UNIT:
        raise UserError(f"{what} cannot be {bet}: bets are multiples of {UNIT}")
    return bet


def _whole(text: str, what: str, lowest: int, highest: int) -> int:
    if not re.fullmatch(r"[0-9]{1,9}", text) or not lowest <= int(text) <= highest:
        raise UserError(f"{what} cannot be {text[:20]!r}: give a number from {lowest} to {highest}")
    return int(text)
