"""Say what a replay finds, as it finds it."""

from collections import defaultdict

from rich.table import Column, Table

from bitjack.console import say, show
from bitjack.log.replay.findings import Finding
from bitjack.log.replay.referee import MOVE_NAMES, Round
from bitjack.log.replay.remarks import remark_on, round_name, trouble_in, verdict
from bitjack.log.replay.reproduce import play_command
from bitjack.log.replay.totals import Totals

MISTAKES_SHOWN = 10


class Report:
    """`wanted` is the number of a round whose `bitjack play` command is to be shown."""

    def __init__(self, autoplay: bool, wanted: int | None, every_mistake: bool) -> None:
        self.totals = Totals(autoplay)
        self.wanted_found = False
        self._experiments: dict[str, Totals] = defaultdict(lambda: Totals(autoplay))
        self._wanted = wanted
        self._every_mistake = every_mistake
        self._mistakes_shown = 0
        self._has_spoken = False

    def add(self, finding: Finding) -> None:
        self.totals.add(finding)
        if remark := remark_on(finding):
            self._say(remark)
        if isinstance(finding, Round) and finding.autoplayed == self.totals.autoplay:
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
        if totals.autoplay:
            for label, one in self._experiments.items():
                say(label or "Autoplay, in a way that the log does not give")
                _show_figures(one)
                say("")
        else:
            _show_figures(totals)
        if not trouble_in(totals):
            say(verdict(totals))

    def _add_round(self, round_: Round) -> None:
        name = round_name(round_)
        if round_.problem is None:
            self._experiments[round_.experiment].add(round_)
        elif command := play_command(round_):
            say(f"  {command}")
        if self._every_mistake or self._wanted in (None, round_.number):
            self._show_mistakes(name, round_)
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


def _show_figures(totals: Totals) -> None:
    table = Table.grid(Column(min_width=12))
    for name, value in totals.figures().items():
        table.add_row(name, value)
    show(table)
