"""The Ride's balance, by simulation: `python -m bench.ride`, and part of `make bench`."""

from collections.abc import Iterator
from functools import cache
from itertools import chain
from statistics import fmean

from bench import command, ride_pace
from bench import ride_players as players
from bench.figures import Figure, report
from bench.ride_odds import perks
from bench.ride_players import (
    Mover,
    Picker,
    Trip,
    any_pick,
    best_move,
    best_pick,
    manuals_tip,
    ride_rules,
)

RIDES = 2000
LATER_RIDES = 500  # on each of the other routes
EARLY = 4  # offers
PLACES = range(len(perks.PERKS))


def main() -> bool:
    return report("The Ride", chain(finishing(), decisions(), each_perk(), ride_pace.measure()))


@cache
def trips(move: Mover, pick: Picker, route: int = 0) -> list[Trip]:
    first = (route + 1) * ride_rules.ROUTE_NUMBERS
    numbers = range(first, first + (LATER_RIDES if route else RIDES))
    return [players.play(number, route, move, pick) for number in numbers]


def finished(some: list[Trip]) -> float:
    return 100 * fmean(trip.won for trip in some)


def finishing() -> Iterator[Figure]:
    thoughtful = trips(best_move, best_pick)
    easier = finished(thoughtful)
    yield Figure("route 1: a thoughtful player finishes", easier, "%", 45, 30)
    newcomer = finished(trips(manuals_tip, any_pick))
    yield Figure("route 1: the manual's tip and any perk finish", newcomer, "%", 20, 10)
    coasted = 100 * fmean(trip.coasted for trip in thoughtful if trip.won)
    yield Figure("route 1: winners who play a hand already safe", coasted, "%", at_most=25)
    for route in range(1, len(ride_rules.FARES)):
        harder = finished(trips(best_move, best_pick, route))
        yield Figure(f"route {route + 1}: a thoughtful player finishes", harder, "%", int(easier))
        easier = harder


def decisions() -> Iterator[Figure]:
    """Each habit is thoughtful about the other kind of question."""
    favourites = players.by_ranking([picked(place) for place in PLACES])
    habits: dict[str, dict[str, tuple[Mover, Picker]]] = {
        "moves": {
            "hitting below 17": (players.hit_below_17, best_pick),
            "the manual's tip": (manuals_tip, best_pick),
            "basic strategy": (players.basic_strategy, best_pick),
        },
        "perks": {
            "any": (best_move, any_pick),
            "the biggest gift": (best_move, players.biggest_gift),
            "a fixed ranking": (best_move, favourites),
        },
    }
    for question, named in habits.items():
        rates = {name: finished(trips(*habit)) for name, habit in named.items()}
        for name, rate in rates.items():
            yield Figure(f"{question} by habit: {name} finishes", rate, "%")
        lead = finished(trips(best_move, best_pick)) / max(rates.values())
        yield Figure(f"{question}: thought against the best habit", lead, "times", at_least=1.25)


def picked(place: int) -> float:
    picks = chain.from_iterable(trip.picks for trip in trips(best_move, best_pick))
    return 100 * fmean(choice == place for offers, choice in picks if place in offers)


@cache
def offers_due(number: int) -> list[int]:
    """Every perk that a ride would offer, in order, even if it ended before the offer."""
    ride, due = ride_rules.Ride(number), []
    for ride.stop in range(ride_rules.STOPS):
        ride.offers = ride_rules.OFFERS_DUE
        ride_rules.look_up(ride)
        due += ride.offers
    return due


def swing(place: int, stops: int) -> float:
    """How much more often a ride is finished if this perk is among its first `stops` offers."""
    sides: tuple[list[Trip], list[Trip]] = [], []
    for trip in trips(best_move, best_pick):
        sides[place in offers_due(trip.ride.number)[: 2 * stops]].append(trip)
    return finished(sides[1]) - finished(sides[0])


def each_perk() -> Iterator[Figure]:
    for place in PLACES:
        name = f"perk {perks.PERKS[place][perks.NAME]}:"
        yield Figure(f"{name} the best pick in", picked(place), "% of offers", 80, 15)
        most = max(abs(swing(place, stops)) for stops in (EARLY, ride_rules.STOPS))
        yield Figure(f"{name} an offer, early or at all, is worth", most, "points", at_most=12)


if __name__ == "__main__":
    command.exit_with(main)
