"""The Ride's pictures, from art/ride.sprites.txt, and its tunes."""

from microbit import Image

import sprites
from perk_art import image
from ride_rules import STOPS, Ride, hands_to_go


def named(*names: str) -> int:
    """Like sprites.named(), for the Ride's own sheet."""
    raise ValueError('write ride_art.named("NAME")')


BUS = named("bus")
SIGN = named("sign")
PASSENGER = named("passenger")
VIEW = named("town", "coast", "night")  # + a route
STOP = named("ahead", "passed")
LED_BUS = named("led-bus")
LED_ROUTE = b"UVWXYTONMLKFABCDE"  # winding up from the bottom left; A is the top left LED

BELL = "a6:3 r:3 a:8"
ALL_ABOARD = "a6:3 r:3 a:5 r:6 g4:6 c5 e:3 d c:6 g g:3 a g:6 e d:3 e c:12"
TERMINUS = "g4:6 c5 e:3 d c:6 g g:3 a g:6 e f:3 g a:6 b c6:9 g5:3 c6:20"
PUT_OFF = "g4:9 c5 d#:5 d c:9 g4 f# f:24"

sheet = sprites.SpriteSheet("bus")


def get(number: int) -> list[bytes]:
    return sheet.picture(number)


def bus_sign(x: int) -> Image:
    """Five columns of the bus that drives across the LEDs."""
    columns = get(LED_BUS)[0]
    levels = [9 * (columns[x + led % 5] >> led // 5 & 1) for led in range(25)]
    return image(levels)


def route_sign(stop: int) -> Image:
    """The route, bright as far as the bus has come."""
    levels = [0] * 25
    for step, led in enumerate(LED_ROUTE):
        levels[led - ord("A")] = 9 if step * STOPS <= stop * (len(LED_ROUTE) - 1) else 2
    return image(levels)


def gauge(ride: Ride) -> Image:
    """A dot for each hand to go, over a bar that is full when the chips cover the fare."""
    filled = 15 * ride.chips // ride.fare()
    levels = [9 * (led < hands_to_go(ride)) for led in range(10)]
    for row in range(3):
        levels += [9 if 3 * column + 2 - row < filled else 1 for column in range(5)]
    return image(levels)
