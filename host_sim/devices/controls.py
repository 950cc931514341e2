"""Every input that a person can work, as data. The terminal, the page and `--keys` only show it."""

from typing import Literal, NamedTuple

ONE_G = 1024  # in the accelerometer's units
ANALOG_TOP = 1023
TOUCH_PINS = (0, 1, 2)
ANALOG_PINS = (0, 1, 2, 3, 4, 10)
DIGITAL_PINS = (0, 1, 2, 3, 4, 6, 7, 8, 9, 10, 12, 13, 14, 15, 16)
# Tilting cannot imitate the first three, so they are offered whenever the accelerometer is used.
GESTURES = dict.fromkeys(("shake", "face_up", "face_down"), "tilt")
GESTURES |= dict.fromkeys(("left", "right", "up", "down", "freefall", "3g", "6g", "8g"), "gestures")

Kind = Literal["slider", "switch", "action", "text"]


class Control(NamedTuple):
    """A slider holds a number, a switch 0 or 1, an action happens once, and text is typed."""

    name: str  # in capitals, its word in --keys
    label: str
    kind: Kind
    part: str  # the part of the board; the control is shown once the program uses it
    low: int = 0
    high: int = 1
    start: int = 0
    step: int = 1  # for one press of a key
    unit: str = ""


_ALL = (
    Control("tilt_x", "Tilt X", "slider", "tilt", -ONE_G, ONE_G, 0, 256, "mg"),
    Control("tilt_y", "Tilt Y", "slider", "tilt", -ONE_G, ONE_G, 0, 256, "mg"),
    *(
        Control(name, name.replace("_", " ").capitalize(), "action", part)
        for name, part in GESTURES.items()
    ),
    Control("heading", "Heading", "slider", "compass", 0, 359, 0, 15, "°"),
    Control("light", "Light", "slider", "light", 0, 255, 128, 16),
    Control("temperature", "Temperature", "slider", "temperature", -25, 75, 21, 1, "°C"),
    Control("sound", "Sound", "slider", "microphone", 0, 255, 0, 16),
    Control("clap", "Clap", "action", "microphone"),
    *(Control(f"touch{n}", f"Touch pin {n}", "switch", f"touch{n}") for n in TOUCH_PINS),
    *(Control(f"pin{n}", f"Pin {n} high", "switch", f"pin{n}") for n in DIGITAL_PINS),
    *(
        Control(f"analog{n}", f"Pin {n}", "slider", f"analog{n}", 0, ANALOG_TOP, 0, 64)
        for n in ANALOG_PINS
    ),
    Control("a", "Hold A", "switch", "buttons"),
    Control("b", "Hold B", "switch", "buttons"),
    Control("logo", "Hold logo", "switch", "logo"),
    Control("type", "Type", "text", "serial"),
)
CONTROLS = {control.name: control for control in _ALL}
