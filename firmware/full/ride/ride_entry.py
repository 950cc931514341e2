"""The ways into the Ride. The rest of it is loaded only when a player takes one."""

from microbit import pin_logo

import frame
import leds
import ride_status
import sprites
from main import Table
from settings import RIDE

LOGO = 8  # what a question returns for a touch; no press of the buttons has this number
STEADY = 0b111
LOGO_SIGN = b"\x1c\x22\x2a\x22\x22\x22\x2a\x22\x1c\0"

wanted = RIDE > 0
touching = False
readings = 0  # the logo's last three, a bit each


def want(ride: bool) -> bool:
    global wanted
    wanted = ride
    return ride


def run_if_wanted(table: Table) -> None:
    """Run the Ride if the player has asked for it, or if the power went in the middle of one."""
    if wanted or 0 < ride_status.state() < ride_status.PAUSED:
        want(False)
        leds.show(leds.named("ride"))
        import ride
        import scene_memory

        scene_memory.gather()
        ride.run(table)


def ignore_touch() -> None:
    """A finger that is already on the logo does not count, until it lifts and comes back."""
    global touching, readings
    touching = pin_logo.is_touched()
    readings = STEADY * touching


def watch_logo() -> int:
    """LOGO as a touch begins. The sensor can flicker, so three readings in a row must agree."""
    global touching, readings
    readings = (readings << 1 | pin_logo.is_touched()) & STEADY
    before = touching
    if readings in (0, STEADY):
        touching = readings == STEADY
    return LOGO * (touching > before)


def paint_hint() -> None:
    """At the right of the table, in the first of these pages that has room."""
    hint = LOGO_SIGN + sprites.small("RIDE")[0]
    for page in (3, 6, 2):
        if not any(frame.pages[page][-len(hint) - 1 :]):
            frame.put_right(page, [hint])
            return
