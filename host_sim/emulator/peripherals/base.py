"""What all of Nordic's peripherals have in common."""

from collections import defaultdict
from collections.abc import Callable
from typing import NamedTuple

from host_sim.board import Hardware
from host_sim.emulator.clock import Action, AlarmClock
from host_sim.emulator.memory import Memory
from host_sim.emulator.nvic import Nvic

# Below the events are the tasks: writing 1 to one starts it. Above are ordinary registers.
FIRST_EVENT = 0x100
SHORTS = 0x200  # lets an event start a task without the processor
INTEN = 0x300  # a bit for each event that interrupts
INTENSET = 0x304
INTENCLR = 0x308


class Wiring(NamedTuple):
    """Everything that a peripheral can reach."""

    clock: AlarmClock
    nvic: Nvic
    memory: Memory
    hardware: Hardware


def event_bit(event: int) -> int:
    """Return the bit of INTEN that belongs to the event register at `event`."""
    return 1 << (event - FIRST_EVENT) // 4


class Peripheral:
    """A block of registers that read back what was written. Its number is also its interrupt's.

    A subclass gives it behaviour by filling in `tasks`, `on_read` and `on_write`.
    """

    def __init__(self, wiring: Wiring, number: int) -> None:
        self.clock, self._nvic, self.memory, self.hardware = wiring
        self.number = number
        self.registers: defaultdict[int, int] = defaultdict(int)
        self.tasks: dict[int, Action] = {}
        self.on_read: dict[int, Callable[[], int]] = {}
        self.on_write: dict[int, Callable[[int], None]] = {
            INTEN: self.enable_interrupts,
            INTENSET: lambda bits: self.enable_interrupts(self.interrupts | bits),
            INTENCLR: lambda bits: self.enable_interrupts(self.interrupts & ~bits),
        }
        self.interrupts = 0
        self._events = 0

    def read(self, offset: int) -> int:
        handler = self.on_read.get(offset)
        return handler() if handler else self.registers[offset]

    def write(self, offset: int, value: int) -> None:
        if offset < FIRST_EVENT:
            if value and offset in self.tasks:
                self.tasks[offset]()
        elif offset < SHORTS:
            self.set_event(offset, value)
        elif offset in self.on_write:
            self.on_write[offset](value)
        else:
            self.registers[offset] = value

    def set_event(self, event: int, value: int = 1) -> None:
        self.registers[event] = value
        bit = event_bit(event)
        self._events = self._events | bit if value else self._events & ~bit
        self._drive_interrupt_line()

    def enable_interrupts(self, bits: int) -> None:
        self.interrupts = bits
        self.registers[INTEN] = self.registers[INTENSET] = self.registers[INTENCLR] = bits
        self._drive_interrupt_line()

    def polled(self, event: int, action: Action) -> None:
        """Declare that a driver reads `event` over and over until the alarm for `action` rings."""

        def read_event() -> int:
            if not self.registers[event]:
                self.clock.busy_wait(action)
            return self.registers[event]

        self.on_read[event] = read_event

    def notice_host(self) -> None:
        """Look at the devices, which the host may have changed since the board last ran."""

    def _drive_interrupt_line(self) -> None:
        if self._events & self.interrupts:
            self._nvic.lines |= 1 << self.number
        else:
            self._nvic.lines &= ~(1 << self.number)
