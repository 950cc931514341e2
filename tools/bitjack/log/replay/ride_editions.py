"""The Ride's rules as replay needs them: today's, and those in the logs of release 0.2.0."""

from typing import Any

from bitjack.source.loader import load
from bitjack.source.rules import Rules

perks, ride_rules = load("perks"), load("ride_rules")
ride_deal, ride_payout = load("ride_deal"), load("ride_payout")
NO_OFFERS: tuple[int, int] = ride_rules.NO_OFFERS
Bonuses = list[tuple[str, int]]


class CurrentRide(ride_rules.Ride):  # type: ignore[misc, name-defined]
    """The firmware's own `Ride`, with the same methods as an `OldRide`."""

    NAMES = tuple(perk[perks.NAME] for perk in perks.PERKS)
    look_up, take, chips_to_play = ride_rules.look_up, ride_rules.take, ride_deal.chips_to_play

    def pay(self) -> None:
        ride_rules.pay(self)
        self.look_up()

    def rules(self) -> Rules:
        return Rules(ride_deal.rules_for(self.in_force()))

    def looks(self) -> set[str]:
        powers = {"next": perks.SEES_NEXT, "hole": perks.SEES_HOLE}
        return {card for card, power in powers.items() if ride_rules.has(self, power)}

    def bets(self) -> list[int]:
        return [self.stake()]

    def end_hand(self, table: Any) -> Bonuses:
        return [(perk[perks.NAME], chips) for perk, chips in ride_payout.count(self, table)]


class OldRide:
    """Four hands a leg, with a choice of bets, and eight perks that each gave a look or a rule."""

    FARES = (
        (10, 20, 50, 80, 120, 200, 400),
        (20, 30, 50, 90, 130, 220, 430),
        (20, 40, 70, 110, 170, 280, 500),
    )
    TOP_BETS = (20, 20, 50, 50, 100, 100, 200)
    NAMES = ("next", "hole", "first", "dealer", "double", "payout", "split", "surrender")
    GIFTS = (0, 5, 5, 10, 10, 15, 20, 20)  # for each stop passed
    CHANGES = "bet=first dealer=15 double=any payout=3:2 hands=4 surrender=yes"  # after the looks
    RULES = (
        "decks=2 cut=0 dealer=17 soft=stand payout=1:1 double=no das=yes hands=1 resplit_aces=no"
        " surrender=no peek=yes bet=before"
    )

    def __init__(self, route: int) -> None:
        self.route, self.chips = route, 200
        self.stop = self.hand = self.perks = 0
        self.offers = NO_OFFERS  # they were random, so only the log can tell

    def rules(self) -> Rules:
        held = [pair for n, pair in enumerate(self.CHANGES.split(), 2) if self.perks >> n & 1]
        pairs = " ".join([self.RULES, *held, "soft=hit" * (self.route > 0)]).split()
        return Rules().without_added().changed(dict(pair.split("=") for pair in pairs))

    def looks(self) -> set[str]:
        return {name for place, name in enumerate(self.NAMES[:2]) if self.perks >> place & 1}

    def chips_to_play(self) -> int:
        return self.chips

    def bets(self) -> list[int]:
        return [bet for bet in (10, 20, 50, 100, 200) if bet <= self.TOP_BETS[self.stop]]

    def end_hand(self, table: Any) -> Bonuses:
        self.chips, self.hand = table.bank, self.hand + 1
        return []

    def fare(self) -> int:
        return self.FARES[self.route][self.stop]

    def at_stop(self) -> bool:
        return self.hand == 4

    def pay(self) -> None:
        self.chips, self.stop, self.hand = self.chips - self.fare(), self.stop + 1, 0

    def look_up(self) -> None:
        pass

    def take(self, side: int) -> None:
        place = self.offers[side]
        self.perks |= 1 << place
        self.chips += self.GIFTS[place] * self.stop
        self.offers = NO_OFFERS

    def ending(self) -> str:
        if self.stop == len(self.TOP_BETS):
            return "won"
        if self.at_stop():
            return "fare" * (self.chips < self.fare())
        return "broke" * (self.chips < 10)

    @property
    def points(self) -> int:
        return sum(self.FARES[self.route][: self.stop]) + self.chips * (self.ending() == "won")
