"""The Ride: a bus journey that can be won or lost. docs/play.md describes it for players.

Each step's module is imported where it is needed, because a board has room for only one at a time.
"""

from main import Table
from ride_rules import GET_OFF, HANDS, PAUSE


def run(home: Table) -> None:
    """Take up the saved ride, or offer a new one. `home` is the bankroll's table."""
    import ride_hand
    import ride_perks
    import ride_stops
    import scene_memory

    ride = ride_stops.offer()
    if not ride:
        return
    ride_stops.board(ride, home)
    while not ride.ending():
        if ride.must_choose():
            ride_perks.choose(ride)
        elif ride.hand == HANDS:
            ride_stops.pay_fare(ride)
        else:
            interrupted = not ride_hand.play_to_stop(ride, home)
            scene_memory.gather()
            place = ride_perks.show_list(ride) if interrupted else None
            if place == PAUSE:
                return
            if place == GET_OFF:
                break
    ride_stops.finish(ride)
