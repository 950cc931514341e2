"""The offer of a ride, on any open route."""

import leds
import ride_log
import ride_save
import ride_status
from buttons import BOTH, A, B
from ride_questions import ask
from ride_road import paint_map
from ride_rules import MISSING_RANKS, ROUTE_NAMES, STOPS, Ride
from settings import RIDE

BUS = leds.named("ride")


def offer() -> "Ride | None":
    """The hardest open route comes first. A+B goes down the others, and on to choosing a number."""
    import ride_load
    import ride_number

    ride = ride_load.saved() if ride_status.state() else None
    if ride:
        lost_power = ride_status.state() != ride_status.PAUSED
        return ride if lost_power or ask_to_board(ride, "RIDE ON?", "") == B else None
    hardest = ride_save.open_routes() - 1
    ride = Ride(RIDE, True) if RIDE else ride_save.fresh(hardest)
    while True:
        last = not (ride.chosen or ride.route)
        press = ask_to_board(ride, describe(ride), " AB:NUMBER" if last else " AB:ROUTE")
        if press != BOTH:
            return ride if press == B else None
        number = ride_number.choose() if last else 0
        route = hardest if ride.chosen or last else ride.route - 1
        ride = Ride(number, True) if number else ride_save.fresh(route)


def describe(ride: Ride) -> str:
    best = ride_save.record(ride.route)[1]
    if ride.chosen:
        return "RIDE %d" % ride.number
    return "BEST %d" % best if best else "PAY %d FARES" % STOPS


def ask_to_board(ride: Ride, note: str, more_keys: str) -> int:
    route = ride.route
    name = ROUTE_NAMES[route]
    if MISSING_RANKS[route]:
        name += ": NO " + " ".join(MISSING_RANKS[route])
    keys = "A:NO B:BOARD" + more_keys
    print(ride_log.OFFER_ROUTE % (route + 1, ride_save.open_routes(), ride.number * ride.chosen))
    signs = (BUS, (leds.POINT + B, "BOARD"), (BUS, name + " " + note), (leds.POINT + A, "NO"))
    if more_keys:
        signs += ((leds.POINT + BOTH, more_keys[4:]),)  # type: ignore[assignment]
    return ask("ride", lambda: paint_map(route, ride.stop, name, note, keys), signs)
