"""What A+B opens on a ride: the fare, the ways off the bus, the inspector and the perks."""

import conductor
import leds
import lists
import perk_art
import ride_log
import ride_save
import ride_status
from lists import Item
from perks import TITLE
from ride_rules import Ride

PAUSE = 1  # its place in the list


def leaves(ride: Ride) -> bool:
    """Show the list. Returns whether the player pauses or gets off."""
    chips = "$%d" % ride.chips
    items = [
        Item("FARE %d" % ride.fare(), chips, "SCORE %d" % ride.points, "", leds.named("chips")),
        Item("PAUSE", "", "THE BUS WILL WAIT"),
        Item("GET OFF", "", "END THIS RIDE"),
    ]
    for perk in [ride.inspector] + ride.held:
        value = "" if perk in ride.held else "INSPECTOR"
        picture = perk_art.sign(perk)
        note = perk_art.sentence(perk)
        items.append(Item(perk[TITLE], value, note, "", picture, perk_art.emblem(perk)))
    place = lists.choose("aboard", items, conductor.picture(), heading="RIDE")
    if place == PAUSE:
        ride_save.keep(ride, ride_status.PAUSED)
        print(ride_log.PAUSE % (ride.route + 1))
    elif place == lists.NONE:
        ride_log.boarded(ride, True)  # an unfinished hand starts again, and so must its log
    return place != lists.NONE
