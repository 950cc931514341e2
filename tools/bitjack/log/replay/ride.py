"""Follow the Ride: its hands, fares and perks, with chips that are apart from the bankroll."""

from typing import Any

from bitjack.log.events import HAND_WORDS, Disagreement, Event
from bitjack.log.reader import DAMAGED, GAP
from bitjack.log.replay.findings import (
    Damaged,
    Finding,
    NotLogged,
    Remark,
    RideEnded,
    RideHand,
    UncheckedHand,
)
from bitjack.log.replay.referee import MOST_STEPS, Referee, Round
from bitjack.log.replay.ride_editions import NO_OFFERS, CurrentRide, OldRide, ride_rules

PLACE = ("route", "stop", "hand", "perks")
Progress = dict[str, Any]  # where a ride stands, with the keys of a `ride` line
KEYS = {  # a line that lacks one of its keys has lost some bytes
    "ride": (*PLACE, "chips"),
    "bonus": ("name", "net", "chips"),
    "stop": ("number", "fare", "paid", "chips"),
    "perk": ("name", "chips"),
    "rideover": ("route", "stop", "chips", "score", "end"),
}


class RideChecker:
    """After one bad line the ride is lost track of, or every later line would disagree too."""

    def __init__(self) -> None:
        self._ride: Any = None  # once the log has shown where it stands
        self._left_at: Progress = {}  # while it is paused, or the board restarts
        self._restarted = False
        self._last_hand: int | None = None  # its number. Between two stops they go up one by one
        self._last_counted = 0  # the number of the last hand that was played to its end
        self._ashore = False  # the log has shown that no ride is going on
        self._round: Round | None = None
        self._early: list[Event] = []  # in 0.2.0, a card could come before the bet
        self._bonuses: list[dict[str, object]] = []  # the `bonus` lines that are due
        self._damage: Damaged | None = None  # the latest damaged line since the last hand
        self._found: list[Finding] = []
        self._anywhere = {
            GAP: self._gap,
            "newplayer": self._lose_track,
            "boot": self._boot,
            "ride": self._board,
        }
        self._aboard = {
            "rules": self._rules,
            "bet": self._bet,
            "card": self._step,
            "act": self._step,
            "look": self._look,
            "result": self._result,
            "bonus": self._bonus,
            "stop": self._stop,
            "offer": self._offer,
            "perk": self._perk,
            "ridepause": self._pause,
            "rideover": self._end,
        }

    def take(self, event: Event) -> list[Finding]:
        if event.word == DAMAGED:
            self._damage = Damaged(event.line, text=event.text("text"))
        elif self._ride and (event.word == "bet" or event.text("what") == "rideover"):
            self._found.append(Disagreement(event.line, "the ride is left, with no line to say so"))
            self._lose_track(event)
        elif event.whole and event.word not in HAND_WORDS:  # which are the bankroll's
            try:
                self._follow(event.without_ride_prefix())
            except Disagreement as problem:
                self._found.append(self._damage or problem)
                self._lose_track(event)
        found, self._found = self._found, []
        return found

    def _follow(self, event: Event) -> None:
        word = event.word
        followed = word in ("ride", "rideover") or self._ride
        if followed and not all(map(event.values.get, KEYS.get(word, ()))):
            self._damage = Damaged(event.line, text=str(event))
            raise Disagreement(event.line, f"`{event}` lacks a key")
        if word == "bet" and self._ride:
            before, self._last_hand = self._last_hand, event.number("round")
            if before and self._last_hand > before + 1:
                self._found.append(NotLogged(event.line, self._last_hand - before - 1))
        elif word in ("bet", "stop", "rideover"):
            self._last_hand = None
        if word in self._anywhere:
            self._anywhere[word](event)
        elif self._ride and word in self._aboard:
            if self._bonuses and word != "bonus":
                raise Disagreement(event.line, f"a bonus from {self._bonuses[0]['name']} is due")
            self._aboard[word](event)
        elif word == "rideover":
            self._end(event)
        elif word == "bet" and self._ashore:
            raise Disagreement(event.line, "a ride's hand is played, but nobody has boarded")
        elif word == "bet":
            self._found.append(UncheckedHand(event.line))

    # Getting on and off

    def _lose_track(self, event: Event) -> None:
        self._ride = self._round = self._damage = None
        self._ashore = self._restarted = False
        self._left_at, self._early, self._bonuses = {}, [], []

    def _gap(self, event: Event) -> None:
        if self._round:
            self._found.append(UncheckedHand(self._round.bet.line))
        elif self._ride:
            self._found.append(Remark(event.line, text="some of a ride's lines were lost here"))
        self._lose_track(event)

    def _pause(self, event: Event) -> None:
        left_at = _progress(self._ride) if self._ride else self._left_at
        self._lose_track(event)
        self._left_at, self._ashore = left_at, True

    def _boot(self, event: Event) -> None:
        in_a_hand, over = self._round, self._ride and self._ride.ending()
        self._pause(event)
        self._restarted = True
        if over:
            self._left_at = {}
        elif in_a_hand:
            del self._left_at["chips"]  # the hand's result may have been saved

    def _board(self, event: Event) -> None:
        aboard, restarted = self._ride, self._restarted
        before = _progress(aboard) if aboard else self._left_at
        self._lose_track(event)
        ride = _ride_on(event)
        fresh = _progress(ride)
        ride.stop, ride.hand, ride.chips = map(event.number, ("stop", "hand", "chips"))
        names = set(event.text("perks").split(",")) - {"none"}
        if not (0 <= ride.stop <= ride_rules.STOPS and names <= set(ride.NAMES)):
            raise Disagreement(event.line, f"there is no such ride as `{event}`")
        ride.perks = sum(1 << ride.NAMES.index(name) for name in names)
        if event.text("resumed") == "no":
            _expect(event, **fresh)
            if aboard:
                raise Disagreement(event.line, "a ride begins before the last one has ended")
            self._last_counted = 0
        else:
            ride.offers = NO_OFFERS  # whether a choice is due is not known, until one is offered
            if not restarted:
                _expect(event, **before)
        if restarted and before and (change := _change_at_restart(before, _progress(ride))):
            self._found.append(Remark(event.line, text=change))
        if "score" in fresh:
            ride.points, ride.streak = event.number("score"), event.text("streak") == "yes"
        ride.look_up()
        self._ride = ride

    def _end(self, event: Event) -> None:
        route, stop, score = map(event.number, ("route", "stop", "score"))
        ended = RideEnded(route, stop, score, event.maybe_number("number") or 0)
        if ride := self._ride:
            _expect(
                event, route=ride.route + 1, stop=ride.stop, score=ride.points, chips=ride.chips
            )
            if isinstance(ride, CurrentRide):
                _expect(event, number=ride.number)
            if event.text("end") != "quit":
                _expect(event, end=ride.ending() or "quit")
        self._lose_track(event)
        self._ashore = True
        self._found.append(ended)

    # A hand

    def _rules(self, event: Event) -> None:
        due = self._ride.rules()
        if event.rules() != due:
            raise Disagreement(event.line, f"these perks give the rules {due.differences()}")

    def _bet(self, event: Event) -> None:
        ride = self._ride
        if self._round:
            raise Disagreement(event.line, "the last hand has no result")
        if ride.ending() or ride.at_stop() or any(ride.offers):
            raise Disagreement(event.line, "a hand is played where the bus should have stopped")
        if event.number("stake") not in (bets := ride.bets()):
            raise Disagreement(event.line, f"`{event}` is not one of the bets {bets}")
        if event.text("chips"):
            _expect(event, chips=ride.chips_to_play())
        self._round = Round(ride.rules(), event, self._early, opening_bank=ride.chips_to_play())
        self._early = []

    def _step(self, event: Event) -> None:
        steps = self._round.steps if self._round else self._early
        if len(steps) < MOST_STEPS:
            steps.append(event)

    def _look(self, event: Event) -> None:
        if not event.values.keys() & {"next", "hole"} <= self._ride.looks():
            raise Disagreement(event.line, f"`{event}` needs a perk that was not taken")
        self._step(event)  # the referee compares it with the cards that come

    def _result(self, event: Event) -> None:
        if not (round_ := self._round):
            raise Disagreement(event.line, f"`{event}` has no bet before it")
        referee = Referee(round_, event)
        referee.play()
        chips = referee.table.bank
        _expect(event, round=round_.number, net=round_.net, chips=chips)
        for name, net in self._ride.end_hand(referee.table):
            chips += net
            self._bonuses.append({"name": name, "net": net, "chips": chips})
        self._round = self._damage = None
        if round_.number != self._last_counted:  # a reset before it is saved plays it again
            self._found.append(RideHand(event.line))
        self._last_counted = event.number("round")

    def _bonus(self, event: Event) -> None:
        if not self._bonuses:
            raise Disagreement(event.line, f"no perk gives `{event}`")
        _expect(event, **self._bonuses.pop(0))

    # A stop

    def _stop(self, event: Event) -> None:
        ride = self._ride
        if ride.stop == ride_rules.STOPS or not ride.at_stop():
            raise Disagreement(event.line, "the bus stops before its time")
        _expect(event, number=ride.stop + 1, fare=ride.fare())
        paid = ride.chips >= ride.fare()
        if paid:
            ride.pay()
        _expect(event, paid="yes" if paid else "no", chips=ride.chips)

    def _offer(self, event: Event) -> None:
        ride, names = self._ride, [event.text(side) for side in "ab"]
        if not any(names):  # a move, or an item of a list
            return
        if any(ride.offers):
            _expect(event, a=ride.NAMES[ride.offers[0]], b=ride.NAMES[ride.offers[1]])
        elif not set(names) <= set(ride.NAMES) - set(_names(ride)):
            raise Disagreement(event.line, f"`{event}` is not two perks that were left to take")
        ride.offers = tuple(map(ride.NAMES.index, names))
        ride.look_up()

    def _perk(self, event: Event) -> None:
        ride = self._ride
        offered = {ride.NAMES[place]: side for side, place in enumerate(ride.offers)}
        if len(offered) < 2 or event.text("name") not in offered:
            raise Disagreement(event.line, f"`{event}` is not a perk that was on offer")
        ride.take(offered[event.text("name")])
        _expect(event, chips=ride.chips)


def _ride_on(event: Event) -> Any:
    """A new ride, on the route of a `ride` line. Those of 0.2.0 have `cut=`, and no number."""
    route = event.number("route") - 1
    ride = OldRide(route) if event.text("cut") else CurrentRide(event.number("number"))
    if ride.route != route or not 0 <= route < len(ride_rules.FARES):
        raise Disagreement(event.line, f"there is no such ride as `{event}`")
    return ride


def _names(ride: Any) -> list[str]:
    return [name for place, name in enumerate(ride.NAMES) if ride.perks >> place & 1]


def _progress(ride: Any) -> Progress:
    place = ride.route + 1, ride.stop, ride.hand, ",".join(_names(ride)) or "none"
    progress = dict(zip(PLACE, place, strict=True), chips=ride.chips)
    if isinstance(ride, CurrentRide):
        progress |= {"number": ride.number, "score": ride.points}
    return progress


def _change_at_restart(was: Progress, now: Progress) -> str:
    """Empty if all is well. The save may be one step ahead of the log, or one behind."""
    stop, hand = was["stop"], was["hand"]
    near = [(stop, hand - 1), (stop, hand), (stop, hand + 1), (stop + 1, 0)]
    if (now["stop"], now["hand"]) not in near:
        old, new = (f"stop {at['stop']}, hand {at['hand']}" for at in (was, now))
        return f"the ride was at {old} before the board restarted, and is at {new} after"
    had, has = was.get("chips", now["chips"]), now["chips"]
    if had != has and all(was[key] == now[key] for key in PLACE):
        return f"the ride had {had:,} chips before the board restarted, and has {has:,} after"
    return ""


def _expect(event: Event, **due: object) -> None:
    for key, value in due.items():
        if event.values.get(key) != str(value):
            found = event.values.get(key, "")[:20]
            raise Disagreement(event.line, f"the log has {key}={found}, but it should be {value}")
