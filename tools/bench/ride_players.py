"""Players of the Ride, for its balance. They use the firmware's own `Ride` and `Table`."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from bench import ride_odds as odds
from bench.ride_odds import RANKS, UNSEEN, perks, ride_deal
from bitjack.source.loader import load

journal, main, moves, ride_payout = map(load, ("journal", "main", "moves", "ride_payout"))
ride_rules = load("ride_rules")
Ride = Any  # the firmware's
Table = Any
Mover = Callable[[Ride, Table], int]
Picker = Callable[[Ride], int]  # 0 for the perk on A, or 1

GROWTH = 0.1  # each perk that is still to come makes an earlier one worth about this much more


@dataclass
class Trip:
    """What happened on a ride."""

    ride: Ride
    picks: list[tuple[tuple[int, int], int]] = field(default_factory=list)  # offers, and choice
    coasted: bool = False  # a hand was played that could not change the result

    @property
    def won(self) -> bool:
        return bool(self.ride.ending() == "won")


def play(number: int, route: int, move: Mover, pick: Picker) -> Trip:
    """Any number will do for any route here, so that there can be more rides than a board has."""
    trip = Trip(ride := ride_rules.Ride(number))
    ride.route = route
    while not ride.ending():
        if any(ride.offers):
            ride_rules.look_up(ride)
            side = pick(ride)
            trip.picks.append((ride.offers, ride.offers[side]))
            ride_rules.take(ride, side)
        elif ride.at_stop():
            ride_rules.pay(ride)
        else:
            trip.coasted |= is_safe(ride)
            table = ride_deal.deal(ride)
            while table.phase != moves.SHOWDOWN:
                table.act(move(ride, table))
            table.play_dealer()
            table.settle()
            ride_payout.count(ride, table)
    return trip


def is_safe(ride: Ride) -> bool:
    """Whether the chips cover every fare to come, even if every hand is lost."""
    *stakes, at_risk = ride_rules.STAKES[ride.stop :]  # one hand will do for the inspector
    if stakes:
        at_risk += ride_rules.HANDS * sum(stakes) - ride.hand * stakes[0]
    return bool(ride.chips >= sum(ride_rules.FARES[ride.route][ride.stop :]) + at_risk)


# Moves


def best_move(ride: Ride, table: Table, held: odds.Perks | None = None) -> int:
    """The best on average, by what the player may see and no more."""
    held = tuple(ride.in_force()) if held is None else held
    found, views = odds.odds(ride.route, held, ride.streak and any(map(odds.minds_streak, held)))
    cards = "".join(RANKS[card % 13] for card in journal.cards_of(table, table.turn))
    sees_hole = any(perk[perks.POWER] == perks.SEES_HOLE for perk in held)
    view = views.index(
        odds.points(RANKS[table.journal[1] % 13] + RANKS[table.hole % 13] * sees_hole)
    )
    coming = table.deck.peek() % 13 if found.sees_next else UNSEEN
    hand = odds.kind_of(cards), odds.kind_of(cards[0]), coming, odds.SPLIT * (table.hands > 1)
    worths = odds.move_worths(odds.kinds(), found, view, *hand)
    return int(max(filter(table.allows, range(moves.INSURE)), key=worths.__getitem__))


def basic_strategy(ride: Ride, table: Table) -> int:
    """The best move for a player who has no perks."""
    return best_move(ride, table, ())


def hit_below_17(ride: Ride, table: Table) -> int:
    return int(moves.HIT if table.total(table.turn) < 17 else moves.STAND)


def manuals_tip(ride: Ride, table: Table) -> int:
    """As docs/play.md puts it."""
    total, hard = table.total(table.turn), table.hard[table.turn]
    if table.allows(moves.SPLIT):
        return int(moves.SPLIT)
    if total in (10, 11) and table.allows(moves.DOUBLE):
        return int(moves.DOUBLE)
    hits = total < (12 if 2 <= table.hard[moves.DEALER] <= 6 else 17)
    if ride_rules.has(ride, perks.SEES_NEXT):
        hits = total < hard + main.value(table.deck.peek()) <= 21 or total < 12
    return int(moves.HIT if hits else moves.STAND)


# Perks


def best_pick(ride: Ride) -> int:
    """The most chips by the terminus: the gift, the legs to come, and then the inspector's."""
    growth = 1 + GROWTH * (ride_rules.LAST_LEG - ride.stop)
    *stakes, last = ride_rules.STAKES[ride.stop :]

    def worth(perk: Any) -> float:
        held = sorted([*ride.held, perk], key=perks.PERKS.index)
        inspected = tuple(ride_rules.inspected(held, ride.inspector))
        chips = (ride_rules.HANDS + 1) * last * odds.hand_worth(ride.route, inspected)
        if stakes:
            chips += ride_rules.HANDS * sum(stakes) * odds.hand_worth(ride.route, tuple(held))
        return float(ride_rules.gift(ride, perk) + growth * chips)

    return int(worth(ride.offered[1]) > worth(ride.offered[0]))


def any_pick(ride: Ride) -> int:
    return int(ride_rules.scramble(ride.number, ride.stop, len(perks.PERKS)) % 2)


def biggest_gift(ride: Ride) -> int:
    return int(ride.offered[1][perks.GIFT] > ride.offered[0][perks.GIFT])


def by_ranking(ranking: list[float]) -> Picker:
    return lambda ride: int(ranking[ride.offers[1]] > ranking[ride.offers[0]])
