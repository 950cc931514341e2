"""Players of the Ride, for its balance. They use the firmware's own `Ride` and `Table`."""

import random
from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING, Any, NamedTuple

from bitjack.source.loader import load

if TYPE_CHECKING:
    from main import Table

main, moves, rule, ride_rules = map(load, ("main", "moves", "rules", "ride_rules"))
Ride = Any  # ride_rules.Ride
Hand = tuple[int, bool]  # the hard total, and whether it has an ace

CHANCES = {value: (4 if value == 10 else 1) / 13 for value in range(1, 11)}
UNSEEN = 0
# Roughly what a perk adds to a careful player's gain, for each chip staked.
EDGES = {"next": 0.17, "hole": 0.1, "first": 0.07, "dealer": 0.04, "double": 0.03, "payout": 0.02}


class Player(NamedTuple):
    move: Callable[["Table", int], int]
    bet: Callable[[Ride, "Table"], int]
    pick: Callable[[Ride], int]


def play(ride: Ride, player: Player) -> Ride:
    """Take a ride from wherever it is to its end."""
    table = main.Table(main.Deck(ride_rules.PACKS))
    while not ride.ending():
        if ride.must_choose():
            ride.take(player.pick(ride))
        elif ride.hand == ride_rules.HANDS:
            ride.pay()
        else:
            ride_rules.prepare(ride, table)
            ride_rules.deal(ride, table, player.bet(ride, table))
            while table.phase != moves.SHOWDOWN:
                table.act(player.move(table, ride.perks))
            table.play_dealer()
            table.settle()
            ride_rules.count(ride, table)
    return ride


def _total(hand: Hand) -> int:
    return hand[0] + 10 * (hand[1] and hand[0] < 12)


def _plus(hand: Hand, value: int) -> Hand:
    return hand[0] + value, hand[1] or value == 1


class Odds(NamedTuple):
    """What each move is worth against a dealer's hand, as if the shoe had no end."""

    dealer: Hand
    stands_on: int
    hits_soft: int
    hole_unseen: bool
    sees_next: bool

    @cache  # noqa: B019  (there are few of them)
    def stand(self, total: int, coming: int) -> float:
        """`coming` is the next card's value, or UNSEEN."""
        if total > 21:
            return -1
        if self.hole_unseen:  # the dealer has checked for a blackjack
            holes = {v: p for v, p in CHANCES.items() if _total(_plus(self.dealer, v)) != 21}
            gains = (p * self._draw(v).stand(total, coming) for v, p in holes.items())
            return sum(gains) / sum(holes.values())
        theirs = _total(self.dealer)
        if theirs - (self.hits_soft and theirs > self.dealer[0]) >= self.stands_on:
            return 1 if theirs > 21 else (total > theirs) - (total < theirs)
        return sum(p * self._draw(v).stand(total, UNSEEN) for v, p in _cards(coming).items())

    def _draw(self, value: int) -> "Odds":
        return self._replace(dealer=_plus(self.dealer, value), hole_unseen=False)

    @cache  # noqa: B019
    def hit(self, hand: Hand, coming: int) -> float:
        return sum(p * self._best(_plus(hand, v)) for v, p in _cards(coming).items())

    @cache  # noqa: B019
    def double(self, hand: Hand, coming: int) -> float:
        totals = ((_total(_plus(hand, v)), p) for v, p in _cards(coming).items())
        return 2 * sum(p * self.stand(total, UNSEEN) for total, p in totals)

    @cache  # noqa: B019
    def _best(self, hand: Hand) -> float:
        if _total(hand) >= 21:
            return self.stand(_total(hand), UNSEEN)
        seen = CHANCES if self.sees_next else {UNSEEN: 1}
        return sum(p * max(self.stand(_total(hand), v), self.hit(hand, v)) for v, p in seen.items())


def _cards(coming: int) -> dict[int, float]:
    return {coming: 1} if coming else CHANCES


def careful_move(table: "Table", perks: int) -> int:
    """The best move on what the player may see, and no more."""
    sees_next, sees_hole = bool(perks & ride_rules.SEES_NEXT), bool(perks & ride_rules.SEES_HOLE)
    dealer = (table.hard[moves.DEALER], bool(table.aces[moves.DEALER]))
    if sees_hole:
        dealer = _plus(dealer, main.value(table.hole))
    rules = table.rules[rule.DEALER_STANDS], table.rules[rule.HITS_SOFT]
    odds = Odds(dealer, *rules, not sees_hole, sees_next)
    coming = main.value(table.deck.peek()) if sees_next else UNSEEN
    hand, half = (
        (table.hard[table.turn], bool(table.aces[table.turn])),
        _plus((0, False), table.first),
    )
    worth = {
        moves.STAND: odds.stand(_total(hand), coming),
        moves.HIT: odds.hit(hand, coming),
        moves.DOUBLE: odds.double(hand, coming),
        moves.SPLIT: odds.hit(half, coming) + odds.hit(half, UNSEEN),
        moves.SURRENDER: -0.5,
    }
    return int(max(filter(table.allows, worth), key=worth.__getitem__))


def hit_below_17(table: "Table", perks: int) -> int:
    hits = table.total(table.turn) < 17 and table.allows(moves.HIT)
    return int(moves.HIT if hits else moves.STAND)


def any_move(table: "Table", perks: int) -> int:
    return random.choice([move for move in range(moves.INSURE) if table.allows(move)])


def careful_bet(ride: Ride, table: "Table") -> int:
    """More with an edge or a good first card, and enough to make the fare if it is in doubt."""
    edge = sum(EDGES.get(ride_rules.PERK_NAMES[perk], 0) for perk in ride.held()) - 0.04
    if table.rules[rule.BET_ON_FIRST]:
        edge += {1: 0.4, 10: 0.1}.get(table.first, -0.2)
    short = ride.fare() - ride.chips
    wanted = max(ride.chips * edge, 2 * short / (ride_rules.HANDS - ride.hand))
    if ride.stop == ride_rules.STOPS - 1 and short <= 0:
        wanted = 0  # the last fare is in hand
    return int(min(ride.bets(), key=lambda bet: abs(bet - wanted)))


def any_bet(ride: Ride, table: "Table") -> int:
    return int(random.choice(ride.bets()))


def careful_pick(ride: Ride) -> int:
    """The gift now, against the edge on all that is still to be staked."""
    to_stake = ride_rules.HANDS * sum(ride_rules.LIMITS[ride.stop :]) / 2

    def worth(perk: int) -> float:
        return float(ride.gift(perk) + to_stake * EDGES.get(ride_rules.PERK_NAMES[perk], 0))

    return int(max(ride.offers, key=worth))


def any_pick(ride: Ride) -> int:
    return int(random.choice(ride.offers))


THOUGHTFUL = Player(careful_move, careful_bet, careful_pick)
HITS_BELOW_17 = THOUGHTFUL._replace(move=hit_below_17)
CARELESS = Player(any_move, any_bet, any_pick)
