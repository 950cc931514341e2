"""What a person would see of a board at one moment."""

from typing import NamedTuple, Self

from host_sim.board import Hardware


class Snapshot(NamedTuple):
    leds: bytes  # 25 brightnesses, row by row
    oled: bytes | None  # 128x64 pixels, row by row; None when it is unplugged
    a: bool = False
    b: bool = False

    @classmethod
    def of(cls, hardware: Hardware) -> Self:
        oled = hardware.oled.picture() if hardware.oled_plugged else None
        return cls(bytes(hardware.leds.pixels), oled, hardware.buttons.a, hardware.buttons.b)


Colour = tuple[int, int, int]

OLED_DARK: Colour = (4, 6, 10)
OLED_LIT: Colour = (226, 242, 255)
LED_DARK: Colour = (52, 46, 50)
LED_DIMMEST: Colour = (104, 22, 24)
LED_BRIGHTEST: Colour = (255, 48, 40)


def mix(start: Colour, end: Colour, share: float) -> Colour:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(start, end, strict=True))
    return red, green, blue


def led_colour(brightness: int) -> Colour:
    """The steps of 1 to 9 double the light each time, which the eye takes for an even ramp."""
    return mix(LED_DIMMEST, LED_BRIGHTEST, (brightness - 1) / 8) if brightness else LED_DARK
