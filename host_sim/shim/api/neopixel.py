"""The `neopixel` module, and `microbit.ws2812_write` beneath it."""

from collections.abc import Sequence

from host_sim.devices import NeoPixels
from host_sim.shim.api.pins import pin_number
from host_sim.shim.clock import Clock
from host_sim.shim.language.values import as_bytes, as_int

BYTE_MS = 0.01
LATCH_MS = 0.125


class Ws2812:
    def __init__(self, clock: Clock, strips: NeoPixels) -> None:
        self._clock = clock
        self._strips = strips

    def write(self, pin: object, buffer: object, bytes_per_pixel: int = 3, /) -> None:
        number, data = pin_number(pin), as_bytes(buffer)
        self._clock.spend(LATCH_MS + len(data) * BYTE_MS)
        self._strips.write(number, data, bytes_per_pixel)

    def module(self) -> dict[str, object]:
        """Each board gets a class of its own, which a program may subclass."""
        wired = type("NeoPixel", (NeoPixel,), {"_wire": self})
        return {"NeoPixel": wired, "ws2812_write": self.write}


class NeoPixel:
    ORDER = (1, 0, 2, 3)  # where red, green, blue and white go on the wire
    _wire: Ws2812

    def __init__(self, pin: object, n: int, bpp: int = 3) -> None:
        self.pin, self.n, self.bpp = pin, n, bpp
        self.buf = bytearray(n * bpp)

    def __len__(self) -> int:
        return self.n

    def __getitem__(self, index: int) -> tuple[int, ...]:
        return tuple(self.buf[place] for place in self._places(index))

    def __setitem__(self, index: int, colour: Sequence[int]) -> None:
        for part, place in enumerate(self._places(index)):
            self.buf[place] = as_int(colour[part]) & 0xFF

    def fill(self, colour: Sequence[int]) -> None:
        for index in range(self.n):
            self[index] = colour

    def clear(self) -> None:
        self.fill(bytes(self.bpp))
        self.write()

    def write(self) -> None:
        self._wire.write(self.pin, self.buf, self.bpp)

    show = write

    def _places(self, index: int) -> list[int]:
        return [index * self.bpp + offset for offset in self.ORDER[: self.bpp]]
