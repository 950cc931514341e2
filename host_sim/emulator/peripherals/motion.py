"""The LSM303AGR, which is an accelerometer and a compass. It passes on what `Inputs` says."""

import struct
from abc import ABC, abstractmethod

from host_sim.devices.inputs import SAMPLE_MS, Vector
from host_sim.emulator.clock import TICKS_PER_MS
from host_sim.emulator.peripherals.base import Wiring


class Calibration:
    """Does what a runtime asks before its first heading: tilts the board until its screen is full.

    The fields that it shows meanwhile lie on a circle about zero, so nothing gets corrected.
    """

    REQUEST = b"TILT TO FILL SCREEN"
    TILTS = [(x, y, 0) for y in range(-800, 801, 400) for x in range(-800, 801, 400)]
    _THIRDS = [(200, -200, 0), (0, 200, -200), (-200, 0, 200)]
    FIELDS = [*_THIRDS * 7, *_THIRDS[:2], (-200, 200, 0), (0, -200, 200)]
    PAUSE_TICKS = 50 * TICKS_PER_MS  # the runtime waits twice this between its looks

    def __init__(self, wiring: Wiring) -> None:
        self._clock, self._ram = wiring.clock, wiring.memory.ram
        self.possible = False
        self.step: int | None = None
        self._last_look = 0

    def look(self) -> None:
        """Called at each reading of the accelerometer."""
        paused = self._clock.now - self._last_look > self.PAUSE_TICKS
        self._last_look = self._clock.now
        if self.step is None:
            if self.possible and self.REQUEST in bytes(self._ram):
                self.step = 0
        elif paused:
            self.step += 1

    def field(self, step: int) -> Vector:
        if step == len(self.FIELDS) - 1:
            self.step = None
            # The message has been scrolled, and must not be taken for a new request.
            while (place := bytes(self._ram).find(self.REQUEST)) >= 0:
                self._ram[place] = ord(" ")
        return self.FIELDS[step % len(self.FIELDS)]


class MotionSensor(ABC):
    """Half of the chip. A write names a register, and a read starts there.

    While nothing moves it saves work by announcing only enough samples to settle a gesture.
    """

    AUTO_INCREMENT = 0x80
    ALL_AXES_READY = 0x0F
    SAMPLES = 40

    CONTROL: int
    SAMPLE: int
    REGISTERS: dict[int, int]

    def __init__(self, wiring: Wiring, calibration: Calibration) -> None:
        self._clock, self._inputs = wiring.clock, wiring.hardware.inputs
        self._calibration = calibration
        self._registers = dict(self.REGISTERS)
        self._selected = self._samples_left = self._changes_seen = 0
        self._awake = self._ready = False

    @property
    def has_news(self) -> bool:
        return self._ready or self._calibration.step is not None

    def write(self, data: bytes) -> None:
        if data:
            self._selected = data[0] & ~self.AUTO_INCREMENT
        if len(data) > 1:
            self._registers[self._selected] = data[1]
            if self._selected == self.CONTROL:
                self._awake = self.is_awake(data[1])
                self._ready &= self._awake
                self._announce_samples()

    def read(self, count: int) -> bytes:
        if self._selected != self.SAMPLE:
            return bytes(self._registers.get(self._selected + n, 0) for n in range(count))
        self._ready = False
        x, y, z = self.sample()
        if self._inputs.moving:
            self._samples_left = self.SAMPLES
        self._plan_sample()
        return struct.pack("<3h", x, -y, z).ljust(count, b"\0")[:count]

    def notice_host(self) -> None:
        if self._changes_seen != self._inputs.changes:
            self._changes_seen = self._inputs.changes
            self._announce_samples()

    @abstractmethod
    def is_awake(self, control: int) -> bool: ...

    @abstractmethod
    def sample(self) -> Vector: ...

    def _announce_samples(self) -> None:
        self._samples_left = self.SAMPLES
        self._plan_sample()

    def _plan_sample(self) -> None:
        if self._awake and self._samples_left and not self._clock.is_set(self._take_sample):
            self._clock.after(SAMPLE_MS * TICKS_PER_MS, self._take_sample)

    def _take_sample(self) -> None:
        self._samples_left -= 1
        self._ready = self._awake


class Accelerometer(MotionSensor):
    ADDRESS = 0x19
    WHO_AM_I, CONTROL, RANGE, STATUS, SAMPLE = 0x0F, 0x20, 0x23, 0x27, 0x28
    REGISTERS = {WHO_AM_I: 0x33, RANGE: 0, STATUS: MotionSensor.ALL_AXES_READY}

    def is_awake(self, control: int) -> bool:
        return control != 0

    def sample(self) -> Vector:
        self._calibration.look()
        range_g = 2 << (self._registers[self.RANGE] >> 4 & 3)
        if (step := self._calibration.step) is not None:
            sample = Calibration.TILTS[step % len(Calibration.TILTS)]
        else:
            sample = self._inputs.acceleration(self._clock.now_ms, range_g)
        x, y, z = (axis * 32 // range_g for axis in sample)
        return x, y, z


class Magnetometer(MotionSensor):
    ADDRESS = 0x1E
    WHO_AM_I, CONTROL, STATUS, SAMPLE = 0x4F, 0x60, 0x67, 0x68
    IDLE_MODE = 0x03
    REGISTERS = {WHO_AM_I: 0x40, STATUS: MotionSensor.ALL_AXES_READY}

    def is_awake(self, control: int) -> bool:
        return not control & self.IDLE_MODE

    def sample(self) -> Vector:
        self._calibration.possible = True
        if (step := self._calibration.step) is not None:
            return self._calibration.field(step)
        return self._inputs.magnetic_field()
