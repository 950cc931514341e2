"""The Ride's routes, and how a ride goes from stop to stop. No hardware is here.

stop    how many fares have been paid: 0 on boarding, and STOPS at the terminus
leg     the hands from one stop to the next
number  decides a ride's cards, offers and inspector; its first digit is the route, from 1

A board keeps `Ride` in memory for the whole ride. So whatever only one step needs is a function.
"""

from moves import NO_CARD
from perks import BANS_TRICKS, GETS_ACES, GIFT, INSPECTORS, PERKS, POWER, RULE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from perks import Perk

STOPS = 7
LAST_LEG = STOPS - 1
HANDS = 3  # in a leg; a player who is then short of the fare gets one more, for double
CHIPS = 50
STAKES = (10, 10, 20, 20, 30, 40, 100)  # the bet on each leg
TERMINUS_POINTS = 250  # for getting there, and again for each hand to spare
ROUTE_NUMBERS = 1000  # how many ride numbers each route has

ROUTE_NAMES = ("TOWN", "COAST", "NIGHT")
MISSING_RANKS = ("", "234", "JQK")
FARES = (
    (20, 20, 40, 50, 80, 120, 1000),
    (20, 30, 40, 60, 90, 130, 1100),
    (20, 30, 50, 90, 140, 220, 1300),
)

# A ride's `offers` are the places in PERKS for A and B, or else one of these.
NO_OFFERS = (0, 0)
OFFERS_DUE = (1, 1)


class Ride:
    """take() a perk, play hands until at_stop(), pay(), and so on until there is an ending()."""

    def __init__(self, number: int, chosen: int = 0) -> None:
        self.number = number
        self.route = number // ROUTE_NUMBERS - 1
        self.chosen = chosen  # whether the player chose the number, and so sets no records
        self.chips = CHIPS
        self.stop = self.hand = self.points = self.streak = 0
        self.first = NO_CARD  # the next hand's first card, if that is already decided
        self.offers = OFFERS_DUE
        self.perks = 0  # a bit for each place in PERKS
        # look_up() fills these in, so that a hand can be played without all of PERKS in memory.
        self.held: list[Perk] = []
        self.offered: list[Perk] = []
        self.inspector: Perk = ()

    def stake(self) -> int:
        return STAKES[self.stop] * (2 if self.hand == HANDS else 1)

    def fare(self) -> int:
        return FARES[self.route][self.stop]

    def in_force(self) -> "list[Perk]":
        return inspected(self.held, self.inspector) if self.stop == LAST_LEG else self.held

    def at_stop(self) -> bool:
        """The inspector lets you go as soon as you can pay, after at least one hand."""
        if self.chips < self.fare():
            return self.hand > HANDS
        return self.hand >= (1 if self.stop == LAST_LEG else HANDS)

    def ending(self) -> str:
        """Why the ride is over, or "" while it goes on."""
        if self.stop == STOPS:
            return "won"
        return "fare" if self.at_stop() and self.chips < self.fare() else ""


def inspected(perks: "list[Perk]", inspector: "Perk") -> "list[Perk]":
    if inspector[POWER] == BANS_TRICKS:
        perks = [perk for perk in perks if not (perk[RULE] or perk[POWER])]
    return perks + [inspector]


def has(ride: Ride, power: int) -> bool:
    return power in [perk[POWER] for perk in ride.in_force()]


def hands_to_go(ride: Ride) -> int:
    """For the player to see. Until the last leg, the extra hand counts only once it is due."""
    return 0 if ride.at_stop() else max(1, HANDS + (ride.stop == LAST_LEG) - ride.hand)


def scramble(*numbers: int) -> int:
    """A number that looks random, but is the same for the same `numbers` on every machine.

    The `random` module will not do: one seed gives a board and a computer different numbers.
    """
    mixed = 0
    for number in numbers + (1, 2):  # the two extra turns mix the last number in well
        mixed = ((mixed ^ mixed >> 15) + number) * 0x2C1B3C6D & 0xFFFFFFFF
    return mixed >> 8


def look_up(ride: Ride) -> None:
    """Find the perks held, the inspector, and any offers. Call it on boarding, and after pay()."""
    ride.held = [perk for place, perk in enumerate(PERKS) if ride.perks >> place & 1]
    ride.inspector = INSPECTORS[scramble(ride.number) % len(INSPECTORS)]
    if ride.offers == OFFERS_DUE or max(ride.offers) >= len(PERKS):  # or if a perk was deleted
        # The ride's number shuffles the perks, and each stop has the next two.
        order = [(scramble(ride.number, place), place) for place in range(len(PERKS))]
        order.sort()
        left = [place for _, place in order[2 * ride.stop :] + order if not ride.perks >> place & 1]
        ride.offers = left[0], left[1]
    ride.offered = [PERKS[place] for place in ride.offers if any(ride.offers)]


def gift(ride: Ride, perk: "Perk") -> int:
    return int(perk[GIFT] * ride.stake())


def take(ride: Ride, side: int) -> None:
    """Take the perk offered on A, which is side 0, or on B."""
    bit = 1 << ride.offers[side]
    ride.held.insert(bin(ride.perks % bit).count("1"), ride.offered[side])  # in the order of PERKS
    ride.perks |= bit
    ride.chips += gift(ride, ride.offered[side])
    ride.offers, ride.offered = NO_OFFERS, []


def pay(ride: Ride) -> None:
    ride.chips -= ride.fare()
    ride.stop += 1
    if ride.stop == STOPS:
        ride.points += TERMINUS_POINTS * (HANDS + 2 - ride.hand)
    else:
        ride.offers = OFFERS_DUE
    ride.hand = 0
    if not has(ride, GETS_ACES):  # which the inspector may just have banned
        ride.first = NO_CARD
