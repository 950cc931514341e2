"""The `machine` and `power` modules."""

from math import inf
from typing import NoReturn

from host_sim.shim.api.display import MicroBitDisplay
from host_sim.shim.api.pins import MicroBitButton, MicroBitDigitalPin
from host_sim.shim.clock import Clock
from host_sim.shim.console import Console
from host_sim.shim.language.errors import lacks
from host_sim.shim.language.values import as_int

BLANK_FLASH = range(0x68000, 0x6D000)  # between the runtime and the filesystem


class Restart(Exception):
    """The program asks the host for a reset. A soft one leaves `running_time` running."""

    def __init__(self, soft: bool = False) -> None:
        self.soft = soft


class MemoryView:
    """`machine.mem8` and its wider kin. Only the blank flash is there, and only to read."""

    def __init__(self, clock: Clock, width: int) -> None:
        self._clock = clock
        self._width = width

    def __getitem__(self, address: int) -> int:
        if as_int(address) % self._width:
            raise ValueError(f"address {address:08x} is not aligned to {self._width} bytes")
        if address not in BLANK_FLASH:
            lacks(self._clock, f"memory at {address:#x}")
        return int.from_bytes(b"\xff" * self._width, "little", signed=self._width == 4)

    def __setitem__(self, address: int, value: int) -> None:
        lacks(self._clock, "writable memory")


class Machine:
    def __init__(self, clock: Clock, unique_id: bytes) -> None:
        self._clock = clock
        self._unique_id = unique_id
        self.mem8 = MemoryView(clock, 1)
        self.mem16 = MemoryView(clock, 2)
        self.mem32 = MemoryView(clock, 4)

    def disable_irq(self) -> int:
        """The shim's background work carries on all the same."""
        return 0

    def enable_irq(self, state: int, /) -> None:
        as_int(state)

    def time_pulse_us(self, pin: MicroBitDigitalPin, level: int, timeout_us: int = 10**6, /) -> int:
        """-2 if no pulse starts in time, and -1 if it does not end."""
        pin._inputs.use(f"pin{pin._number}")
        for awaited, failure in ((bool(level), -2), (not level, -1)):
            start = self._clock.now
            if not self._reaches(pin, awaited, as_int(timeout_us) / 1000):
                return failure
        return round((self._clock.now - start) * 1000)

    def _reaches(self, pin: MicroBitDigitalPin, high: bool, timeout_ms: float) -> bool:
        self._clock.wait_for(lambda: pin._is_high() == high, timeout_ms)
        return pin._is_high() == high

    def freq(self) -> int:
        return 64_000_000

    def unique_id(self) -> bytes:
        return self._unique_id

    def reset(self) -> NoReturn:
        self._clock.stop(Restart())


class Power:
    def __init__(self, clock: Clock, console: Console, display: MicroBitDisplay) -> None:
        self._clock = clock
        self._console = console
        self._display = display

    def off(self) -> NoReturn:
        self._display.off()
        self._clock.hang()

    def deep_sleep(
        self, ms: int | None = None, wake_on: object = None, run_every: bool = True
    ) -> None:
        """Sleep until the time is up, a button or pin changes, or serial input comes."""
        sources = wake_on if isinstance(wake_on, list | tuple) else [wake_on]
        pins = [source for source in sources if isinstance(source, MicroBitDigitalPin)]
        for pin in pins:
            pin._inputs.use(f"pin{pin._number}")
        levels = [pin._is_high() for pin in pins]
        buttons = [source for source in sources if isinstance(source, MicroBitButton)]
        downs = [button._downs for button in buttons]
        unread = len(self._console.received)

        def woken() -> bool:
            pressed = downs != [button._downs for button in buttons]
            changed = levels != [pin._is_high() for pin in pins]
            return pressed or changed or len(self._console.received) > unread

        timeout = inf if ms is None else as_int(ms)
        was_on = self._display.is_on()
        self._display.off()
        try:
            self._clock.wait_for(woken, timeout)
        finally:
            if was_on and self._clock.powered:
                self._display.on()
