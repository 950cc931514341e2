"""The Ride: a bus journey that can be won or lost. docs/play.md describes it for players.

Each step's module is imported where it is needed, because a board has room for only one at a time.
"""

import frame
import leds
import ride_status
import sprites
from main import Table

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ride_rules import Ride


def run(home: Table) -> None:
    """Take up the saved ride, or offer a new one. `home` is the bankroll's table."""
    import ride_list
    import ride_offer
    import ride_rules
    import ride_stops

    announce("THE RIDE")
    ride = ride_offer.offer()
    while ride:
        ride_rules.look_up(ride)
        announce("ALL ABOARD!")
        ride_stops.board(ride, home)
        while not ride.ending():
            if not take_step(ride) and ride_list.leaves(ride):
                break
        if ride_status.state() == ride_status.PAUSED:
            return
        ride = ride_stops.finish(ride)


def take_step(ride: "Ride") -> bool:
    """Returns False if the player breaks off, to open the ride's list."""
    import perk_screens
    import ride_leg
    import ride_rules
    import ride_stops
    import scene_memory

    scene_memory.gather()
    if any(ride.offers):
        announce("PICK A PERK")
        return perk_screens.choose(ride)
    if not ride.at_stop():
        return ride_leg.play(ride)
    ride_stops.pay_fare(ride)
    if not ride.ending():
        ride_rules.look_up(ride)
    return True


def announce(words: str) -> None:
    """Something to read while a board loads the next step."""
    leds.show(leds.named("ride"))
    frame.put(0, 7, [sprites.padded(sprites.label(words)[0], 128)])
    frame.send()
