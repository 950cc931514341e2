"""Follow a log from line to line: the rules, the bankroll, and where rounds start and end."""

from collections.abc import Iterable, Iterator

from bitjack.log.events import Disagreement, Event
from bitjack.log.reader import DAMAGED, GAP
from bitjack.log.replay.bank_check import Bankroll
from bitjack.log.replay.experiments import UNKNOWN, by_hand_label, likely_rules
from bitjack.log.replay.findings import (
    Damaged,
    Finding,
    NotLogged,
    Remark,
    Restaked,
    RulesGiven,
    RulesUnknown,
    Unfinished,
)
from bitjack.log.replay.referee import MOST_STEPS, Adviser, Referee, Round, moves, rule
from bitjack.log.replay.shoe_check import Shoe
from bitjack.source.rules import CHOICES, Rules
from bitjack.source.settings import SMALLEST_BANK

MOST_BETS = 9  # four doubled hands, and insurance
# Other games print these words too. A line of ours has this key.
OUR_KEYS = {"bet": "round", "card": "to", "act": "move", "result": "round"}


class Checker:
    """Follows the rounds at the bankroll's table. With no `rules`, it has to guess them."""

    def __init__(
        self, rules: Rules | None, radio: bool = False, adviser: Adviser | None = None
    ) -> None:
        self.rules = rules or Rules()
        self.rules_known = rules is not None
        self.radio = radio
        self.adviser = adviser
        self.shoe = Shoe()
        self.bank = Bankroll()
        self.round: Round | None = None
        self.early: list[Event] = []  # cards before the bet, as with bet=first
        self.number: int | None = None  # of the latest round
        self.joined_late = True  # we may have come in part-way through a round
        self._found: list[Finding] = []
        self._damage: Event | None = None  # the latest damaged line since the last round
        self._interrupted: Round | None = None  # by a restart, after which a V2 carries it on
        self._resuming = False
        self._handlers = {
            GAP: self._gap,
            DAMAGED: self._note_damage,
            "newplayer": self._new_player,
            "boot": self._boot,
            "resume": self._resume,
            "rules": self._rules,
            "shuffle": self._shuffle,
            "offer": self._offer,
            "bet": self._bet,
            "card": self._step,
            "act": self._step,
            "result": self._result,
            "void": self._void,
            "restake": self._restake,
        }

    def follow(self, events: Iterable[Event]) -> Iterator[Finding]:
        for event in events:
            yield from self.take(event)
        yield from self.finish()

    def take(self, event: Event) -> list[Finding]:
        foreign = event.word in OUR_KEYS and OUR_KEYS[event.word] not in event.values
        usable = event.whole or event.word in ("result", "rules")
        if event.word in self._handlers and usable and not foreign:
            try:
                self._handlers[event.word](event)
            except Disagreement as problem:
                self._found.append(problem)
        found, self._found = self._found, []
        return [self._blame_damage(finding) for finding in found]

    def finish(self) -> list[Finding]:
        self._abandon()
        self._drop_interrupted()
        return self._found

    def _blame_damage(self, finding: Finding) -> Finding:
        if not isinstance(finding, (Round, Disagreement)):
            return finding
        damage, self._damage = self._damage, None
        if damage and (isinstance(finding, Disagreement) or finding.problem):
            return Damaged(damage.line, text=damage.text("text"))
        return finding

    def _note_damage(self, event: Event) -> None:
        self._damage = event

    # Between rounds

    def _abandon(self) -> None:
        if self.round:
            self._found.append(Unfinished(self.round.bet.line))
        self.round = None
        self.early = []

    def _drop_interrupted(self) -> None:
        if self._interrupted:
            self._found.append(Unfinished(self._interrupted.bet.line))
        self._interrupted, self._resuming = None, False

    def _lose_track(self, cause: str) -> None:
        self.bank.break_off(cause, MOST_BETS * (self.round.stake or 0) if self.round else 0)
        self.shoe.lose_track()

    def _gap(self, event: Event) -> None:
        self._lose_track("some lines were lost")
        self._abandon()
        self._drop_interrupted()
        self.number = self.number or None  # rounds from before the first one seen are not missed
        self.joined_late = True

    def _boot(self, event: Event) -> None:
        self._lose_track("the board restarted")
        # A second restart may come before the whole of the first's round has been logged again.
        rounds = filter(None, (self.round, self._interrupted))
        self._interrupted = max(rounds, key=lambda round_: len(round_.steps), default=None)
        self.round, self.early, self.number, self._damage = None, [], 0, None
        self.joined_late = self._resuming = False
        self.radio = event.text("game") == "radio"

    def _resume(self, event: Event) -> None:
        """The round is about to be logged again from its start, with the same cards and chips."""
        self._resuming = True
        self.shoe.lose_track()
        if self._interrupted:
            self.bank.resume()

    def _void(self, event: Event) -> None:
        self._abandon()
        self.shoe.lose_track()

    def _rules(self, event: Event) -> None:
        if not event.whole:
            self.rules = self.rules if self.rules_known else likely_rules(event)
            return
        rules, original = event.rules(), list(CHOICES)[: rule.ORIGINAL_RULES]
        if missing := [key for key in original if key not in event.values]:
            text = f"the rules line lacks {', '.join(missing)}, so the defaults are assumed"
            self._found.append(Remark(event.line, text=text))
        if not self.rules_known:
            self._found.append(RulesGiven(event.line))
        elif rules != self.rules:
            self.early = []  # with bet=first, the card dealt at the old table is not used
            self.shoe.lose_track()
        self.rules, self.rules_known = rules, True

    def _shuffle(self, event: Event) -> None:
        if self.round:
            self.round.reshuffled = True
        elif not self.radio:  # a seat never sees the other seats' cards
            self.shoe.shuffle()

    def _restake(self, event: Event) -> None:
        before = self.bank.possible
        self.bank.become(event.number("bank"))
        self._found.append(Restaked(event.line))
        if before and min(before) >= moves.BETS[0]:
            raise Disagreement(event.line, f"a restake, though {before[0]} chips were left")

    def _new_player(self, event: Event) -> None:
        self.bank.become(event.maybe_number("bank"))

    def _offer(self, event: Event) -> None:
        bank = event.maybe_number("bank")
        excused = self.radio and self.bank.possible  # leaving a radio table can cost chips
        if bank is not None and not self.round and not excused:
            self._found += self.bank.see(event.line, bank)

    # A round

    def _bet(self, event: Event) -> None:
        if not self._resuming:
            self._drop_interrupted()
        before, step = self.number, self._count(event)
        if step < 1 and before and self.number is not None and not self.radio:
            text = f"round {self.number} comes after round {before}: a restart may be missing"
            self._found.append(Remark(event.line, text=text))
            self.bank.become()
        early, self.early = self.early, []
        if self.round:
            early = self._lose_result(self.round, event, follows_on=step == 1)
        if step > 1:
            early = []  # they may be from before the break
        bet_first = bool(self.rules.code[rule.BET_ON_FIRST])
        if self.joined_late:
            early = [last for last in early[-1:] if bet_first and last.word == "card"]
            if bet_first and not early:
                return  # its first card was missed, so the round counts as cut short
        self.joined_late = False
        self.round = Round(self.rules, event, early, shared_dealer=self.radio)
        self.round.experiment = by_hand_label(self.rules) if self.rules_known else UNKNOWN
        if len(early) > bet_first:
            self.round.problem = Disagreement(early[0].line, f"`{early[0]}` comes before the bet")
        elif len(early) < bet_first:
            self.round.problem = Disagreement(event.line, "with bet=first, a card comes first")

    def _count(self, event: Event) -> int:
        """Take a line's round number. Return how far it has moved on, or 0 if that is unknown."""
        before, self.number = self.number, event.maybe_number("round")
        if before is None or self.number is None:
            return 0
        step = self.number - before
        if step != 1:
            self.shoe.lose_track()
        if step > 1:
            self._found.append(NotLogged(event.line, step - 1))
            self.bank.become()
            self.joined_late = True
        return step

    def _lose_result(self, round_: Round, bet: Event, follows_on: bool) -> list[Event]:
        """A bet has come in mid-round. Return the card that may belong to the new round."""
        if follows_on and not self.radio:
            reason = f"round {round_.number} has no result before the next bet"
            self._found.append(Disagreement(bet.line, reason))
            self.round = None
        self._gap(bet)
        self.bank.become()
        self.number = bet.maybe_number("round")
        return round_.steps[-1:]

    def _step(self, event: Event) -> None:
        steps = self.round.steps if self.round else self.early
        if len(steps) < MOST_STEPS:  # a bound on memory; the referee rejects such a round
            steps.append(event)

    def _result(self, event: Event) -> None:
        round_ = self.round
        if round_ is None:
            self._result_alone(event)
            return
        self._referee(round_, event)
        if not event.whole and _is_cut(round_, event):
            return
        number, net, bank = (event.maybe_number(key) for key in ("round", "net", "bank"))
        if number != round_.number or number is None:
            if round_.problem and number and round_.number and number > round_.number:
                self._result_alone(event)  # the log broke off in one round and resumed in another
                return
            reason = f"`{event}` does not have its bet's round number"
            round_.problem = round_.problem or Disagreement(event.line, reason)
        self._finish(round_, net, bank)

    def _finish(self, round_: Round, net: int | None, bank: int | None) -> None:
        self.round = None
        self.bank.become(bank, round_.bank)
        if round_.problem:
            self.shoe.lose_track()
            round_.net, round_.bank = net, bank
        else:
            round_.fingerprint = hash((round_.number, round_.stake, net, bank, *round_.dealt))
        self._interrupted, self._resuming = None, False
        guessed_wrong = round_.problem and not self.rules_known and not self._damage
        self._found.append(RulesUnknown(round_.bet.line) if guessed_wrong else round_)

    def _result_alone(self, event: Event) -> None:
        if not event.whole:
            return
        self._count(event)
        excused = self.joined_late or self.round is not None
        self._abandon()
        self.shoe.lose_track()
        self.joined_late = False
        self.bank.become(event.maybe_number("bank"))
        if not excused:
            raise Disagreement(event.line, f"`{event}` has no bet before it")
        self._found.append(Unfinished(event.line))

    def _referee(self, round_: Round, result: Event) -> None:
        try:
            opening = result.number("bank") - result.number("net")
            if self.bank.possible and opening not in self.bank.possible:
                opening = self.bank.possible[0]
            elif result.whole:
                self._found += self.bank.see(round_.bet.line, opening)
            round_.opening_bank = opening
            if round_.problem is None:
                Referee(round_, result, self.adviser).play()
                _compare_result(round_, result)
                self.shoe.deal(round_)
                if self._interrupted:
                    _compare_resumed(round_, self._interrupted)
        except Disagreement as problem:
            round_.problem = problem


def _compare_resumed(round_: Round, interrupted: Round) -> None:
    before, after = ("\n".join(map(str, [one.stake, *one.steps])) for one in (interrupted, round_))
    if not after.startswith(before):  # the restart may have come in the middle of a line
        reason = f"it should carry on from the round of line {interrupted.bet.line}, but differs"
        raise Disagreement(round_.bet.line, reason)


def _compare_result(round_: Round, result: Event) -> None:
    for key, value in (("net", round_.net), ("bank", round_.bank)):
        if result.number(key) != value:
            reason = f"the log has {key}={result.number(key)}, but it should be {key}={value}"
            raise Disagreement(result.line, reason)


def _is_cut(round_: Round, result: Event) -> bool:
    """Whether a file's unended last line stops short: `bank=51` may be the start of `bank=510`."""
    bank, net = result.values.get("bank"), result.maybe_number("net")
    if not bank or net is None or round_.opening_bank < SMALLEST_BANK:
        return True
    expected = str(round_.opening_bank + net)
    return bank != expected and expected.startswith(bank)
