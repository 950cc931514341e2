"""Follow the rounds that the board played by itself. It logs their money, but not their cards."""

from contextlib import suppress
from dataclasses import dataclass, field
from itertools import groupby

from bitjack.log.events import Disagreement, Event
from bitjack.log.replay.experiments import TABLES, UNKNOWN, autoplay_label, table_name
from bitjack.log.replay.findings import Finding, NotLogged, Remark, Unfinished
from bitjack.log.replay.referee import Round
from bitjack.source.rules import Rules

# A run is known again by any whole stretch of it: rounds 1 to 20, 21 to 40, and so on. Two runs
# share one by luck less than once in a million. A shorter run is known only by all of its rounds.
STRETCH_ROUNDS = 20
FEWEST_TO_KNOW = 5
MOST_HELD = 1000  # rounds, which is a whole run
LONGEST_JUMP = 10  # rounds; after a longer one, the log may have passed into another run
ONE_CHART_VERSIONS = ("0.1.0", "0.2.0")  # they played the table's chart, whatever the dealer did


@dataclass
class AutoplayRun:
    start: Event
    rules: Rules
    experiment: str = UNKNOWN
    number: int | None = None  # of its latest round
    chips: list[int] = field(default_factory=list)  # after a wrong figure, that and the right one
    sums: dict[str, int] | None = None  # what `autodone` must say, while the run is whole
    held: list[Round] = field(default_factory=list)  # until the run's stretches are known


class AutoplayChecker:
    def __init__(self, rules: Rules | None = None) -> None:
        self._rules = rules
        self._version = ""
        self._run: AutoplayRun | None = None
        self._found: list[Finding] = []
        self._handlers = {
            "boot": self._boot,
            "rules": self._note_rules,
            "autoplay": self._start,
            "auto": self._round,
            "autodone": self._done,
        }

    def take(self, event: Event) -> list[Finding]:
        if event.whole and event.word in self._handlers:
            try:
                self._handlers[event.word](event)
            except Disagreement as problem:
                self._found.append(problem)
        found, self._found = self._found, []
        return found

    def finish(self) -> list[Finding]:
        self._break_off()
        return self._found

    def _break_off(self) -> None:
        if run := self._run:
            self._release(run)
            self._found.append(Unfinished(run.start.line))
        self._run = None

    def _boot(self, event: Event) -> None:
        self._break_off()
        self._version = event.text("version")

    def _note_rules(self, event: Event) -> None:
        with suppress(Disagreement):  # the checker of the player's rounds reports it
            self._rules = event.rules()

    def _start(self, event: Event) -> None:
        self._break_off()
        table, play, stakes = map(event.text, ("table", "play", "stakes"))
        dealer, chips = event.number("dealer"), event.number("chips")
        rules = TABLES.get(table, self._rules)
        spelled = (rules or Rules()).as_dict()
        other_limit = spelled["dealer"] != str(dealer)
        if play == "chart" and other_limit and self._version in ONE_CHART_VERSIONS:
            play = f"chart-for-{spelled['dealer']}"
        spelled |= {"dealer": str(dealer), "bet": "first" if stakes == "first-card" else "before"}
        run = self._run = AutoplayRun(event, Event("rules", spelled, event.line).rules())
        run.number, run.chips, run.sums = 0, [chips], {"staked": 0, "net": 0}
        if rules and play and stakes and (table in TABLES or table == "custom"):
            run.experiment = autoplay_label(table_name(rules), play, stakes, dealer)
        else:
            self._found.append(Remark(event.line, text=f"`{event}` is no known experiment"))

    def _round(self, event: Event) -> None:
        number, stake, net, chips = map(event.number, ("round", "stake", "net", "chips"))
        if not self._run:
            self._run = AutoplayRun(event, self._rules or Rules())
            self._found.append(Remark(event.line, text="the start of this autoplay run is missing"))
        run = self._run
        step = 1 if run.number is None else number - run.number
        if abs(step) > LONGEST_JUMP:
            self._release(run)
            run.experiment = UNKNOWN
        round_ = Round(run.rules, event, net=net, bank=chips, autoplayed=True)
        round_.experiment = run.experiment
        due = [before + net for before in run.chips if step == 1]
        reason = ""
        if step < 1:
            reason = f"it comes after round {run.number}"
        elif stake <= 0 or stake % 10:
            reason = f"a stake of {stake} is not possible"
        elif due and chips not in due:
            reason = f"the log has chips={chips}, but it should be chips={due[0]}"
        round_.problem = Disagreement(event.line, reason) if reason else None
        if step > 1:
            self._skip(run, event, step - 1)
        if step >= 1:
            run.number, run.chips = number, [chips, *due[:1]]
        if run.sums and step == 1:
            run.sums = {"staked": run.sums["staked"] + stake, "net": run.sums["net"] + net}
        run.held.append(round_)
        if len(run.held) == MOST_HELD:
            self._release(run)

    def _skip(self, run: AutoplayRun, event: Event, rounds: int) -> None:
        self._found.append(NotLogged(event.line, rounds))
        run.sums = None

    def _release(self, run: AutoplayRun) -> None:
        stretches = _stretches(run)
        for round_ in run.held:
            round_.stretches = stretches
        self._found += run.held
        run.held = []

    def _done(self, event: Event) -> None:
        run, self._run = self._run, None
        if not run:
            self._found.append(Unfinished(event.line))
            return
        self._release(run)
        rounds, last = event.number("rounds"), run.number or 0
        if rounds > last:
            self._skip(run, event, rounds - last)
        for key, due in {"rounds": max(rounds, last), **(run.sums or {})}.items():
            if event.number(key) != due:
                raise Disagreement(event.line, f"the run's rounds give {key}={due}, not `{event}`")


def _stretches(run: AutoplayRun) -> tuple[int, ...]:
    """A hash of each."""
    stretches = groupby(run.held, lambda round_: ((round_.number or 0) - 1) // STRETCH_ROUNDS)
    lines = [tuple(str(round_.bet) for round_ in rounds) for _, rounds in stretches]
    whole = tuple(hash(stretch) for stretch in lines if len(stretch) == STRETCH_ROUNDS)
    if whole or len(run.held) < FEWEST_TO_KNOW:
        return whole
    return (hash((str(run.start), *lines)),)
