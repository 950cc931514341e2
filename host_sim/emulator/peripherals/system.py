"""The small peripherals: power and clocks, the noise source, and the thermometer."""

from functools import partial
from typing import NoReturn

from host_sim.board import SimError
from host_sim.emulator.clock import TICKS_PER_MS, Action
from host_sim.emulator.peripherals.base import Peripheral, Wiring


class PowerAndClock(Peripheral):
    """Says why the chip was reset, and starts its crystals in no time."""

    HFCLKSTART, LFCLKSTART = 0x000, 0x008
    HFCLKSTARTED, LFCLKSTARTED = 0x100, 0x104
    RESETREAS = 0x400
    HFCLKSTAT, LFCLKSTAT = 0x40C, 0x418
    CRYSTAL_RUNNING = 0x1_0001

    # Values of RESETREAS.
    POWER_ON, RESET_PIN, SOFTWARE_RESET = 0, 1, 4

    def __init__(self, wiring: Wiring, number: int, reset_reason: int) -> None:
        super().__init__(wiring, number)
        self.registers[self.RESETREAS] = reset_reason
        self.registers[self.HFCLKSTAT] = self.registers[self.LFCLKSTAT] = self.CRYSTAL_RUNNING
        self.tasks[self.HFCLKSTART] = lambda: self.set_event(self.HFCLKSTARTED)
        self.tasks[self.LFCLKSTART] = lambda: self.set_event(self.LFCLKSTARTED)


class NoiseSource(Peripheral):
    """RNG: always has a random byte ready. It tells `on_start` each time that it is started."""

    START = 0x000
    VALRDY = 0x100
    VALUE = 0x508

    def __init__(self, wiring: Wiring, number: int, on_start: Action) -> None:
        super().__init__(wiring, number)
        self.tasks[self.START] = on_start
        self.on_read[self.VALRDY] = lambda: 1
        self.on_read[self.VALUE] = lambda: self.hardware.noise.getrandbits(8)


class Thermometer(Peripheral):
    """TEMP: the chip is as warm as the room."""

    START = 0x000
    DATARDY = 0x100
    TEMP = 0x508  # in quarters of a degree

    def __init__(self, wiring: Wiring, number: int) -> None:
        super().__init__(wiring, number)
        self.on_read[self.TEMP] = lambda: 4 * self.hardware.inputs.read("temperature") % 2**32
        self.tasks[self.START] = lambda: self.set_event(self.DATARDY)


class NotEmulated(Peripheral):
    """Stands in for a peripheral that is not emulated, where a program would wait for ever."""

    def __init__(self, wiring: Wiring, number: int, start: int, what: str) -> None:
        super().__init__(wiring, number)
        # The wait lets what the program has already printed leave its buffer.
        self.tasks[start] = partial(self.clock.after, 50 * TICKS_PER_MS, partial(refuse, what))


def refuse(what: str) -> NoReturn:
    raise SimError(f"the program uses {what}, which the emulator lacks: try it on a real board")
