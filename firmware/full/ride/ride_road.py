"""The bus on its road, over the route map."""

from microbit import display

import buttons
import frame
import motion
import oled
import ride_art
import sprites
from ride_questions import paint_edges
from ride_rules import FARES

BUS_X = 36
SIGN_X = 90
DRIVE_FRAMES = 42
ROAD = b"\x80" * 9 + bytes(5)


def paint_map(route: int, stop: int, left: str, right: str, keys: str = "") -> None:
    """Each stop over its fare, filled in as far as `stop`, and the bus waiting above."""
    paint_edges(left, right, keys)
    for place, fare in enumerate(FARES[route]):
        frame.put(17 * place, 5, ride_art.get(ride_art.STOP + (place < stop)))
        frame.centre(6, sprites.small(str(fare)), 12 + 17 * place + 4 * (fare > 999))
    paint_road(route)


def paint_road(route: int, to_go: int = 0, bus_x: int = BUS_X) -> None:
    """The far view goes by at half the speed of the road."""
    frame.put(0, 3, [bytes(128)])
    view = ride_art.get(ride_art.VIEW + route)
    frame.put(-(-to_go // 2 % len(view[0])), 1, [strip * 5 for strip in view])
    frame.put(-(-to_go % len(ROAD)), 4, [ROAD * 11])
    frame.put(SIGN_X + to_go, 2, ride_art.get(ride_art.SIGN))
    if bus_x > BUS_X:
        frame.put(SIGN_X - 12, 2, ride_art.get(ride_art.PASSENGER))
    frame.put(bus_x, 2, sprites.edged(ride_art.get(ride_art.BUS), b"\0"))


def drive(route: int, away: bool = False) -> None:
    """Slow down to a stop, or pull away from one and leave the player behind."""
    buttons.take_press()
    for step in motion.frames(DRIVE_FRAMES, lambda: None):
        if away:
            paint_road(route, 0, BUS_X + step * step // 18)
        else:
            paint_road(route, (DRIVE_FRAMES - step) ** 2 // 10)
        display.show(ride_art.bus_sign(13 - step * 13 // DRIVE_FRAMES))
    if not oled.address:
        for x in range(13, -1, -1):
            display.show(ride_art.bus_sign(x))
            motion.pause(90)
