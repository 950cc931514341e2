"""The Ride's rules, and its balance, with no board."""

import random

import pytest

from bench import ride as bench
from bench.ride_players import CARELESS, HITS_BELOW_17, THOUGHTFUL
from support.ride import ride_rules


def test_fares_rise_along_each_route_and_from_route_to_route():
    for fares in ride_rules.ROUTES:
        assert list(fares) == sorted(set(fares)) and len(fares) == ride_rules.STOPS
    assert all(list(fares) == sorted(fares) for fares in zip(*ride_rules.ROUTES, strict=True))


def test_every_stop_offers_two_perks_that_are_not_held():
    random.seed(1)
    for _ in range(50):
        ride = ride_rules.Ride(0)
        for _ in range(ride_rules.STOPS - 1):
            ride.pay()
            assert len(set(ride.offers) - set(ride.held())) == 2
            ride.take(ride.offers[0])


@pytest.mark.parametrize(
    ("stop", "hand", "chips", "ending"),
    [(2, 4, 50, ""), (2, 4, 45, "fare"), (2, 3, 10, ""), (2, 3, 5, "broke"), (7, 0, 0, "won")],
)
def test_how_a_ride_ends(stop, hand, chips, ending):
    ride = ride_rules.Ride(0)
    ride.stop, ride.hand, ride.chips = stop, hand, chips
    assert ride.ending() == ending


@pytest.mark.slow
def test_thinking_pays():
    """A small run of what `make bench` measures."""
    random.seed(1)
    thoughtful, simple, careless = (
        bench.stops_reached(player, rides=400) for player in (THOUGHTFUL, HITS_BELOW_17, CARELESS)
    )
    assert 25 <= bench.percent(thoughtful) <= 45
    assert bench.percent(thoughtful) >= 3 * bench.percent(simple)
    assert bench.percent(careless, 2) >= 95
