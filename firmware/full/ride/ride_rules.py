"""The Ride's routes, fares and perks, and how a ride goes from stop to stop. No hardware is here.

stop    how many fares have been paid: 0 on boarding, and STOPS at the terminus
perk    a place in PERK_NAMES; the perks held are one number, with a bit for each
"""

from random import randrange

from main import Table
from moves import BETS, DECLINE, NO_CARD, SETTLED
from rules import (
    BET_ON_FIRST,
    DEALER_STANDS,
    DEFAULTS,
    DOUBLE_FROM,
    HITS_SOFT,
    MAY_SURRENDER,
    MOST_HANDS,
    ORIGINAL_RULES,
    PAYOUT,
)

STOPS = 7
HANDS = 4  # from one stop to the next
CHIPS = 200
LIMITS = (20, 20, 50, 50, 100, 100, 200)  # the largest bet on the way from each stop
PACKS = 2
PAUSE = 0  # what a player may choose instead of a bet
GET_OFF = 1

# Hit and stand alone, and a shuffle before every hand, so that a reset loses no count of the cards.
# decks=2 cut=0 dealer=17 soft=stand payout=1:1 double=no das=yes hands=1 ... peek=yes bet=before
FIRST_RULES = bytes((PACKS, 0, 17, 0, 10, 12, 1, 1, 0, 0, 1, 0))


# The fares of each route. On all but the first, the dealer hits a soft total.
ROUTE_NAMES = ("TOWN", "COAST", "NIGHT")
ROUTES = (
    (10, 20, 50, 80, 120, 200, 400),
    (20, 30, 50, 90, 130, 220, 430),
    (20, 40, 70, 110, 170, 280, 500),
)

# Tuples, since a board has no room for an object for each perk.
PERK_NAMES = ("next", "hole", "first", "dealer", "double", "payout", "split", "surrender")
BONUSES = (0, 5, 5, 10, 10, 15, 20, 20)  # the weaker come with chips: this many for each stop
PERKS = 8
LOOKS = 2  # the first perks show a card; the others each set a rule's byte
PERK_RULES = (
    (BET_ON_FIRST, 1),
    (DEALER_STANDS, 15),
    (DOUBLE_FROM, 0),
    (PAYOUT, 15),
    (MOST_HANDS, 4),
    (MAY_SURRENDER, 1),
)
SEES_NEXT = 1  # the bits of the two looks
SEES_HOLE = 2


def rules_for(route: int, perks: int) -> bytes:
    rules = bytearray(FIRST_RULES + bytes(len(DEFAULTS) - ORIGINAL_RULES))
    rules[HITS_SOFT] = route > 0
    for perk, (rule, byte) in enumerate(PERK_RULES):
        if perks >> LOOKS + perk & 1:
            rules[rule] = byte
    return bytes(rules)


class Ride:
    """HANDS hands, then pay() and take(), and so on until ending() has something to say."""

    def __init__(self, route: int) -> None:
        self.route = route  # a place in ROUTES
        self.chips = CHIPS
        self.stop = self.hand = self.perks = 0
        self.offers = [0, 0]  # the perks for A and B, which differ only while there is a choice
        self.first = NO_CARD  # a first card that has been seen, and not yet bet on

    def fare(self) -> int:
        return ROUTES[self.route][self.stop]

    def bets(self) -> list[int]:
        return [bet for bet in BETS if bet <= min(self.chips, max(BETS[0], LIMITS[self.stop]))]

    def held(self) -> list[int]:
        return [perk for perk in range(PERKS) if self.perks >> perk & 1]

    def pay(self) -> None:
        """Pay the fare, and draw the two perks to choose from."""
        self.chips -= self.fare()
        self.stop += 1
        self.hand = 0
        left = [perk for perk in range(PERKS) if not self.perks >> perk & 1]
        self.offers = [left.pop(randrange(len(left))) for _ in range(2)]

    def must_choose(self) -> bool:
        return self.offers[0] != self.offers[1]

    def gift(self, perk: int) -> int:
        return BONUSES[perk] * self.stop

    def take(self, perk: int) -> None:
        self.perks |= 1 << perk
        self.chips += self.gift(perk)
        self.offers = [0, 0]

    def ending(self) -> str:
        """Why the ride is over, or "" while it goes on."""
        if self.stop == STOPS:
            return "won"
        if self.hand == HANDS:
            return "fare" if self.chips < self.fare() else ""
        return "" if self.bets() or self.must_choose() else "broke"

    def score(self) -> int:
        """The fares paid, and at the terminus the chips left over too."""
        return sum(ROUTES[self.route][: self.stop]) + self.chips * (self.stop == STOPS)


# A hand. These are not methods, so that a board loads them only to play one.


def prepare(ride: Ride, table: Table) -> None:
    """Get ready for a bet. A first card comes back, or one could shop around for an ace."""
    table.rules = rules_for(ride.route, ride.perks)
    table.bank = ride.chips
    table.prepare()
    if ride.first != NO_CARD:
        deck = table.deck
        deck.swap(0, list(deck.cards).index(ride.first))
        deck.cursor = 0
        table.deal_first()
    if table.rules[BET_ON_FIRST]:
        ride.first = table.journal[0]


def deal(ride: Ride, table: Table, bet: int) -> None:
    ride.hand += 1
    ride.first = NO_CARD
    table.deal(bet)
    table.act(DECLINE)  # no insurance: a look at the hole card would make it a sure thing
    count(ride, table)


def count(ride: Ride, table: Table) -> None:
    """Call this after a move, and after settling. Until then, all that is staked is lost."""
    ride.chips = table.bank - (0 if table.phase == SETTLED else table.staked)
