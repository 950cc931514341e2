"""The ride in progress, and the best on each route, as numbers in the save."""

from random import randrange

import save_fields
from ride_rules import FARES, ROUTE_NUMBERS, STOPS, Ride
from ride_status import ABOARD, STATES
from save_fields import RIDE, RIDE_MOVES, RIDE_NUMBER, RIDE_OFFERS, RIDE_PERKS, RIDE_RECORDS

# Each field is made of digits, lowest first, in these bases. The highest digit has no limit.
PROGRESS_BASES = (STATES, 3, 8, 8)  # state, route, stop, hand, chips
NUMBER_BASES = (4096, 2, 2)  # number, chosen, streak, points
OFFER_BASES = (64, 64)  # the perks for A and B, and the first card + 1
RECORD_BASES = (8,)  # the furthest stop, and the best score


def write(place: int, bases: tuple[int, ...], *digits: int) -> None:
    number = digits[-1]
    for column in reversed(range(len(bases))):
        number = number * bases[column] + digits[column]
    save_fields.choose(place, number)


def read(place: int, bases: tuple[int, ...]) -> list[int]:
    number = save_fields.get(place)
    digits = []
    for base in bases:
        digits.append(number % base)
        number //= base
    return digits + [number]


def keep(ride: Ride, state: int = ABOARD) -> None:
    """Call this before showing anything that a reset might be used to undo."""
    write(RIDE, PROGRESS_BASES, state, ride.route, ride.stop, ride.hand, ride.chips)
    write(RIDE_NUMBER, NUMBER_BASES, ride.number, ride.chosen, ride.streak, ride.points)
    write(RIDE_OFFERS, OFFER_BASES, ride.offers[0], ride.offers[1], (ride.first + 1) % 256)
    save_fields.choose(RIDE_PERKS, ride.perks)
    save_fields.keep_choices()


def fresh(route: int) -> Ride:
    return Ride((route + 1) * ROUTE_NUMBERS + randrange(ROUTE_NUMBERS))


def last_number() -> int:
    return read(RIDE_NUMBER, NUMBER_BASES)[0]


def forget() -> None:
    """All but the number, which stays so that the ride is easy to choose again."""
    for place in RIDE, RIDE_OFFERS, RIDE_PERKS, RIDE_MOVES:
        if save_fields.get(place):
            save_fields.choose(place, 0)
    save_fields.keep_choices()


def record(route: int) -> list[int]:
    return read(RIDE_RECORDS + route, RECORD_BASES)


def open_routes() -> int:
    count = 1
    while count < len(FARES) and record(count - 1)[0] == STOPS:
        count += 1
    return count


def finish(ride: Ride) -> bool:
    """Forget the ride, but for any record. Returns whether it set one."""
    stop, best = record(ride.route)
    if not ride.chosen:
        write(RIDE_RECORDS + ride.route, RECORD_BASES, max(stop, ride.stop), max(best, ride.points))
    forget()
    return record(ride.route)[1] > best
