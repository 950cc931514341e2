"""Several players' logs side by side, and what they add up to in each experiment.

Nothing here needs a terminal or a disk, so the web page uses it too.
"""

import csv
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from io import BytesIO, StringIO

from bitjack.errors import UserError, printable
from bitjack.files import spreadsheet_text
from bitjack.lab.interval import FEWEST_SAMPLES, Returns
from bitjack.log.reader import read_events
from bitjack.log.replay.findings import Finding
from bitjack.log.replay.log_check import LogCheck, SeenRounds
from bitjack.log.replay.referee import Round
from bitjack.log.replay.remarks import TROUBLES, count, doubts_in, remark_on, trouble_in
from bitjack.log.replay.totals import Totals

Players = Mapping[str, Totals]

WHOLE_CLASS = "whole class"
LONGEST_NAME = 30
ROUNDS_FOR_A_VERDICT = 1000
COLUMNS = (
    *("player", "rounds", "staked", "net", "bank", "won_per_100_bet", "ci95", "accuracy_pct"),
    *("mistakes_cost", "ride_route", "ride_stop", "ride_score", "problems", "experiment"),
)


@dataclass
class Pool:
    autoplay: bool
    players: dict[str, Totals] = field(default_factory=dict)
    pooled: Returns = field(default_factory=Returns)  # a round that two logs share counts once


class ClassResults:
    """Rounds that disagree with the rules are in no experiment."""

    def __init__(self) -> None:
        self.players: dict[str, Totals] = {}
        self.experiments: dict[str, Pool] = {}  # by label
        self.remarks: list[str] = []
        self.troubles: dict[str, str] = {}  # by player
        self._seen = SeenRounds()

    def add_log(self, name: str, findings: Iterable[Finding], autoplay: bool = False) -> Totals:
        """`autoplay` says which kind of round the player's own totals count."""
        totals, copied = Totals(autoplay), 0
        for finding in findings:
            totals.add(finding)
            if remark := remark_on(finding):
                self.remarks.append(f"{name}, {remark}")
            elif isinstance(finding, Round):
                copied += not self._add_round(name, finding)
        shared = f"has {count(copied, 'round')} of another log, pooled only once" if copied else ""
        if trouble := ", and ".join(filter(None, (trouble_in(totals), shared))):
            self.troubles[name] = trouble
            self.remarks.append(f"{name} {trouble}")
        if doubts := doubts_in(totals):
            self.remarks.append(f"{name} has gaps: {doubts}")
        self.players[name] = totals
        return totals

    def _add_round(self, name: str, round_: Round) -> bool:
        """Returns whether the round is new to the class."""
        kind = "Autoplay" if round_.autoplayed else "By hand"
        label = round_.experiment or f"{kind}: {short_name(name)}'s log does not say how"
        experiment = self.experiments.setdefault(label, Pool(round_.autoplayed))
        if name not in experiment.players:
            experiment.players[name] = Totals(round_.autoplayed)
        experiment.players[name].add(round_)
        if is_new := self._seen.is_new(round_):
            experiment.pooled.add(round_.stake or 0, round_.net or 0)
        return is_new


def pool_logs(logs: Iterable[tuple[str, bytes | str]]) -> ClassResults:
    """From each log's name and content. One that cannot be used gets a remark."""
    results = ClassResults()
    for given, content in logs:
        name = given
        while name in results.players:
            name += "+"
        data = content.encode(errors="replace") if isinstance(content, str) else content
        try:
            totals = results.add_log(name, LogCheck().follow(read_events(BytesIO(data))))
            if not (totals.rounds or totals.other_rounds or totals.rode):
                results.remarks.append(f"{name} has no finished rounds of blackjack in it")
        except UserError as error:
            results.remarks.append(f"{name}: {error}")
    return results


def conclusion(total: Returns) -> list[str]:
    if total.per_100 is None:
        return []
    lines = [f"Together: {total.samples:,} rounds, {total.staked:,} chips bet, net {total.net:+,}."]
    result = f"That is {total.per_100:+.2f} for each 100 chips bet"
    if (margin := total.margin()) is None:
        return [*lines, f"{result}. An interval needs {FEWEST_SAMPLES} rounds."]
    low, high = total.per_100 - margin, total.per_100 + margin
    lines.append(f"{result} (95% interval {low:+.2f} to {high:+.2f}).")
    if total.samples < ROUNDS_FOR_A_VERDICT or low <= 0 <= high:
        return [*lines, "These rounds are too few to tell who wins in the long run."]
    winner = "the bank is ahead" if high < 0 else "the players are ahead"
    return [*lines, f"The interval leaves out 0, so {winner} by more than luck usually gives."]


def as_csv(results: ClassResults) -> bytes:
    """For each experiment, a row for each player and one for the class."""
    text = StringIO()
    writer = csv.DictWriter(text, COLUMNS)
    writer.writeheader()
    pooled = {name for one in results.experiments.values() for name in one.players}
    for label, experiment in results.experiments.items():
        labelled = {"experiment": spreadsheet_text(label)}
        for name, totals in ranked(experiment.players):
            writer.writerow(_row(name, totals, results.players.get(name, totals)) | labelled)
        writer.writerow({"player": WHOLE_CLASS, **_money(experiment.pooled)} | labelled)
    for name, whole_log in ranked(results.players):
        if name not in pooled:  # such as one with only rides
            writer.writerow(_row(name, Totals(), whole_log))
    # Without a byte-order mark, Excel garbles a name such as Zoë.
    return text.getvalue().encode("utf-8" if text.getvalue().isascii() else "utf-8-sig")


def _row(name: str, totals: Totals, whole_log: Totals) -> dict[str, object]:
    route, stop, score, _ = whole_log.best_ride or [None] * 4
    return {
        "player": spreadsheet_text(name),
        **_money(totals.returns),
        "bank": totals.bank,
        "accuracy_pct": _rounded(totals.accuracy),
        "mistakes_cost": None if totals.accuracy is None else _rounded(totals.cost),
        "ride_route": route,
        "ride_stop": stop,
        "ride_score": score,
        "problems": sum(whole_log.found[kind] for kind in TROUBLES),
    }


def _money(returns: Returns) -> dict[str, float | None]:
    return {
        "rounds": returns.samples,
        "staked": returns.staked,
        "net": returns.net,
        "won_per_100_bet": _rounded(returns.per_100),
        "ci95": _rounded(returns.margin()),
    }


def _rounded(number: float | None) -> float | None:
    return None if number is None else round(number, 2)


def short_name(name: str) -> str:
    name = printable(name)
    return name if len(name) <= LONGEST_NAME else "..." + name[3 - LONGEST_NAME :]


def ranked(players: Players) -> list[tuple[str, Totals]]:
    return sorted(players.items(), key=lambda item: (-item[1].returns.net, item[0]))
