"""The ways into the Ride. The rest of it is loaded only when a player takes one."""

from microbit import pin_logo

import frame
import leds
import ride_status
import sprites
from main import Table

LOGO = 8  # what a question returns for a touch; no press of the buttons has this number
LOGO_SIGN = b"\x1c\x22\x2a\x22\x22\x22\x2a\x22\x1c\0"

touching = wanted = False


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


def watch_logo() -> int:
    """LOGO as a touch begins. A finger that rests there counts once."""
    global touching
    before, touching = touching, pin_logo.is_touched()
    return LOGO * (touching > before)


def paint_hint() -> None:
    """At the right of the table, in the first of these pages that has room."""
    hint = LOGO_SIGN + sprites.small("RIDE")[0]
    for page in (3, 6, 2):
        if not any(frame.pages[page][-len(hint) - 1 :]):
            frame.put_right(page, [hint])
            return
