"""MicroPython's cut-down standard modules."""

from collections import namedtuple
from collections.abc import Callable, Sequence
from random import Random as Generator
from types import ModuleType
from typing import NoReturn, TypeVar

from host_sim.shim.clock import Clock
from host_sim.shim.console import Console
from host_sim.shim.language.dialect import HEAP_BYTES
from host_sim.shim.language.errors import Unsupported
from host_sim.shim.language.floats import Float
from host_sim.shim.language.values import as_float, as_int

T = TypeVar("T")

TICKS_PERIOD = 2**30
COLLECT_MS = 1.3

Implementation = namedtuple("Implementation", "name version")


class Time:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock

    def sleep(self, seconds: float, /) -> None:
        self.sleep_ms(int(Float(as_float(seconds)) * 1000))

    def sleep_ms(self, ms: int, /) -> None:
        self._clock.sleep(max(as_int(ms), 0))

    def sleep_us(self, us: int, /) -> None:
        self._clock.spend(max(as_int(us), 0) / 1000)

    def ticks_ms(self) -> int:
        self._clock.note_polling()
        return int(self._clock.uptime()) % TICKS_PERIOD

    def ticks_us(self) -> int:
        self._clock.note_polling()
        return int(self._clock.uptime() * 1000) % TICKS_PERIOD

    def ticks_add(self, ticks: int, delta: int, /) -> int:
        return (ticks + delta) & (TICKS_PERIOD - 1)

    def ticks_diff(self, later: int, earlier: int, /) -> int:
        return ((later - earlier + TICKS_PERIOD // 2) & (TICKS_PERIOD - 1)) - TICKS_PERIOD // 2


class Random:
    """Seeded with 32 bits of noise like a board's, but with CPython's generator."""

    def __init__(self, noise: Generator) -> None:
        self._noise = noise
        self._generator = Generator(noise.getrandbits(32))

    def random(self) -> float:
        return Float(int(self._generator.random() * 2**23) / 2**23)  # never rounded up to 1

    def uniform(self, low: float, high: float, /) -> float:
        return low + (as_float(high) - as_float(low)) * self.random()

    def seed(self, seed: int | None = None, /) -> None:
        self._generator.seed(self._noise.getrandbits(32) if seed is None else as_int(seed))

    def getrandbits(self, bits: int, /) -> int:
        if not 0 <= as_int(bits) <= 32:
            raise ValueError("bits must be 32 or less")
        return self._generator.getrandbits(bits)

    def randrange(self, *bounds: int) -> int:
        return self._generator.randrange(*map(as_int, bounds))

    def randint(self, lowest: int, highest: int, /) -> int:
        return self.randrange(lowest, as_int(highest) + 1)

    def choice(self, options: Sequence[T], /) -> T:
        return self._generator.choice(options)


class Gc:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._enabled = True
        self._threshold = -1

    def collect(self) -> None:
        self._clock.spend(COLLECT_MS)

    def enable(self) -> None:
        self._enabled = True

    def disable(self) -> None:
        self._enabled = False

    def isenabled(self) -> bool:
        return self._enabled

    def mem_free(self) -> int:
        return HEAP_BYTES  # there is no heap to measure

    def mem_alloc(self) -> int:
        return 0

    def threshold(self, amount: int | None = None, /) -> int | None:
        if amount is None:
            return self._threshold
        self._threshold = as_int(amount)
        return None


class Sys:
    byteorder = "little"
    implementation = Implementation("micropython", (1, 18, 0))
    maxsize = 2**31 - 1
    platform = "microbit"
    version = "3.4.0"
    version_info = (3, 4, 0)

    def __init__(
        self,
        modules: dict[str, ModuleType],
        path: list[str],
        report: Callable[[BaseException], None],
    ) -> None:
        self.argv: list[str] = []
        self.path = path
        self.modules = modules
        self.print_exception = report

    def exit(self, *status: object) -> NoReturn:
        raise SystemExit(*status)


class Micropython:
    def __init__(self, clock: Clock, console: Console) -> None:
        self._console = console
        for name in ("heap_lock", "heap_unlock", "mem_info", "qstr_info", "schedule", "stack_use"):
            setattr(self, name, Unsupported(clock, f"micropython.{name}"))

    def const(self, value: T, /) -> T:
        return value

    def opt_level(self, level: int | None = None, /) -> int | None:
        return 0 if level is None else None

    def kbd_intr(self, byte: int, /) -> None:
        self._console.interrupt_byte = as_int(byte)
