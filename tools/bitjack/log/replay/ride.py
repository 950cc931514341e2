"""Follow the Ride: its hands, fares and perks, with chips that are apart from the bankroll."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from bitjack.log.replay.reader import DAMAGED, GAP, Disagreement, Entry
from bitjack.log.replay.referee import Round
from bitjack.log.replay.session import (
    Damaged,
    Finding,
    Handlers,
    RideEnded,
    RideHand,
    Session,
    UncheckedHand,
)
from bitjack.source.loader import load
from bitjack.source.rules import Rules

ride_rules = load("ride_rules")
PERK_NAMES = ride_rules.PERK_NAMES
PREFIX = "ride"  # a hand's lines are the usual ones, with this in front
HAND_WORDS = ("rules", "shuffle", "bet", "card", "act", "result")
PROGRESS_KEYS = {  # the lines that say how far a ride has come
    "ride": ("route", "stop", "hand", "chips", "perks"),
    "stop": ("number", "fare", "paid", "chips"),
    "perk": ("name", "chips"),
    "rideover": ("route", "stop", "chips", "score", "end"),
}
LOOKS = set(PERK_NAMES[: ride_rules.LOOKS])


class RideSession(Session):
    CHIPS_KEY = "chips"
    CHANGED_BY_RESTART = "the ride had {:,} chips before the board restarted, and has {:,} after"

    def __init__(self) -> None:
        super().__init__(Rules())
        self._ride: Any = None  # the firmware's own Ride, once the log has shown where it stands
        self._paused: Any = None  # the same, while it waits at the bankroll's table
        self._offered: list[str] = []  # the perks to choose from, if the log has shown them

    def take(self, entry: Entry) -> list[Finding]:
        if entry.word.startswith(PREFIX) and entry.word[len(PREFIX) :] in HAND_WORDS:
            entry = replace(entry, word=entry.word[len(PREFIX) :])
        elif entry.word in HAND_WORDS or entry.word not in self._by_word:
            return []
        # A hand's rules are unknown until a `ride` line, so a log that starts mid-ride skips them.
        if self._ride is None and entry.word not in ("ride", "rideover", "boot", GAP):
            return [UncheckedHand(entry.line)] if entry.word == "bet" else []
        if entry.whole and not all(map(entry.values.get, PROGRESS_KEYS.get(entry.word, ()))):
            if not entry.values:  # only a note that ends in such a word, like "at the bus stop"
                return []
            self._leave(entry)
            return [Damaged(entry.line, str(entry))]
        found = super().take(entry)
        if entry.word in (*PROGRESS_KEYS, "bet") and Disagreement in map(type, found):
            self._leave(entry)  # or every later line would disagree too
        return [RideHand(f) if isinstance(f, Round) else f for f in found]

    def _handlers(self) -> Handlers:
        usual = super()._handlers()
        return {word: usual[word] for word in (*HAND_WORDS, DAMAGED)} | {
            GAP: self._leave,
            "boot": self._boot,
            "ridepause": self._pause,
            "ride": self._board,
            "look": self._look,
            "stop": self._stop,
            "offer": self._offer_perks,
            "perk": self._perk,
            "rideover": self._end,
        }

    def _leave(self, entry: Entry) -> None:
        self._gap(entry)
        self._ride = self._paused = None
        self._offered = []

    def _boot(self, entry: Entry) -> None:
        if self._paused:
            self.banks = [self._paused.chips]
        super()._boot(entry)
        self._leave(entry)

    def _pause(self, entry: Entry) -> None:
        ride = self._with_chips(entry) if self._ride and self.banks else None
        self.early = []
        self._leave(entry)
        self._paused = ride

    def _board(self, entry: Entry) -> None:
        if self._ride and not self.round:  # back from the ride's own list
            self._pause(entry)
        before = self._paused
        self._leave(entry)
        route, stop, hand, _ = map(entry.number, ("route", "stop", "hand", "chips"))
        perks = set(entry.values.get("perks", "none").split(",")) - {"none"}
        if not (
            1 <= route <= len(ride_rules.ROUTES)
            and 0 <= stop <= ride_rules.STOPS
            and perks <= set(PERK_NAMES)
        ):
            raise Disagreement(entry.line, f"there is no such ride as `{entry}`")
        ride = self._ride = ride_rules.Ride(route - 1)
        ride.stop, ride.hand = stop, hand
        ride.perks = sum(1 << PERK_NAMES.index(name) for name in perks)
        if entry.values.get("resumed") == "no":
            self._before_boot = None
        self._take_bank(entry)
        self.joined_late = False
        self.number = stop * ride_rules.HANDS + hand
        if entry.values.get("resumed") == "no":
            _expect(entry, stop=0, hand=0, chips=ride.chips, perks="none")
        elif before:
            held = ",".join(PERK_NAMES[perk] for perk in before.held()) or "none"
            _expect(entry, route=before.route + 1, stop=before.stop, hand=before.hand)
            _expect(entry, chips=before.chips, perks=held)

    def _rules(self, entry: Entry) -> None:
        super()._rules(entry)
        due = Rules(ride_rules.rules_for(self._ride.route, self._ride.perks))
        if self.rules != due:
            raise Disagreement(entry.line, f"these perks give the rules {due.differences()}")

    def _bet(self, entry: Entry) -> None:
        super()._bet(entry)
        ride = self._with_chips(entry)
        ride.hand += 1
        if ride.stop == ride_rules.STOPS or ride.hand > ride_rules.HANDS:
            raise Disagreement(entry.line, "a hand is played where the bus should have stopped")
        if self.banks and entry.number("stake") not in ride.bets():
            raise Disagreement(entry.line, f"`{entry}` is not one of the bets {ride.bets()}")

    def _look(self, entry: Entry) -> None:
        if self.round:
            self._step(entry)  # the referee compares it with the cards that come
        held = {PERK_NAMES[perk] for perk in self._ride.held()}
        if (LOOKS - held) & entry.values.keys():
            raise Disagreement(entry.line, f"`{entry}` needs a perk that was not taken")

    def _stop(self, entry: Entry) -> None:
        known = bool(self.banks)
        ride = self._with_chips(entry)
        self.banks = [entry.number("chips")]
        if ride.stop == ride_rules.STOPS:
            raise Disagreement(entry.line, "there is no stop after the terminus")
        hands, number, fare, chips = ride.hand, ride.stop + 1, ride.fare(), ride.chips
        if entry.values.get("paid") == "yes":
            ride.pay()
        _expect(entry, number=number, fare=fare)
        if known:
            _expect(entry, paid="yes" if chips >= fare else "no", chips=ride.chips)
            if hands < ride_rules.HANDS:
                raise Disagreement(entry.line, f"the bus stops after only {hands} hands")

    def _offer_perks(self, entry: Entry) -> None:
        self._offered = [entry.values[side] for side in "ab" if side in entry.values]

    def _perk(self, entry: Entry) -> None:
        known, name = bool(self.banks), entry.values.get("name", "")
        ride = self._with_chips(entry)
        self.banks = [entry.number("chips")]
        if name not in PERK_NAMES or PERK_NAMES.index(name) in ride.held():
            raise Disagreement(entry.line, f"`{entry}` is not a perk that was left to take")
        ride.take(PERK_NAMES.index(name))
        if self._offered and name not in self._offered:
            raise Disagreement(entry.line, f"`{entry}` is not a perk that was on offer")
        if known:
            _expect(entry, chips=ride.chips)

    def _end(self, entry: Entry) -> None:
        self._pause(entry)
        ride, self._paused = self._paused, None
        ended = RideEnded(*map(entry.number, RideEnded._fields))
        if ride:
            _expect(entry, route=ride.route + 1, stop=ride.stop, score=ride.score())
            _expect(entry, chips=ride.chips)
            if entry.values.get("end") != "quit":
                _expect(entry, end=ride.ending() or "quit")
        self._found.append(ended)

    def _with_chips(self, entry: Entry) -> Any:
        self._ride.chips = self.banks[0] if self.banks else entry.maybe_number("chips") or 0
        return self._ride


def _expect(entry: Entry, **due: object) -> None:
    for key, value in due.items():
        if entry.values.get(key) != str(value):
            found = entry.values.get(key, "")[:20]
            raise Disagreement(entry.line, f"the log has {key}={found}, but it should be {value}")


def follow_both(entries: Iterable[Entry], session: Session) -> Iterator[Finding]:
    """`session`'s findings and the Ride's, in the log's order."""
    ride = RideSession()
    for entry in entries:
        yield from session.take(entry)
        yield from ride.take(entry)
    yield from session.finish()
    yield from ride.finish()


def describe_ride(ride: RideEnded | None) -> str:
    if ride is None:
        return ""
    where = "won" if ride.stop == ride_rules.STOPS else f"stop {ride.stop}"
    return f"route {ride.route}, {where}, score {ride.score}"
