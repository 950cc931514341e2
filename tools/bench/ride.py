"""The Ride's balance, by simulation: `python -m bench.ride`, and part of `make bench`."""

import random
from collections.abc import Iterator
from functools import cache
from itertools import chain

from bench import command
from bench.figures import Figure, report
from bench.ride_players import (
    CARELESS,
    HITS_BELOW_17,
    THOUGHTFUL,
    Player,
    any_pick,
    play,
    ride_rules,
)
from bitjack.build.gather import program
from bitjack.source.settings import Settings
from host_sim.board import Hardware
from host_sim.driver import Driver
from host_sim.shim import ShimBoard

RIDES = 2000
TRIALS = 1000  # for each perk, in each plight
SEED = 1
NAMES = ride_rules.PERK_NAMES
# Where a perk is tried: the stop, the chips left after its fare, and the other perk on offer.
PLIGHTS = ((ride_rules.STOPS - 1, 280, NAMES.index("split")), (1, 190, NAMES.index("next")))
CLEAR_LEAD = 5  # points; chance alone gives about 2 either way
THINKING_S = {"bet": 2, "move": 3, "perk": 8}
TIMED_STOPS = 3


def main() -> bool:
    random.seed(SEED)
    return report("The Ride", chain(finishing(), perks(), duration()))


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


def duration() -> Iterator[Figure]:
    """The game on the shim, with an OLED and no animation skipped. Every other hand has a hit."""
    with ShimBoard({}, Hardware.create(seed=SEED), rom=program(Settings()).files()) as board:
        driver = Driver(board)
        driver.wait_for("ask")
        question = driver.answer("L B")
        began, stops, hands, hits = board.now_ms, 0, 0, 0
        while stops < TIMED_STOPS:
            what = question.split("=")[1]
            driver.run(1000 * THINKING_S[what])
            stops += what == "perk"
            hands += what == "bet"
            hit = what == "move" and hits < hands // 2
            hits += hit
            question = driver.answer("A" if hit else "B")
        minutes = (board.now_ms - began) / 60_000 * ride_rules.STOPS / TIMED_STOPS
    yield Figure("a ride to the terminus takes", minutes, "minutes", 6, 4)


if __name__ == "__main__":
    command.exit_with(main)
