"""The other chips on the board, as far as the runtimes need them. They talk over I2C."""

from host_sim.devices import I2CDevice
from host_sim.emulator.clock import TICKS_PER_MS, Clock


class MotionSensor:
    """Half of an LSM303AGR. A write names a register, and a read starts there.

    Every sample is the same, so it saves work by announcing only the first few: enough for the
    runtime to settle on a gesture.
    """

    AUTO_INCREMENT = 0x80
    ALL_AXES_READY = 0x0F
    SAMPLES = 16
    SAMPLE_TICKS = 20 * TICKS_PER_MS

    CONTROL: int
    SAMPLE: int
    REGISTERS: dict[int, int]

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._selected = 0
        self._samples_left = 0
        self.has_news = False

    def write(self, data: bytes) -> None:
        if data:
            self._selected = data[0] & ~self.AUTO_INCREMENT
        if len(data) > 1 and self._selected == self.CONTROL and self.is_awake(data[1]):
            self._samples_left = self.SAMPLES
            self._clock.after(self.SAMPLE_TICKS, self._take_sample)

    def read(self, count: int) -> bytes:
        if self._selected == self.SAMPLE:
            self.has_news = False
            if self._samples_left:
                self._clock.after(self.SAMPLE_TICKS, self._take_sample)
        return bytes(self.REGISTERS.get(self._selected + n, 0) for n in range(count))

    def is_awake(self, control: int) -> bool:
        return control != 0

    def _take_sample(self) -> None:
        self._samples_left -= 1
        self.has_news = True


class Accelerometer(MotionSensor):
    """Lies still and face up."""

    ADDRESS = 0x19
    WHO_AM_I, CONTROL, STATUS, SAMPLE, Z_HIGH_BYTE = 0x0F, 0x20, 0x27, 0x28, 0x2D
    MINUS_ONE_G = 0xC0
    REGISTERS = {WHO_AM_I: 0x33, STATUS: MotionSensor.ALL_AXES_READY, Z_HIGH_BYTE: MINUS_ONE_G}


class Magnetometer(MotionSensor):
    """Feels no field at all."""

    ADDRESS = 0x1E
    WHO_AM_I, CONTROL, STATUS, SAMPLE = 0x4F, 0x60, 0x67, 0x68
    IDLE_MODE = 0x03
    REGISTERS = {WHO_AM_I: 0x40, STATUS: MotionSensor.ALL_AXES_READY}

    def is_awake(self, control: int) -> bool:
        return not control & self.IDLE_MODE


class InterfaceChip:
    """One of the two addresses of V2's USB chip. Without replies, booting would wait for them."""

    def __init__(self) -> None:
        self._reply = b""
        self.has_news = False

    def write(self, data: bytes) -> None:
        if data:
            self._reply, self.has_news = self.answer(data), True

    def read(self, count: int) -> bytes:
        self.has_news = False
        return self._reply.ljust(count, b"\xff")[:count]

    def answer(self, request: bytes) -> bytes:
        """Acknowledge a request by repeating it."""
        return request


class PowerService(InterfaceChip):
    """Answers questions about the board."""

    ADDRESS = 0x70
    READ, READ_REPLY, WRITE_REPLY = 0x10, 0x11, 0x13
    BOARD_ID, PROTOCOL_VERSION = 1, 2
    PROPERTIES = {BOARD_ID: 0x9904, PROTOCOL_VERSION: 1}

    def answer(self, request: bytes) -> bytes:
        command, name = request.ljust(2, b"\0")[:2]
        if command != self.READ:
            return bytes([self.WRITE_REPLY, name])
        return bytes([self.READ_REPLY, name, 2]) + self.PROPERTIES.get(name, 0).to_bytes(
            2, "little"
        )


class StorageService(InterfaceChip):
    """The flash behind the `log` module. It accepts everything, and always reads as blank."""

    ADDRESS = 0x72
    SIZE_IN_KB, SECTOR_SIZE = 0x06, 0x07
    FACTS = {SIZE_IN_KB: bytes([124]), SECTOR_SIZE: (1024).to_bytes(2, "big")}

    def answer(self, request: bytes) -> bytes:
        return request + self.FACTS.get(request[0], b"")


class OnBoardChips:
    """The chips by address. On V2 they share a pin, which any of them pulls low to be read."""

    def __init__(self, clock: Clock, with_interface: bool) -> None:
        self._chips: list[Accelerometer | Magnetometer | PowerService | StorageService]
        self._chips = [Accelerometer(clock), Magnetometer(clock)]
        if with_interface:
            self._chips += [PowerService(), StorageService()]
        self.by_address: dict[int, I2CDevice] = {chip.ADDRESS: chip for chip in self._chips}

    def have_news(self) -> bool:
        return True in [chip.has_news for chip in self._chips]
