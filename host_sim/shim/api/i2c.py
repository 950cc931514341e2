"""`microbit.i2c`."""

from host_sim.devices import I2CBus
from host_sim.shim.api.pins import pin_number
from host_sim.shim.clock import Clock
from host_sim.shim.language.errors import BoardOSError
from host_sim.shim.language.values import as_bytes, as_int

SDA, SCL = 20, 19
SPEEDS = (100_000, 250_000, 400_000)
ADDRESSES = range(0x08, 0x78)
BITS_PER_BYTE = 9  # with the acknowledgement
CALL_MS = 0.05  # the runtime's own work for each transaction


class MicroBitI2C:
    """Each call blocks for as long as its bits take on the wire."""

    def __init__(self, clock: Clock, bus: I2CBus) -> None:
        self._clock = clock
        self._bus = bus
        self.init()

    def init(self, freq: int = 100_000, sda: object = None, scl: object = None) -> None:
        """The speed rounds down. On other pins nothing answers, as on a V1; a V2 ignores them."""
        wiring = ((sda, SDA), (scl, SCL))
        self._wired = all([pin is None or pin_number(pin) == usual for pin, usual in wiring])
        hz = max([speed for speed in SPEEDS if speed <= as_int(freq)], default=SPEEDS[0])
        self._byte_ms = 1000 * BITS_PER_BYTE / hz

    def scan(self) -> list[int]:
        return [address for address in ADDRESSES if self._send_address(address)]

    def write(self, addr: int, buf: object, repeat: bool = False) -> None:
        data = as_bytes(buf)
        if self._send_address(as_int(addr)):
            self._clock.spend(len(data) * self._byte_ms)
            if self._bus.write(addr, data):
                return
        raise BoardOSError("ENODEV")

    def read(self, addr: int, n: int, repeat: bool = False) -> bytes:
        if self._send_address(as_int(addr)):
            self._clock.spend(as_int(n) * self._byte_ms)
            if (data := self._bus.read(addr, n)) is not None:
                return data
        raise BoardOSError("ENODEV")

    def _send_address(self, address: int) -> bool:
        self._clock.spend(CALL_MS + self._byte_ms)
        return self._wired and self._bus.acknowledges(address)
