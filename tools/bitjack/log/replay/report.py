"""Say what a replay finds, as it finds it."""

from rich.table import Column, Table

from bitjack.console import say, show
from bitjack.log.events import Disagreement
from bitjack.log.replay.findings import Damaged, Finding, NotLogged, Remark, RideHand
from bitjack.log.replay.referee import MOVE_NAMES, Round
from bitjack.log.replay.reproduce import play_command
from bitjack.log.replay.totals import Totals

MISTAKES_SHOWN = 10


class Report:
    """`wanted` is the number of a round whose `bitjack play` command is to be shown."""

    def __init__(self, wanted: int | None = None, every_mistake: bool = False) -> None:
        self.totals = Totals()
        self.wanted_found = False
        self._wanted = wanted
        self._every_mistake = every_mistake
        self._mistakes_shown = 0
        self._has_spoken = False

    def add(self, finding: Finding) -> None:
        self.totals.add(finding)
        match finding:
            case NotLogged(line, rounds):
                self._say(f"line {line}: the log skips {count(rounds, 'round')}")
            case Remark(line, text):
                self._say(f"line {line}: {text}")
            case Damaged(line, text):
                self._say(f"line {line}: `{text}` looks damaged, so its round is not checked")
            case Disagreement():
                self._say(str(finding))
            case RideHand(hand) if hand.problem:
                self._say(
                    f"line {hand.problem.line}: a ride's hand disagrees: {hand.problem.reason}"
                )
            case Round():
                self._add_round(finding)

    def _say(self, line: str) -> None:
        self._has_spoken = True
        say(line)

    def finish(self) -> None:
        totals = self.totals
        if 0 < self._mistakes_shown < totals.mistakes:
            say(f"... and {totals.mistakes - self._mistakes_shown} more: --mistakes lists them all")
        if self._has_spoken:
            say("")
        table = Table.grid(Column(min_width=12))
        for name, value in totals.figures().items():
            table.add_row(name, value)
        show(table)
        if not (totals.disagreements or totals.damaged):
            say(verdict(totals))

    def _add_round(self, round_: Round) -> None:
        name = "round ?" if round_.number is None else f"round {round_.number}"
        if self._every_mistake or self._wanted in (None, round_.number):
            self._show_mistakes(name, round_)
        if problem := round_.problem:
            self._say(f"line {problem.line}: {name} disagrees: {problem.reason}")
            if command := play_command(round_):
                say(f"  {command}")
        if self._wanted is not None and round_.number == self._wanted:
            self.wanted_found = True
            self._say(f"{name}, from line {round_.bet.line}:")
            say(play_command(round_) or "(the buttons cannot play this round)")

    def _show_mistakes(self, name: str, round_: Round) -> None:
        for line, situation, move, _, best, cost in round_.decisions:
            has_room = self._every_mistake or self._mistakes_shown < MISTAKES_SHOWN
            if has_room and best is not None and best != move:
                self._mistakes_shown += 1
                advice = f"{MOVE_NAMES[move]} on {situation}; best is {MOVE_NAMES[best]}"
                loss = f"an average loss of {cost:,.2f} chips"
                self._say(f"mistake in {name}: {advice} (line {line}), {loss}")


def verdict(totals: Totals) -> str:
    """For a log in which nothing was found wrong. It claims no more than was checked."""
    if totals.refereed or totals.ride_hands:
        return f"Every {'other ' * bool(totals.unchecked_hands)}round agrees with the rules."
    return "The chips add up." if totals.rounds else "No round could be checked."


def count(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"
