"""Say what a replay finds, as it finds it."""

from bitjack.errors import drop_unread_output, printable
from bitjack.log.replay.reader import Disagreement
from bitjack.log.replay.referee import MOVE_NAMES, Round
from bitjack.log.replay.reproduce import play_command
from bitjack.log.replay.session import Damaged, Finding, Missing, Remark, RideHand
from bitjack.log.replay.summary import Summary

MISTAKES_SHOWN = 10


class Report:
    """`wanted` is the number of a round whose `bitjack play` command is to be shown."""

    def __init__(self, wanted: int | None = None, every_mistake: bool = False) -> None:
        self.summary = Summary()
        self.wanted_found = False
        self._wanted = wanted
        self._every_mistake = every_mistake
        self._mistakes_shown = 0
        self._has_spoken = False

    def add(self, finding: Finding) -> None:
        self.summary.add(finding)
        match finding:
            case Missing(line, rounds):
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
        summary = self.summary
        if 0 < self._mistakes_shown < summary.mistakes:
            say(
                f"... and {summary.mistakes - self._mistakes_shown} more: --mistakes lists them all"
            )
        if self._has_spoken:
            say("")
        for line in summary.lines():
            say(line)
        if not (summary.disagreements or summary.damaged):
            say(verdict(summary))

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


def verdict(summary: Summary) -> str:
    """For a log in which nothing was found wrong. It claims no more than was checked."""
    if summary.refereed or summary.ride_hands:
        return f"Every {'other ' * bool(summary.unchecked_hands)}round agrees with the rules."
    return "The chips add up." if summary.rounds else "No round could be checked."


def say(line: str) -> None:
    """ASCII alone, so that no text from a log can upset any terminal."""
    try:
        print(printable(line).encode("ascii", "backslashreplace").decode(), flush=True)
    except OSError as error:
        if not drop_unread_output(error):  # with no reader, the files and the status still matter
            raise


def count(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"
