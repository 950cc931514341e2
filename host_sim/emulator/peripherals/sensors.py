"""The other chips on the board, as far as the runtimes need them. They talk over I2C."""

from host_sim.devices import I2CDevice
from host_sim.emulator.clock import TICKS_PER_MS, Clock

AUTO_INCREMENT = 0x80


class RegisterChip:
    """A write names a register, and a read starts there. The registers never change."""

    def __init__(self, registers: dict[int, int]) -> None:
        self._registers = registers
        self.selected = 0

    def write(self, data: bytes) -> None:
        if data:
            self.selected = data[0] & ~AUTO_INCREMENT

    def read(self, count: int) -> bytes:
        return bytes(self._registers.get(self.selected + n, 0) for n in range(count))


class Accelerometer(RegisterChip):
    """Half of an LSM303AGR, lying still and face up.

    It pulls a pin low while it has a sample. Every sample is the same, so it saves work by
    stopping once it has given enough of them for the runtime to settle on a gesture.
    """

    ADDRESS = 0x19
    WHO_AM_I, CONTROL, STATUS, SAMPLE, Z_HIGH_BYTE = 0x0F, 0x20, 0x27, 0x28, 0x2D
    IDENTITY, ALL_AXES_READY, ONE_G = 0x33, 0x0F, 0x40
    SAMPLES = 16
    SAMPLE_TICKS = 20 * TICKS_PER_MS

    def __init__(self, clock: Clock) -> None:
        super().__init__(
            {
                self.WHO_AM_I: self.IDENTITY,
                self.STATUS: self.ALL_AXES_READY,
                self.Z_HIGH_BYTE: self.ONE_G,
            }
        )
        self._clock = clock
        self._samples_left = 0
        self.has_sample = False

    def write(self, data: bytes) -> None:
        super().write(data)
        if len(data) > 1 and self.selected == self.CONTROL:
            self._samples_left = self.SAMPLES
            self._clock.after(self.SAMPLE_TICKS, self._take_sample)

    def read(self, count: int) -> bytes:
        if self.selected == self.SAMPLE:
            self.has_sample = False
            if self._samples_left:
                self._clock.after(self.SAMPLE_TICKS, self._take_sample)
        return super().read(count)

    def _take_sample(self) -> None:
        self._samples_left -= 1
        self.has_sample = True


class Magnetometer(RegisterChip):
    """The other half of the LSM303AGR, in no field at all."""

    ADDRESS = 0x1E
    WHO_AM_I, IDENTITY = 0x4F, 0x40

    def __init__(self) -> None:
        super().__init__({self.WHO_AM_I: self.IDENTITY})


def on_board_chips(accelerometer: Accelerometer) -> dict[int, I2CDevice]:
    return {Accelerometer.ADDRESS: accelerometer, Magnetometer.ADDRESS: Magnetometer()}
