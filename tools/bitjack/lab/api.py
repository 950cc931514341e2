"""The lab for a notebook or a script. Each function returns what its command's `--json` prints.

Rules are text, such as "decks=2,soft=hit". A player or a bettor is a name or a file, as on the
command line, or a function of `seen`. Give a list of them to compare. Bad input raises `UserError`.
"""

from collections.abc import Callable, Iterable, Sequence
from os import PathLike
from typing import Any

from bitjack.errors import UserError as UserError
from bitjack.errors import require_extra
from bitjack.lab import limits
from bitjack.lab.reports.bankroll_report import bankroll_objects
from bitjack.lab.reports.chart_report import chart_objects, judge
from bitjack.lab.reports.hand_report import hand_object
from bitjack.lab.reports.progress import note
from bitjack.lab.reports.simulation_report import sim_objects
from bitjack.lab.seen import Seen
from bitjack.lab.simulation.running import jobs_for, seed_or_new, why_slow
from bitjack.lab.simulation.strategy import Betting, Player, chips, own_betting, parse_betting
from bitjack.lab.simulation.variant import Variant, variants
from bitjack.source.rules import Rules

__all__ = ["UserError", "bankroll", "chart", "hand", "simulate"]

Function = Callable[[Seen], Any]
Strategy = str | PathLike[str] | Function
Number = int | float | str  # such as 1e6 or "1M"


def simulate(
    rules: str = "",
    *,
    play: Strategy | Sequence[Strategy] = "basic",
    bet: Strategy | Sequence[Strategy] = "flat",
    insure: Function | None = None,
    vary: str | Sequence[str] = (),
    by: str | None = None,
    rounds: Number = 10**6,
    limit: Number | None = None,
    seed: int | None = None,
    jobs: int | None = None,
) -> list[dict[str, Any]]:
    """Measure the house edge. Returns a dictionary for each variant."""
    require_extra("lab", "numba")
    from bitjack.lab.simulation.simulate import Run
    from bitjack.lab.simulation.simulate import simulate as play_rounds

    if by and by not in limits.BREAKDOWNS:
        raise UserError(f"by={by!r} is not possible: give one of {', '.join(limits.BREAKDOWNS)}")
    rounds = _number("rounds", rounds, limits.ROUNDS)
    chosen = _variants(rules, vary, play, bet, insure, limit, limits.MOST_VARIANTS)
    seed, jobs = _seed_and_jobs(seed, jobs, chosen)
    runs = [Run.of(variant, by) for variant in chosen]
    for _ in play_rounds(runs, rounds, seed, jobs):
        pass
    return sim_objects(runs, seed)


def bankroll(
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
    seed: int | None = None,
    jobs: int | None = None,
) -> Any:
    """Play many sittings. Returns a dictionary, or a list of them if strategies are compared."""
    require_extra("lab", "numba")
    from bitjack.lab.simulation.bankroll import Sittings, play_sittings

    bank = _number("bank", bank, limits.BANK)
    target = None if target is None else _number("target", target, limits.BANK)
    rounds = _number("rounds", rounds, limits.SITTING_ROUNDS)
    sittings = _number("sittings", sittings, limits.SITTINGS)
    chosen = _variants(rules, (), play, bet, insure, limit, limits.MOST_BANKROLLS)
    seed, jobs = _seed_and_jobs(seed, jobs, chosen)
    groups = [Sittings(variant, bank, rounds, target) for variant in chosen]
    for _ in play_sittings(groups, sittings, seed, jobs):
        pass
    return bankroll_objects(groups, seed)


def chart(
    rules: str = "", *, play: str | PathLike[str] = "basic", vary: str | Sequence[str] = ()
) -> Any:
    """The best chart, or another and its cost. Returns a dictionary, or a list if rules vary."""
    if callable(play):
        raise UserError("a function has no chart: measure it with simulate")
    return chart_objects(judge(_text(rules), _varied(vary), str(play)))


def hand(
    cards: str | Iterable[int | str], up: int | str, rules: str = "", *, after_split: bool = False
) -> dict[str, Any]:
    """Each move's gain for these cards, such as "10 6" or [11, 7], in which 11 is an ace."""
    text = " ".join(map(str, _listed(cards)))
    return hand_object(Rules.parse(_text(rules)), text, str(up), after_split)


def _listed(one_or_more: Any) -> list[Any]:
    several = isinstance(one_or_more, Iterable) and not isinstance(one_or_more, str)
    return list(one_or_more) if several else [one_or_more]


def _text(rules: object) -> str:
    if not isinstance(rules, str):
        raise UserError(f'rules are text, such as "decks=2", and not a {type(rules).__name__}')
    return rules


def _varied(vary: object) -> list[str]:
    return [_text(one) for one in ([vary] if isinstance(vary, dict) else _listed(vary))]


def _number(name: str, number: Number, within: tuple[int, int]) -> int:
    try:
        return limits.count(str(number), within)
    except UserError as error:
        raise UserError(f"{name}={error}") from None


def _seed_and_jobs(seed: int | None, jobs: int | None, chosen: list[Variant]) -> tuple[int, int]:
    seed = None if seed is None else _number("seed", seed, limits.SEED)
    jobs = None if jobs is None else _number("jobs", jobs, limits.JOBS)
    if reason := why_slow(chosen):
        note(reason)
    return seed_or_new(seed), jobs_for(jobs, chosen)


def _variants(
    rules: str,
    vary: str | Sequence[str],
    play: Strategy | Sequence[Strategy],
    bet: Strategy | Sequence[Strategy],
    insure: Function | None,
    limit: Number | None,
    most: int,
) -> list[Variant]:
    from bitjack.lab.simulation.own import functions_given

    plays, bets = _listed(play), _listed(bet)
    if not plays or not bets or not (insure is None or callable(insure)):
        raise UserError("give at least one player and one bettor, and a function for insure")
    largest = None if limit is None else chips(str(_number("limit", limit, limits.BANK)), "limit")
    own = iter(functions_given([one for one in (*plays, *bets, insure) if callable(one)]))
    players: list[str | Player] = []
    for one in plays:
        function = next(own) if callable(one) else None
        players.append(Player(function.key, own={"play": function}) if function else str(one))
    bettings: list[Betting] = []
    for one in bets:
        if function := next(own) if callable(one) else None:
            bettings.append(own_betting(function.key, {"bet": function}, largest))
        else:
            bettings.append(parse_betting(str(one), largest))
    for function in own:  # only `insure` can be left
        for betting in bettings:
            betting.own["insure"] = function
    return variants(_text(rules), _varied(vary), players, bettings, largest, most)
