"""Follow the Ride: its hands, fares and perks, with chips that are apart from the bankroll."""

from collections.abc import Iterable, Iterator
from typing import Any

from bitjack.log.events import HAND_WORDS, Disagreement, Event
from bitjack.log.reader import DAMAGED, GAP
from bitjack.log.replay.checker import Checker, Handlers
from bitjack.log.replay.findings import Damaged, Finding, RideEnded, RideHand, UncheckedHand
from bitjack.log.replay.referee import Round
from bitjack.source.loader import load
from bitjack.source.rules import Rules

ride_rules = load("ride_rules")
PERK_NAMES = ride_rules.PERK_NAMES
PROGRESS_KEYS = {  # the lines that say how far a ride has come
    "ride": ("route", "stop", "hand", "chips", "perks"),
    "stop": ("number", "fare", "paid", "chips"),
    "perk": ("name", "chips"),
    "rideover": ("route", "stop", "chips", "score", "end"),
}
LOOKS = set(PERK_NAMES[: ride_rules.LOOKS])


class RideChecker(Checker):
    CHIPS_KEY = "chips"
    CHANGED_BY_RESTART = "the ride had {:,} chips before the board restarted, and has {:,} after"

    def __init__(self) -> None:
        super().__init__(Rules())
        self._ride: Any = None  # the firmware's own Ride, once the log has shown where it stands
        self._paused: Any = None  # the same, while it waits at the bankroll's table
        self._offered: list[str] = []  # the perks to choose from, if the log has shown them

    def take(self, event: Event) -> list[Finding]:
        if event.word in HAND_WORDS:  # the bankroll's
            return []
        event = event.without_ride_prefix()
        if event.word not in self._by_word:
            return []
        # A hand's rules are unknown until a `ride` line, so a log that starts mid-ride skips them.
        if self._ride is None and event.word not in ("ride", "rideover", "boot", GAP):
            return [UncheckedHand(event.line)] if event.word == "bet" else []
        if event.whole and not all(map(event.values.get, PROGRESS_KEYS.get(event.word, ()))):
            self._leave(event)
            return [Damaged(event.line, str(event))]
        found = super().take(event)
        if event.word in (*PROGRESS_KEYS, "bet") and Disagreement in map(type, found):
            self._leave(event)  # or every later line would disagree too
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

    def _leave(self, event: Event) -> None:
        self._gap(event)
        self._ride = self._paused = None
        self._offered = []

    def _boot(self, event: Event) -> None:
        if self._paused:
            self.banks = [self._paused.chips]
        super()._boot(event)
        self._leave(event)

    def _pause(self, event: Event) -> None:
        ride = self._with_chips(event) if self._ride and self.banks else None
        self.early = []
        self._leave(event)
        self._paused = ride

    def _board(self, event: Event) -> None:
        if self._ride and not self.round:  # back from the ride's own list
            self._pause(event)
        before = self._paused
        self._leave(event)
        route, stop, hand, _ = map(event.number, ("route", "stop", "hand", "chips"))
        perks = set(event.values.get("perks", "none").split(",")) - {"none"}
        if not (
            1 <= route <= len(ride_rules.ROUTES)
            and 0 <= stop <= ride_rules.STOPS
            and perks <= set(PERK_NAMES)
        ):
            raise Disagreement(event.line, f"there is no such ride as `{event}`")
        ride = self._ride = ride_rules.Ride(route - 1)
        ride.stop, ride.hand = stop, hand
        ride.perks = sum(1 << PERK_NAMES.index(name) for name in perks)
        if event.values.get("resumed") == "no":
            self._before_boot = None
        self._take_bank(event)
        self.joined_late = False
        self.number = stop * ride_rules.HANDS + hand
        if event.values.get("resumed") == "no":
            _expect(event, stop=0, hand=0, chips=ride.chips, perks="none")
        elif before:
            held = ",".join(PERK_NAMES[perk] for perk in before.held()) or "none"
            _expect(event, route=before.route + 1, stop=before.stop, hand=before.hand)
            _expect(event, chips=before.chips, perks=held)

    def _rules(self, event: Event) -> None:
        super()._rules(event)
        due = Rules(ride_rules.rules_for(self._ride.route, self._ride.perks))
        if self.rules != due:
            raise Disagreement(event.line, f"these perks give the rules {due.differences()}")

    def _bet(self, event: Event) -> None:
        super()._bet(event)
        ride = self._with_chips(event)
        ride.hand += 1
        if ride.stop == ride_rules.STOPS or ride.hand > ride_rules.HANDS:
            raise Disagreement(event.line, "a hand is played where the bus should have stopped")
        if self.banks and event.number("stake") not in ride.bets():
            raise Disagreement(event.line, f"`{event}` is not one of the bets {ride.bets()}")

    def _look(self, event: Event) -> None:
        if self.round:
            self._step(event)  # the referee compares it with the cards that come
        held = {PERK_NAMES[perk] for perk in self._ride.held()}
        if (LOOKS - held) & event.values.keys():
            raise Disagreement(event.line, f"`{event}` needs a perk that was not taken")

    def _stop(self, event: Event) -> None:
        known = bool(self.banks)
        ride = self._with_chips(event)
        self.banks = [event.number("chips")]
        if ride.stop == ride_rules.STOPS:
            raise Disagreement(event.line, "there is no stop after the terminus")
        hands, number, fare, chips = ride.hand, ride.stop + 1, ride.fare(), ride.chips
        if event.values.get("paid") == "yes":
            ride.pay()
        _expect(event, number=number, fare=fare)
        if known:
            _expect(event, paid="yes" if chips >= fare else "no", chips=ride.chips)
            if hands < ride_rules.HANDS:
                raise Disagreement(event.line, f"the bus stops after only {hands} hands")

    def _offer_perks(self, event: Event) -> None:
        self._offered = [event.values[side] for side in "ab" if side in event.values]

    def _perk(self, event: Event) -> None:
        known, name = bool(self.banks), event.text("name")
        ride = self._with_chips(event)
        self.banks = [event.number("chips")]
        if name not in PERK_NAMES or PERK_NAMES.index(name) in ride.held():
            raise Disagreement(event.line, f"`{event}` is not a perk that was left to take")
        ride.take(PERK_NAMES.index(name))
        if self._offered and name not in self._offered:
            raise Disagreement(event.line, f"`{event}` is not a perk that was on offer")
        if known:
            _expect(event, chips=ride.chips)

    def _end(self, event: Event) -> None:
        self._pause(event)
        ride, self._paused = self._paused, None
        ended = RideEnded(*map(event.number, RideEnded._fields))
        if ride:
            _expect(event, route=ride.route + 1, stop=ride.stop, score=ride.score())
            _expect(event, chips=ride.chips)
            if event.values.get("end") != "quit":
                _expect(event, end=ride.ending() or "quit")
        self._found.append(ended)

    def _with_chips(self, event: Event) -> Any:
        self._ride.chips = self.banks[0] if self.banks else event.maybe_number("chips") or 0
        return self._ride


def _expect(event: Event, **due: object) -> None:
    for key, value in due.items():
        if event.values.get(key) != str(value):
            found = event.values.get(key, "")[:20]
            raise Disagreement(event.line, f"the log has {key}={found}, but it should be {value}")


def follow_both(events: Iterable[Event], checker: Checker) -> Iterator[Finding]:
    """`checker`'s findings and the Ride's, in the log's order."""
    ride = RideChecker()
    for event in events:
        yield from checker.take(event)
        yield from ride.take(event)
    yield from checker.finish()
    yield from ride.finish()


def describe_ride(ride: RideEnded | None) -> str:
    if ride is None:
        return ""
    where = "won" if ride.stop == ride_rules.STOPS else f"stop {ride.stop}"
    return f"route {ride.route}, {where}, score {ride.score}"
