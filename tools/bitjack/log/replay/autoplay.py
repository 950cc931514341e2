"""Follow the rounds that the board played by itself. It logs their money, but not their cards."""

from bitjack.log.replay.reader import GAP, Disagreement, Entry
from bitjack.log.replay.referee import Round
from bitjack.log.replay.session import Handlers, Missing, Session
from bitjack.source.rules import Rules


class AutoplaySession(Session):
    def __init__(self, rules: Rules) -> None:
        super().__init__(rules)
        self._run_rules: Rules | None = None

    def _handlers(self) -> Handlers:
        return {GAP: self._gap, "rules": self._rules, "autoplay": self._start, "auto": self._round}

    def _start(self, entry: Entry) -> None:
        self.number, self.banks = 0, [entry.number("chips")]
        changes = {
            "dealer": str(entry.number("dealer")),
            "bet": "first" if entry.values.get("stakes") == "first-card" else "before",
        }
        self._run_rules = self._changed(self.rules, changes, entry)

    def _round(self, entry: Entry) -> None:
        before, self.number = self.number, entry.number("round")
        net, chips = entry.number("net"), entry.number("chips")
        round_ = Round(self._run_rules or self.rules, entry, net=net, bank=chips)
        step = 0 if before is None else self.number - before
        expected = [bank + net for bank in self.banks] if step == 1 else []
        if step > 1:
            self._found.append(Missing(entry.line, step - 1))
        if expected and chips not in expected:
            reason = f"the log has chips={chips}, but it should be chips={expected[0]}"
            round_.problem = Disagreement(entry.line, reason)
        self.banks = [chips, *expected[:1]]
        self._found.append(round_)
