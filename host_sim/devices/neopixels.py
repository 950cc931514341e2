"""Strips of WS2812 coloured LEDs on the edge pins."""

from host_sim.colours import Colour

MOST_PIXELS = 256  # on one strip; the data for any more falls off its end


class NeoPixels:
    def __init__(self) -> None:
        self.strips: dict[int, list[Colour]] = {}  # by pin, once something has been sent there

    def write(self, pin: int, data: bytes, bytes_per_pixel: int = 3) -> None:
        """Each pixel takes green, red, blue and perhaps white. Any further on are unchanged."""
        starts = range(0, len(data) - bytes_per_pixel + 1, bytes_per_pixel)[:MOST_PIXELS]
        strip = self.strips.setdefault(pin, [])
        strip[: len(starts)] = [_colour(data[at : at + bytes_per_pixel]) for at in starts]


def _colour(pixel: bytes) -> Colour:
    green, red, blue = (min(255, part + sum(pixel[3:])) for part in pixel[:3])
    return red, green, blue


def as_seen(colour: Colour) -> Colour:
    """An LED at a tenth of its power still looks bright, where a screen's pixel looks black."""
    red, green, blue = (round(255 * (part / 255) ** 0.4) for part in colour)
    return red, green, blue
