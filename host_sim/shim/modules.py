"""The table of built-in modules."""

import array
import collections
import math
from collections.abc import Callable, Mapping
from functools import partial

from host_sim.board import Hardware
from host_sim.shim.api.log import Log
from host_sim.shim.api.machine import Machine, Power
from host_sim.shim.api.microbit import Microbit
from host_sim.shim.api.music import Music
from host_sim.shim.api.radio import Radio
from host_sim.shim.api.speech import Speech
from host_sim.shim.clock import Clock
from host_sim.shim.console import Console
from host_sim.shim.files import Os
from host_sim.shim.language import packing, stdlib
from host_sim.shim.language.errors import ERRNO, lacks
from host_sim.shim.language.floats import narrowed, narrowing
from host_sim.shim.language.objects import public

Contents = Mapping[str, object]

MATH = """acos asin atan atan2 ceil copysign cos degrees e exp fabs floor fmod frexp isfinite isinf
    isnan ldexp log modf pi pow radians sin sqrt tan trunc"""

EASTER_EGGS = ("antigravity", "love", "this")  # which act as they are imported


def math_member(name: str) -> object:
    member = getattr(math, name)
    return narrowing(member) if callable(member) else narrowed(member)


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
        **{name: partial(lacks, clock, f"the {name} module") for name in EASTER_EGGS},
        "audio": lambda: public(microbit.audio),
        "gc": lambda: public(stdlib.Gc(clock)),
        "log": lambda: public(Log(clock, console, hardware.log)),
        "machine": lambda: public(Machine(clock, unique_id)),
        "math": lambda: {name: math_member(name) for name in MATH.split()},
        "microbit": lambda: public(microbit),
        "micropython": lambda: public(stdlib.Micropython(clock, console)),
        "music": lambda: public(Music(clock, microbit.speaker)),
        "neopixel": microbit._ws2812.module,
        "os": lambda: public(os),
        "power": lambda: public(Power(clock, console, microbit.display)),
        "radio": switch_radio_on,
        "speech": lambda: public(Speech(microbit.audio)),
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
