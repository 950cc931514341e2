"""The table of built-in modules."""

import array
import collections
import math
from collections.abc import Callable, Mapping
from functools import partial

from host_sim.board import Hardware
from host_sim.shim import packing, stdlib
from host_sim.shim.clock import Clock
from host_sim.shim.console import Console
from host_sim.shim.errors import ERRNO, Missing, lacks
from host_sim.shim.files import Os
from host_sim.shim.machine import Machine, Power
from host_sim.shim.microbit import Microbit
from host_sim.shim.music import Music
from host_sim.shim.radio import Radio

Contents = Mapping[str, object]

MATH = """acos asin atan atan2 ceil copysign cos degrees e exp fabs floor fmod frexp isfinite isinf
    isnan ldexp log modf pi pow radians sin sqrt tan trunc"""

# These can be imported, but using one of their names stops the shim.
MISSING = {
    "audio": "AudioFrame SoundEffect is_playing play stop",
    "log": "DAYS HOURS MILLISECONDS MINUTES SECONDS add delete set_labels set_mirroring",
    "neopixel": "NeoPixel ws2812_write",
    "speech": "pronounce say sing translate",
}
EASTER_EGGS = ("antigravity", "love", "this")  # which act as they are imported


def public(api: object) -> dict[str, object]:
    return {name: getattr(api, name) for name in dir(api) if not name.startswith("_")}


def missing(clock: Clock, module: str) -> Contents:
    return {name: Missing(clock, f"{module}.{name}") for name in MISSING[module].split()}


def module_makers(
    clock: Clock,
    hardware: Hardware,
    unique_id: bytes,
    console: Console,
    microbit: Microbit,
    os: Os,
    sys: stdlib.Sys,
) -> dict[str, Callable[[], Contents]]:
    """Map each module's name to what makes its contents. `import x` also finds `ux`."""
    radio = Radio(clock, hardware.radio)  # made now, to drop what is sent before the import

    def switch_radio_on() -> Contents:
        radio.on()
        return public(radio)

    return {
        **{name: partial(missing, clock, name) for name in MISSING},
        **{name: partial(lacks, clock, f"the {name} module") for name in EASTER_EGGS},
        "gc": lambda: public(stdlib.Gc(clock)),
        "machine": lambda: public(Machine(clock, unique_id)),
        "math": lambda: {name: getattr(math, name) for name in MATH.split()},
        "microbit": lambda: public(microbit),
        "micropython": lambda: public(stdlib.Micropython(clock, console)),
        "music": lambda: public(Music(clock, microbit.speaker)),
        "os": lambda: public(os),
        "power": lambda: public(Power(clock, console, microbit.display)),
        "radio": switch_radio_on,
        "uarray": lambda: {"array": array.array},
        "ucollections": lambda: {
            "OrderedDict": collections.OrderedDict,
            "namedtuple": collections.namedtuple,
        },
        "uerrno": lambda: {**ERRNO, "errorcode": {code: name for name, code in ERRNO.items()}},
        "urandom": lambda: public(stdlib.Random(hardware.noise)),
        "ustruct": lambda: packing.CONTENTS,
        "usys": lambda: public(sys),
        "utime": lambda: public(stdlib.Time(clock)),
    }
