"""`microbit.spi`, with nothing wired to it."""

from host_sim.shim.clock import Clock
from host_sim.shim.language.values import as_buffer, as_bytes, as_int


class MicroBitSPI:
    """Each call takes as long as its bits do, and reads zeros."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._byte_ms = 0.0

    def init(
        self,
        baudrate: int = 1_000_000,
        bits: int = 8,
        mode: int = 0,
        *,
        sclk: object = None,
        mosi: object = None,
        miso: object = None,
    ) -> None:
        self._byte_ms = 8000 / max(125_000, as_int(baudrate))

    def read(self, count: int, out: int = 0, /) -> bytes:
        if not self._byte_ms:
            raise ValueError("SPI not initialised")
        self._clock.spend(as_int(count) * self._byte_ms)
        return bytes(count)

    def write(self, buffer: object, /) -> None:
        self.read(len(as_bytes(buffer)))

    def write_readinto(self, out: object, into: object, /) -> None:
        view = as_buffer(into)
        if len(as_bytes(out)) != len(view):
            raise ValueError("write and read buffers must be the same length")
        view[:] = self.read(len(view))
