"""Follow the rounds that the board played by itself. It logs their money, but not their cards."""

from dataclasses import replace

from bitjack.log.events import Disagreement, Event
from bitjack.log.reader import GAP
from bitjack.log.replay.checker import Checker, Handlers
from bitjack.log.replay.findings import NotLogged
from bitjack.log.replay.referee import Round
from bitjack.source.rules import Rules


class AutoplayChecker(Checker):
    def __init__(self, rules: Rules) -> None:
        super().__init__(rules)
        self._run_rules: Rules | None = None

    def _handlers(self) -> Handlers:
        return {GAP: self._gap, "rules": self._rules, "autoplay": self._start, "auto": self._round}

    def _start(self, event: Event) -> None:
        self.number, self.banks = 0, [event.number("chips")]
        changes = {
            "dealer": str(event.number("dealer")),
            "bet": "first" if event.values.get("stakes") == "first-card" else "before",
        }
        self._run_rules = replace(event, values=self.rules.as_dict() | changes).rules()

    def _round(self, event: Event) -> None:
        before, self.number = self.number, event.number("round")
        net, chips = event.number("net"), event.number("chips")
        round_ = Round(self._run_rules or self.rules, event, net=net, bank=chips)
        step = 0 if before is None else self.number - before
        expected = [bank + net for bank in self.banks] if step == 1 else []
        if step > 1:
            self._found.append(NotLogged(event.line, step - 1))
        if expected and chips not in expected:
            reason = f"the log has chips={chips}, but it should be chips={expected[0]}"
            round_.problem = Disagreement(event.line, reason)
        self.banks = [chips, *expected[:1]]
        self._found.append(round_)
