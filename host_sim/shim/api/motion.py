"""`microbit.accelerometer` and `microbit.compass`."""

from math import isqrt

from host_sim.devices import Inputs
from host_sim.devices.inputs import FIELD_STEP_NT, SAMPLE_MS, Vector
from host_sim.shim.clock import Clock, Task
from host_sim.shim.events import Events
from host_sim.shim.language.values import as_int, as_name

# The runtime's thresholds, in the accelerometer's units, and its waits, in samples.
JOLTS = {"2g": 2048, "3g": 3072, "6g": 6144, "8g": 8192}
TILTED, WEIGHTLESS, SWUNG = 800, 400, 400
STEADY_SAMPLES = 5
SWINGS_IN_A_SHAKE, SAMPLES_TO_FORGET_A_SWING, SAMPLES_BETWEEN_SHAKES = 4, 10, 30
POSTURES_BY_AXIS = (("left", "right"), ("down", "up"), ("face up", "face down"))
GESTURES = ("", "shake", "freefall", *JOLTS, *sum(POSTURES_BY_AXIS, ()))
GESTURES_KEPT = 16
RANGES_G = (2, 4, 8, 16)


def strength(vector: Vector) -> int:
    return isqrt(sum(axis * axis for axis in vector))


def posture(sample: Vector) -> str:
    if strength(sample) < WEIGHTLESS:
        return "freefall"
    for axis, names in zip(sample, POSTURES_BY_AXIS, strict=True):
        if abs(axis) > TILTED:
            return names[axis > 0]
    return ""


class ShakeCounter:
    """A shake is several swings, from one side to the other, in quick succession."""

    def __init__(self) -> None:
        self._sides = [False] * 3
        self._swings = self._samples = 0

    def is_shaken_by(self, sample: Vector) -> bool:
        before = self._sides
        self._sides = [
            axis > 0 if abs(axis) > SWUNG else side
            for axis, side in zip(sample, before, strict=True)
        ]
        if self._sides != before and self._swings < SWINGS_IN_A_SHAKE:
            self._swings += 1
            if self._swings in (1, SWINGS_IN_A_SHAKE):
                self._samples = 0
            if self._swings == SWINGS_IN_A_SHAKE:
                return True
        self._samples += 1
        if self._swings == SWINGS_IN_A_SHAKE:
            if self._samples >= SAMPLES_BETWEEN_SHAKES:
                self._swings = 0
        elif self._swings and self._samples >= SAMPLES_TO_FORGET_A_SWING:
            self._swings, self._samples = self._swings - 1, 0
        return False


class MicroBitAccelerometer:
    """Starts sampling at its first use, and from then on follows gestures in the background."""

    def __init__(self, clock: Clock, inputs: Inputs) -> None:
        self._clock = clock
        self._inputs = inputs
        self._range_g = RANGES_G[0]
        self._sample: Vector = (0, 0, 0)
        self._gestures = Events[str](GESTURES_KEPT)
        self._shakes = ShakeCounter()
        self._gesture = self._posture = ""
        self._steady_for = self._calm_for = 0
        self._jolts = set(JOLTS)  # those already reported, until it has been calm for a while

    def get_values(self) -> Vector:
        self._clock.read_sensor()
        if not self._clock.is_busy(self):
            self._inputs.use("tilt")
            self._clock.sleep(SAMPLE_MS)
            self._clock.start(self, self._keep_sampling())
        return self._sample

    def get_x(self) -> int:
        return self.get_values()[0]

    def get_y(self) -> int:
        return self.get_values()[1]

    def get_z(self) -> int:
        return self.get_values()[2]

    def get_strength(self) -> int:
        return strength(self.get_values())

    def set_range(self, value: int, /) -> None:
        self._range_g = next((g for g in RANGES_G if g >= as_int(value)), RANGES_G[-1])

    def current_gesture(self) -> str:
        self.get_values()
        return self._gesture

    def is_gesture(self, name: str, /) -> bool:
        return _known(name) == self.current_gesture()

    def was_gesture(self, name: str, /) -> bool:
        self.get_values()
        return self._gestures.happened(_known(name))

    def get_gestures(self) -> tuple[str, ...]:
        self.get_values()
        return self._gestures.take()

    def _keep_sampling(self) -> Task:
        while True:
            self._sample = self._inputs.acceleration(self._clock.now, self._range_g)
            self._notice_jolts(strength(self._sample))
            self._notice_gesture(self._sample)
            yield self._clock.now + SAMPLE_MS

    def _notice_jolts(self, force: int) -> None:
        for name, threshold in JOLTS.items():
            if force > threshold:
                self._calm_for = 0
                if name not in self._jolts:
                    self._jolts.add(name)
                    self._gestures.add(name)
        self._calm_for += 1
        if self._calm_for > STEADY_SAMPLES:
            self._jolts.clear()

    def _notice_gesture(self, sample: Vector) -> None:
        if self._shakes.is_shaken_by(sample):
            self._gesture = "shake"
        else:
            before, self._posture = self._posture, posture(sample)
            self._steady_for = self._steady_for + 1 if self._posture == before else 0
            if self._posture == self._gesture or self._steady_for < STEADY_SAMPLES:
                return
            self._gesture = self._posture
        if self._gesture:
            self._gestures.add(self._gesture)


def _known(gesture: str) -> str:
    if as_name(gesture) not in GESTURES:
        raise ValueError("invalid gesture")
    return gesture


class MicroBitCompass:
    """Calibrating takes no time here. A real board asks to be tilted until every LED is lit."""

    def __init__(self, clock: Clock, inputs: Inputs) -> None:
        self._clock = clock
        self._inputs = inputs
        self._calibrated = False

    def is_calibrated(self) -> bool:
        return self._calibrated

    def calibrate(self) -> None:
        self._calibrated = True

    def clear_calibration(self) -> None:
        self._calibrated = False

    def heading(self) -> int:
        self.calibrate()
        self._clock.read_sensor()
        return self._inputs.read("heading")

    def get_x(self) -> int:
        return self._field()[0]

    def get_y(self) -> int:
        return self._field()[1]

    def get_z(self) -> int:
        return self._field()[2]

    def get_field_strength(self) -> int:
        return strength(self._field())

    def _field(self) -> Vector:
        self._clock.read_sensor()
        x, y, z = (FIELD_STEP_NT * steps for steps in self._inputs.magnetic_field())
        return x, y, z
