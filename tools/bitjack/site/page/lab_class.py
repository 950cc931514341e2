"""A class's own results on the Lab tab: from their logs, or typed in from their boards."""

import re
from base64 import b64decode
from collections.abc import Iterator
from typing import Any

from bitjack.errors import UserError
from bitjack.lab.api import Experiment
from bitjack.lab.interval import Returns
from bitjack.lab.reports.plots import Plot, chips_bar, edge_bar, edge_plot
from bitjack.lab.reports.text import Report, TextTable, plus_minus
from bitjack.log.replay.classroom import ROUNDS_FOR_A_VERDICT, pool_logs

RUN_ROUNDS, RUN_STAKE = 1000, 10_000  # of one run of autoplay, with flat bets
LARGEST_FLAT, LARGEST_GAIN = 4000, 30_000  # far beyond any luck, so more is a slip
FEWEST_RUNS = 3  # for an interval
HOW = "type each board's gain, with spaces between, like chart: +120 -345 60"


class ClassExperiment(Experiment):
    def __init__(self, typed: str, logs: dict[str, str]) -> None:
        pooled = pool_logs((name, b64decode(data)) for name, data in logs.items())
        self.remarks = pooled.remarks
        self.rows: list[dict[str, Any]] = []
        for label, found in pooled.experiments.items():
            gains = [totals.returns.net for totals in found.players.values()]
            self._add(label, gains, found.pooled.samples, found.pooled, found.pooled.margin())
        for label, gains in _read_typed(typed).items():
            runs = Returns()
            for gain in gains:
                runs.add(RUN_STAKE, gain)
            rounds, margin = RUN_ROUNDS * len(gains), runs.margin(FEWEST_RUNS)
            self._add(f"{label} (typed in)", gains, rounds, runs, margin, _is_flat(label))

    def _add(
        self,
        label: str,
        gains: list[float],
        rounds: int,
        returns: Returns,
        margin: float | None,
        knows_stake: bool = True,
    ) -> None:
        if returns.per_100 is None:
            return
        is_sure = margin and abs(returns.per_100) > margin and rounds >= ROUNDS_FOR_A_VERDICT
        winner = "the bank wins" if returns.net < 0 else "the players win"
        chips = returns.staked / rounds  # what 1% of the stake comes to in 100 rounds
        self.rows.append(
            {
                "experiment": label,
                "players": len(gains),
                "ahead": sum(gain > 0 for gain in gains),
                "rounds": rounds,
                "net": int(returns.net),
                "edge_pct": -returns.per_100 if knows_stake else None,
                "ci95_pct": margin if knows_stake else None,
                "chips_per_100": returns.per_100 * chips,
                "chips_per_100_ci95": margin and margin * chips,
                "verdict": winner if is_sure else "too few rounds to tell who wins",
            }
        )

    def data(self) -> Any:
        return self.rows

    def title(self) -> list[str]:
        return ["The class's results, with 95% intervals"] if self.rows else []

    def verdict(self) -> list[str]:
        said = [f"For {row['experiment']}, {row['verdict']}." for row in self.rows]
        return said or ["Type in what the boards showed, or add their logs."]

    def report(self) -> Report:
        cells = [
            [
                row["experiment"],
                f"{row['ahead']} of {row['players']}",
                f"{row['rounds']:,}",
                f"{row['net']:+,}",
                "?"
                if row["edge_pct"] is None
                else plus_minus(row["edge_pct"], row["ci95_pct"], "%", 2),
            ]
            for row in self.rows
        ]
        headings = ["", "finished\nahead", "rounds", "class's\ngain", "house\nedge"]
        return [*[TextTable(headings, cells)] * bool(cells), *self.remarks]

    def plots(self) -> list[Plot]:
        rows = [(row["experiment"], row) for row in self.rows]
        if any(row["edge_pct"] is None for row in self.rows):
            bars = [
                chips_bar(name, r["chips_per_100"], r["chips_per_100_ci95"]) for name, r in rows
            ]
            return [Plot("The whole class", "Chips that the player wins in 100 rounds", bars)]
        bars = [edge_bar(name, row["edge_pct"], row["ci95_pct"]) for name, row in rows]
        return [edge_plot("The whole class", bars)] if bars else []


def _is_flat(label: str) -> bool:
    """A board does not show what autoplay's other bettors staked, so their edge is not known."""
    return not re.search("martingale|first", label.lower())


def _read_typed(typed: str) -> dict[str, list[float]]:
    """Lines such as `chart: +120 -340, 55`. A line with no name carries on from the one above."""
    found: dict[str, list[float]] = {}
    label = "chart"
    for line in re.sub("[\u2013\u2014\u2212]", "-", typed).splitlines():
        name, colon, numbers = line.rpartition(":")
        if re.search(r":|(^|\s)[-+][0-9]", name):
            raise UserError(f"“{name[:30]}” is not a name: give each experiment a line of its own")
        label = " ".join(name.lower().split()) if colon else label
        for word in _words(numbers):
            gain = int(word.replace(",", "")) if re.fullmatch(r"[-+]?[0-9][0-9,]{0,8}", word) else 1
            if gain % 5 or abs(gain) > (LARGEST_FLAT if _is_flat(label) else LARGEST_GAIN):
                raise UserError(f"“{word[:20]}” is not what a run of autoplay wins or loses: {HOW}")
            found.setdefault(label, []).append(gain)
    return found


def _words(numbers: str) -> Iterator[str]:
    """A comma parts two numbers, unless it is the one in such as 1,250."""
    for word in re.split(r"[\s;]+", numbers):
        thousands = re.fullmatch(r"([-+]?[1-9][0-9]?),[0-9]{3},?", word)
        if not thousands:
            yield from filter(None, word.split(","))
        elif int(thousands[1]) % 5:
            yield word.rstrip(",")
        else:
            raise UserError(f"“{word}” may be one number or two: {HOW}")
