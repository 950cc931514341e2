"""What a person would see of a board at one moment."""

from typing import NamedTuple, Self

from host_sim.board import Hardware
from host_sim.colours import Colour


class Snapshot(NamedTuple):
    leds: bytes  # 25 brightnesses, row by row
    oled: bytes | None  # 128x64 pixels, row by row; None when it is unplugged
    a: bool = False
    b: bool = False
    neopixels: tuple[tuple[Colour, ...], ...] = ()  # a strip for each pin that has one

    @classmethod
    def of(cls, hardware: Hardware) -> Self:
        oled = hardware.oled.picture() if hardware.oled_plugged else None
        strips = tuple(tuple(strip) for _, strip in sorted(hardware.neopixels.strips.items()))
        buttons = hardware.buttons
        return cls(bytes(hardware.leds.pixels), oled, buttons.a, buttons.b, strips)
