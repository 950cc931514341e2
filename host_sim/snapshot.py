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
