"""TIMER: a counter that interrupts when it reaches one of its compare values."""

from functools import partial

from host_sim.emulator.clock import TICKS_PER_MS, TICKS_PER_US
from host_sim.emulator.peripherals.base import SHORTS, Peripheral, Wiring, event_bit

START = 0x000
STOP = 0x004
CLEAR = 0x00C
SHUTDOWN = 0x010
CAPTURE = range(0x040, 0x058, 4)  # copies the count into CC
COMPARE = range(0x140, 0x158, 4)
BITMODE = 0x508
PRESCALER = 0x510
CC = range(0x540, 0x558, 4)

BITS_BY_MODE = (16, 8, 24, 32)
TICKS_AT_16_MHZ = TICKS_PER_US // 16


class Timer(Peripheral):
    """Works its count out from the clock, and sets an alarm only for a compare that interrupts."""

    def __init__(self, wiring: Wiring, number: int) -> None:
        super().__init__(wiring, number)
        self.registers[PRESCALER] = 4
        self._running = False
        self._period = TICKS_PER_US
        self._wrap = 1 << 16
        # The count never wraps here. It was `_count` at the tick `_since`.
        self._count = self._since = 0
        self._last_captured = 0
        self._channels: list[int] = []
        self._due: dict[int, int] = {}  # the count at which each of those channels next matches
        self.tasks |= {
            START: self.start,
            STOP: self._stop,
            SHUTDOWN: self._stop,
            CLEAR: self._clear,
        }
        for channel, capture in enumerate(CAPTURE):
            self.tasks[capture] = partial(self._capture, CC[channel])
            self.on_write[CC[channel]] = partial(self._set_compare, channel)

    def start(self) -> None:
        if not self._running:
            self._period = TICKS_AT_16_MHZ << (self.registers[PRESCALER] & 15)
            self._wrap = 1 << BITS_BY_MODE[self.registers[BITMODE] & 3]
            self._running, self._since = True, self.clock.now
            self._plan_all()

    def enable_interrupts(self, bits: int) -> None:
        if bits != self.interrupts:
            super().enable_interrupts(bits)
            self._channels = [n for n, event in enumerate(COMPARE) if bits & event_bit(event)]
            count = self._count_now()
            self._due = {n: self._due.get(n) or self._match_after(count, n) for n in self._channels}
            self.set_alarm()

    def set_alarm(self) -> None:
        if self._running and self._due:
            counts = min(self._due.values()) - self._count
            self.clock.at(self._since + counts * self._period, self._compare)
        else:
            self.clock.cancel(self._compare)

    def _stop(self) -> None:
        self._count, self._running = self._count_now(), False
        self.clock.cancel(self._compare)

    def _clear(self) -> None:
        self._count, self._since, self._last_captured = 0, self.clock.now, 0
        if self._running:
            self._plan_all()

    def _count_now(self) -> int:
        if not self._running:
            return self._count
        return self._count + (self.clock.now - self._since) // self._period

    def _capture(self, register: int) -> None:
        self._last_captured = self._count_now()
        self.registers[register] = self._last_captured % self._wrap

    def _set_compare(self, channel: int, value: int) -> None:
        self.registers[CC[channel]] = value % self._wrap
        if self._running and channel in self._due:
            # Drivers capture the count and ask for a moment just after it. If a slice ends between
            # the two, the clock jumps past that moment, and the match must not be lost.
            count = self._count_now()
            recent = (count - self._last_captured) * self._period < TICKS_PER_MS
            self._due[channel] = self._match_after(
                self._last_captured if recent else count, channel
            )
            self.set_alarm()

    def _match_after(self, count: int, channel: int) -> int:
        return count + 1 + (self.registers[CC[channel]] - count - 1) % self._wrap

    def _plan_all(self) -> None:
        count = self._count_now()
        self._due = {channel: self._match_after(count, channel) for channel in self._channels}
        self.set_alarm()

    def _compare(self) -> None:
        count = self._count_now()
        for channel in [channel for channel, due in self._due.items() if due <= count]:
            self.set_event(COMPARE[channel])
            self._due[channel] = self._match_after(count, channel)
            if self.registers[SHORTS] >> channel & 1:
                self._clear()
        self.set_alarm()


class TouchTimer(Timer):
    """V2's TIMER3, which times how long the logo or a pin takes to charge: longer under a finger.

    It interrupts a thousand times a second, which would double the cost of an idle board. The
    driver keeps its last reading, so here it interrupts only for a while after each change.
    """

    CHARGE_TIME = CC[1]
    BARE, TOUCHED = 500, 8000
    SETTLING_TICKS = 60 * TICKS_PER_MS
    TIMED_PIN = 0x510  # in the second byte of this register of GPIOTE
    LOGO_PIN = 36
    RING_PINS = {2: "touch0", 3: "touch1", 4: "touch2"}

    def __init__(self, wiring: Wiring, number: int, gpiote: Peripheral) -> None:
        super().__init__(wiring, number)
        self._gpiote = gpiote
        self._touched: list[int] = []
        self._quiet_from = 0
        self.on_read[self.CHARGE_TIME] = self._charge_time

    def notice_host(self) -> None:
        values = self.hardware.inputs.values
        rings = [pin for pin, control in self.RING_PINS.items() if values[control]]
        touched = rings + [self.LOGO_PIN] * self.hardware.buttons.logo
        if rings or touched != self._touched:  # the driver may start to watch a pin at any time
            self._touched = touched
            self._quiet_from = self.clock.now + self.SETTLING_TICKS
            self.set_alarm()

    def _charge_time(self) -> int:
        pin = self._gpiote.registers[self.TIMED_PIN] >> 8 & 0x3F
        return self.TOUCHED if pin in self._touched else self.BARE

    def start(self) -> None:
        self._quiet_from = self.clock.now + self.SETTLING_TICKS
        super().start()

    def set_alarm(self) -> None:
        if self.clock.now < self._quiet_from:
            super().set_alarm()
