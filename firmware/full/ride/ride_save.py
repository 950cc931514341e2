"""The ride in progress, and the best on each route, as numbers in the save."""

import save_fields
from moves import NO_CARD
from ride_rules import HANDS, PERKS, ROUTES, STOPS, Ride
from ride_status import ABOARD, STATES
from save_fields import RIDE, RIDE_RECORDS

# Each number is made of digits, lowest first, in these bases. All stay under 2 ** 30, a V1's limit.
PROGRESS_BASES = (STATES, 3, 8, 8, 1 << 20)
PERK_BASES = (16, 16, 64, 1 << 16)
RECORD_BASES = (8, 1 << 20)


def packed(digits: list[int], bases: tuple[int, ...]) -> int:
    number = 0
    for digit, base in reversed(list(zip(digits, bases))):
        number = number * base + digit
    return number


def read(place: int, bases: tuple[int, ...]) -> list[int]:
    number = save_fields.get(place)
    digits = []
    for base in bases:
        digits.append(number % base)
        number //= base
    return digits


def write(progress: int, perks: int) -> None:
    save_fields.choose(RIDE, progress)
    save_fields.choose(RIDE + 1, perks)
    save_fields.keep_choices()


def keep(ride: Ride, state: int = ABOARD) -> None:
    """Call this before showing anything that a reset might be used to undo."""
    write(
        packed([state, ride.route, ride.stop, ride.hand, ride.chips], PROGRESS_BASES),
        packed(ride.offers + [(ride.first + 1) % (NO_CARD + 1), ride.perks], PERK_BASES),
    )


def saved() -> "Ride | None":
    """The ride in progress. One that does not fit this build's routes and perks is dropped."""
    ride = Ride(0)
    state, ride.route, ride.stop, ride.hand, ride.chips = read(RIDE, PROGRESS_BASES)
    a, b, first, ride.perks = read(RIDE + 1, PERK_BASES)
    ride.offers = [a, b]
    ride.first = first - 1 if 0 < first <= 52 else NO_CARD
    fits = ride.route < len(ROUTES) and ride.stop <= STOPS and ride.hand <= HANDS
    fits = fits and max(a, b) < PERKS and len(ride.held()) <= ride.stop
    if state and not fits:
        write(0, 0)
    return ride if state and fits else None


def record(route: int) -> list[int]:
    """The furthest stop, and the best score."""
    return read(RIDE_RECORDS + route, RECORD_BASES)


def open_routes() -> int:
    count = 1
    while count < len(ROUTES) and record(count - 1)[0] == STOPS:
        count += 1
    return count


def finish(ride: Ride) -> bool:
    """Forget the ride, but for any record. Returns whether it set one."""
    stop, score = record(ride.route)
    best = [max(stop, ride.stop), max(score, ride.score())]
    save_fields.choose(RIDE_RECORDS + ride.route, packed(best, RECORD_BASES))
    write(0, 0)
    return ride.score() > score
