"""Say what a replay finds, as it finds it."""

from collections import defaultdict

from rich.table import Column, Table

from bitjack.console import say, show
from bitjack.log.replay import findings
from bitjack.log.replay.referee import MOVE_NAMES, Round
from bitjack.log.replay.remarks import remark_on, trouble_in, verdict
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

    def add(self, finding: findings.Finding) -> None:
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
        if round_.problem is None:
            self._experiments[round_.experiment].add(round_)
        elif command := play_command(round_):
            say(f"  {command}")
        if self._every_mistake or self._wanted in (None, round_.number):
            self._show_mistakes(round_)
        if self._wanted is not None and round_.number == self._wanted:
            self.wanted_found = True
            self._say(f"{round_.name}, from line {round_.bet.line}:")
            say(play_command(round_) or "(the buttons cannot play this round)")

    def _show_mistakes(self, round_: Round) -> None:
        for line, situation, move, _, best, cost in round_.mistakes:
            has_room = self._every_mistake or self._mistakes_shown < MISTAKES_SHOWN
            if has_room and best is not None:
                self._mistakes_shown += 1
                advice = f"{MOVE_NAMES[move]} on {situation}; best is {MOVE_NAMES[best]}"
                loss = f"an average loss of {cost:,.2f} chips"
                self._say(f"mistake in {round_.name}: {advice} (line {line}), {loss}")


def _show_figures(totals: Totals) -> None:
    found, net = totals.found, totals.returns.net
    unchecked, autoplayed = found[findings.UncheckedHand], totals.other_rounds
    figures = {  # one that is None is left out
        "rounds": totals.rounds,
        "won": totals.won,
        "pushed": totals.pushed,
        "lost": totals.lost,
        "blackjacks": totals.blackjacks if totals.refereed else None,
        "net": f"{net:+}" if net else 0,
        "restakes": found[findings.Restaked] or None,
        "bankroll": totals.bank,
        "mistakes": f"{totals.mistakes} in {totals.decisions} moves" if totals.decisions else None,
        "their cost": f"{totals.cost:,.1f} chips, on average" if totals.mistakes else None,
        "ride hands": found[findings.RideHand] or None,
        "not checked": f"{unchecked} of a ride's hands" if unchecked else None,
        "rides ended": found[findings.RideEnded] or None,
        "best ride": totals.best_ride,
        "damaged": found[findings.Damaged] or None,
        "cut short": found[findings.Unfinished] or None,
        "repeated": found[findings.Repeated] or None,
        "not logged": found[findings.NotLogged] or None,
        "autoplay": f"{autoplayed} more: see --autoplay" if autoplayed else None,
    }
    table = Table.grid(Column(min_width=12))
    for name, value in figures.items():
        if value is not None:
            table.add_row(name, str(value))
    show(table)
