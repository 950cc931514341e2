"""The world around a board: where each control stands, and what the sensors make of that."""

from math import cos, radians, sin, sqrt

from host_sim.devices.buttons import Buttons
from host_sim.devices.controls import ANALOG_TOP, CONTROLS, ONE_G, Control
from host_sim.devices.serial import SerialLink

Vector = tuple[int, int, int]

SAMPLE_MS = 20  # of the accelerometer and the compass
POSTURES = {
    "left": (-ONE_G, 0),
    "right": (ONE_G, 0),
    "up": (0, ONE_G),
    "down": (0, -ONE_G),
    "face_up": (0, 0),
    "face_down": (0, 0),
}
# How long each movement lasts, and the samples that it repeats.
MOVEMENTS: dict[str, tuple[int, list[Vector]]] = {
    "shake": (600, [(1504, 0, -ONE_G), (-1504, 0, -ONE_G)]),
    "freefall": (400, [(0, 0, 0)]),
    "3g": (60, [(1920, 1920, -1920)]),
    "6g": (60, [(3840, 3840, -3840)]),
    "8g": (60, [(5120, 5120, -5120)]),
}
CLAP_MS = 150
NORTHWARD_NT, DOWNWARD_NT = 30_000, 30_000  # the Earth's field, at a middling latitude
FIELD_STEP_NT = 150  # the least that the compass can tell
BUTTON_LETTERS = {"a": "A", "b": "B", "logo": "L"}


class Inputs:
    """A front end calls `shown` and `set`. An engine calls `use` and reads the sensors."""

    def __init__(self, buttons: Buttons, serial: SerialLink) -> None:
        self.values = {name: control.start for name, control in CONTROLS.items()}
        self.used: set[str] = set()
        self.changes = 0  # lets an engine skip its work while nothing moves
        self._buttons, self._serial = buttons, serial
        self._wired: set[int] = set()  # pins that a control drives, whatever their pull resistors
        self._face_down = False
        self._movement = ""
        self._samples_moved = 0
        self._ends_ms: dict[str, float | None] = {}  # None until a sensor first notices

    # The person's side.

    def shown(self) -> list[Control]:
        """The controls of the parts that the program has used so far."""
        return [control for control in CONTROLS.values() if control.part in self.used]

    def describe(self) -> list[dict[str, object]]:
        """The same with their values, ready for JSON."""
        return [
            control._asdict() | {"value": self.values[control.name]} for control in self.shown()
        ]

    def set(self, name: str, value: int | str = 1) -> None:
        """Move a slider or a switch, as far as it goes; do an action; or type a line."""
        control = CONTROLS[name]
        self.changes += 1
        if control.kind == "text":
            self._serial.send(f"{value}\r".encode(errors="replace"))
        elif control.kind == "action":
            self._act(name)
        else:
            self.values[name] = max(control.low, min(control.high, int(value)))
            self._follow(name)

    def _act(self, name: str) -> None:
        if name in POSTURES:
            self.values["tilt_x"], self.values["tilt_y"] = POSTURES[name]
            self._face_down = name == "face_down"
        elif name in MOVEMENTS:
            self._movement, self._ends_ms["movement"] = name, None
        else:
            self._ends_ms[name] = None

    def _follow(self, name: str) -> None:
        """A pin has one voltage, whether it is read as digital or as analogue."""
        values = self.values
        if name in BUTTON_LETTERS:
            self._buttons.keep_down(BUTTON_LETTERS[name], bool(values[name]))
        elif name.startswith("pin"):
            self._wired.add(pin := int(name.removeprefix("pin")))
            values[f"analog{pin}"] = values[name] * ANALOG_TOP
        elif name.startswith("analog"):
            self._wired.add(pin := int(name.removeprefix("analog")))
            values[f"pin{pin}"] = int(values[name] > ANALOG_TOP // 2)

    # The engine's side.

    def use(self, *parts: str) -> None:
        self.used.update(parts)

    def read(self, name: str) -> int:
        self.use(CONTROLS[name].part)
        return self.values[name]

    def is_high(self, pin: int, pulled_up: bool) -> bool:
        """A finger joins a pin to ground. With nothing on it, it follows its resistor."""
        if self.values.get(f"touch{pin}"):
            return False
        if pin not in self._wired:
            self.values[f"pin{pin}"] = int(pulled_up)
        return bool(self.values[f"pin{pin}"])

    @property
    def moving(self) -> bool:
        return "movement" in self._ends_ms

    def acceleration(self, now_ms: float, range_g: int = 2) -> Vector:
        """Take one sample, with the limits and the steps that the chip has in that range."""
        sample = self._gravity()
        if self._movement and self._lasts("movement", MOVEMENTS[self._movement][0], now_ms):
            samples = MOVEMENTS[self._movement][1]
            sample = samples[self._samples_moved % len(samples)]
            self._samples_moved += 1
        step = 2 * range_g
        most = range_g * ONE_G - step
        x, y, z = (max(-most, min(most, round(axis / step) * step)) for axis in sample)
        return x, y, z

    def magnetic_field(self) -> Vector:
        """In the compass's steps, for the heading and the tilt. It reads opposite to gravity."""
        self.use("compass")
        gravity = self._gravity()
        size = sqrt(sum(axis * axis for axis in gravity))
        x, y, z = down = [axis / size for axis in gravity]
        # The level directions in which the board's top edge and its right edge point.
        level = sqrt(1 - y * y)
        ahead = (x * y / level, -level, z * y / level) if level else (0, 0, y)
        right = (
            z * ahead[1] - y * ahead[2],
            x * ahead[2] - z * ahead[0],
            y * ahead[0] - x * ahead[1],
        )
        turn = radians(self.values["heading"] + 0.5)  # the runtimes round down
        field = (
            NORTHWARD_NT * (cos(turn) * a - sin(turn) * r) + DOWNWARD_NT * d
            for a, r, d in zip(ahead, right, down, strict=True)
        )
        along_x, along_y, along_z = (-round(axis / FIELD_STEP_NT) for axis in field)
        return along_x, along_y, along_z

    def sound_level(self, now_ms: float) -> int:
        level = self.read("sound")
        return CONTROLS["sound"].high if self._lasts("clap", CLAP_MS, now_ms) else level

    def _gravity(self) -> Vector:
        x, y = self.values["tilt_x"], self.values["tilt_y"]
        z = round(sqrt(max(0, ONE_G**2 - x * x - y * y)))
        return x, y, z if self._face_down else -z

    def _lasts(self, event: str, ms: int, now_ms: float) -> bool:
        """An event is timed from when a sensor first notices it, as the engines' clocks differ."""
        if event not in self._ends_ms:
            return False
        end_ms = self._ends_ms[event] = self._ends_ms[event] or now_ms + ms
        if now_ms >= end_ms:
            del self._ends_ms[event]
        return now_ms < end_ms
