"""The ways into the Ride. The rest of it is loaded only when a player takes one."""

from microbit import pin_logo

import frame
import leds
import save_fields
import sprites
from main import Table

TYPE_CHECKING = False
if TYPE_CHECKING:
    from sprites import Picture

# How the saved ride stands, if there is one.
ABOARD = 1
IN_A_HAND = 2
PAUSED = 3
STATES = 4

LOGO = 8  # like a press, and different from them all
CAP = sprites.named("cap")
LOGO_SIGN = b"\x1c\x22\x2a\x22\x22\x22\x2a\x22\x1c\0"

touching = wanted = False


def state() -> int:
    return save_fields.get(save_fields.RIDE) % STATES


def want(ride: bool) -> bool:
    global wanted
    wanted = ride
    return ride


def run_if_wanted(table: Table) -> None:
    """A ride that lost its power is wanted too."""
    if wanted or 0 < state() < PAUSED:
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


def conductor() -> "Picture":
    return sprites.get(CAP) + list(sprites.dealer(sprites.CALM))[1:]


def paint_hint() -> None:
    """At the right of the table, in the first of these pages that has room."""
    hint = LOGO_SIGN + sprites.small("RIDE")[0]
    for page in (3, 6, 2):
        if not any(frame.pages[page][-len(hint) - 1 :]):
            frame.put_right(page, [hint])
            return
