"""The Ride's balance, by simulation: `python -m bitjack.bench.ride`, and part of `make bench`."""

import random
from collections.abc import Iterator
from functools import cache
from itertools import chain

from bitjack.bench import command
from bitjack.bench.figures import Figure, report
from bitjack.bench.ride_players import (
    CARELESS,
    HITS_BELOW_17,
    THOUGHTFUL,
    Player,
    any_pick,
    play,
    ride_rules,
)

RIDES = 2000
TRIALS = 1000  # for each perk, in each plight
SEED = 1
NAMES = ride_rules.PERK_NAMES
# Where a perk is tried: the stop, the chips left after its fare, and the other perk on offer.
PLIGHTS = ((ride_rules.STOPS - 1, 280, NAMES.index("split")), (1, 190, NAMES.index("next")))
CLEAR_LEAD = 5  # points; chance alone gives about 2 either way


def main() -> bool:
    random.seed(SEED)
    return report("The Ride", chain(finishing(), perks()))


def stops_reached(player: Player, route: int = 0, rides: int = RIDES) -> list[int]:
    return [play(ride_rules.Ride(route), player).stop for _ in range(rides)]


def percent(stops: list[int], stop: int = ride_rules.STOPS) -> float:
    return 100 * sum(reached >= stop for reached in stops) / len(stops)


def finishing() -> Iterator[Figure]:
    thoughtful, simple = (percent(stops_reached(player)) for player in (THOUGHTFUL, HITS_BELOW_17))
    yield Figure("route 1: a thoughtful player finishes", thoughtful, "%", 45, 25)
    yield Figure("route 1: the same, but hitting below 17", simple, "%")
    yield Figure("route 1: one against the other", thoughtful / simple, "times", at_least=3)
    picking_any = percent(stops_reached(THOUGHTFUL._replace(pick=any_pick)))
    yield Figure("route 1: thoughtful, but taking any perk", picking_any, "%")
    second = percent(stops_reached(CARELESS), 2)
    yield Figure("route 1: random presses reach the second stop", second, "%", at_least=95)
    for route in range(1, len(ride_rules.ROUTES)):
        easier, thoughtful = thoughtful, percent(stops_reached(THOUGHTFUL, route))
        name = f"route {route + 1}: a thoughtful player finishes"
        yield Figure(name, thoughtful, "%", at_most=int(easier))


@cache
def finishes_with(perk: int, stop: int, chips: int) -> float:
    """How often a thoughtful player who takes this perk here, with no other yet, goes on to win."""
    stops = []
    for _ in range(TRIALS):
        ride = ride_rules.Ride(0)
        ride.stop, ride.chips = stop, chips
        ride.take(perk)
        stops.append(play(ride, THOUGHTFUL).stop)
    return percent(stops)


def perks() -> Iterator[Figure]:
    """No perk is always the right pick: somewhere, another wins clearly more often."""
    for perk in range(ride_rules.PERKS):
        lead = 0.0
        for stop, chips, rival in PLIGHTS:
            if lead < CLEAR_LEAD:
                lead = finishes_with(rival, stop, chips) - finishes_with(perk, stop, chips)
        name = f"perk {NAMES[perk]}: somewhere, another is better by"
        yield Figure(name, lead, "points", at_least=CLEAR_LEAD)


if __name__ == "__main__":
    command.exit_with(main)
