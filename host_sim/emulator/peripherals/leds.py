"""Turning each board's way of flickering its LEDs back into brightness levels.

Both light one row at a time, and dim an LED by cutting its share of that time short.
"""

from math import ceil, log2

from host_sim.emulator.clock import TICKS_PER_MS
from host_sim.emulator.peripherals import timer
from host_sim.emulator.peripherals.base import Wiring
from host_sim.emulator.peripherals.gpio import Gpio, V2Gpio

BRIGHTEST = 9
# With no row lit for this long the display is off, and not merely waiting for a flash erase.
DARK_AFTER_TICKS = 150 * TICKS_PER_MS


class V1Gpio(Gpio):
    """V1's pins, on which the processor itself scans a matrix of 3 rows and 9 columns.

    The driver raises a row and lowers the columns at full brightness. Then it lowers the dim
    ones, and raises those in eight ever longer steps: level 1 at the first, level 8 at the last.
    """

    BUTTON_A_PIN, BUTTON_B_PIN = 17, 26
    EDGE_PINS = {3: 0, 2: 1, 1: 2, 4: 3, 5: 4, 12: 6, 11: 7, 18: 8, 10: 9, 6: 10}
    EDGE_PINS |= {20: 12, 23: 13, 22: 14, 21: 15, 16: 16}
    DISPLAY_PINS = (3, 4, 6, 7, 9, 10)
    LED_ROWS = 0b111 << 13
    DRIVEN_HIGH = 0b11 << 28  # the accelerometer and the compass always have a reading ready
    FIRST_COLUMN_PIN = 4
    COLUMNS = 0x1FF << FIRST_COLUMN_PIN
    # For each row's pin, the pixel (5 * y + x) that each of its columns lights.
    PIXELS = {
        1 << 13: (0, 2, 4, 19, 18, 17, 16, 15, 11),
        1 << 14: (14, 10, 12, 1, 3, 23, 21),
        1 << 15: (22, 24, 20, 5, 6, 7, 8, 9, 13),
    }

    def __init__(self, wiring: Wiring) -> None:
        super().__init__(wiring)
        self._row = 0
        self._brightest: int | None = None
        self._lit_at_step: list[int] = []

    def set_pins(self, pins: int) -> None:
        if pins in self.PIXELS:
            self._row, self._brightest, self._lit_at_step = pins, None, []
        elif self._row and not pins & ~self.COLUMNS:
            self._lit_at_step.append(~self.outputs & self.COLUMNS)
        super().set_pins(pins)

    def clear_pins(self, pins: int) -> None:
        if self._row and pins == self._row:
            self._show_row()
            self._row = 0
        elif self._brightest is None and not pins & ~self.COLUMNS:
            self._brightest = pins
        super().clear_pins(pins)

    def _show_row(self) -> None:
        for column, pixel in enumerate(self.PIXELS[self._row]):
            pin = 1 << self.FIRST_COLUMN_PIN + column
            if pin & (self._brightest or 0):
                level = BRIGHTEST
            else:
                level = sum(1 for lit in self._lit_at_step[: BRIGHTEST - 1] if lit & pin)
            self.hardware.leds.pixels[pixel] = level
        self.clock.after(DARK_AFTER_TICKS, self.hardware.leds.clear)


class MatrixTimer(timer.Timer):
    """V2's TIMER4, which is restarted for each of 5 rows and switches each column off in turn."""

    ROW_TIME = timer.CC[0]
    COLUMN_TIMES = timer.CC[1:]

    def __init__(self, wiring: Wiring, number: int, gpio: Gpio) -> None:
        super().__init__(wiring, number)
        self._gpio = gpio

    def start(self) -> None:
        super().start()
        whole = self.registers[self.ROW_TIME]
        if not self._gpio.outputs & V2Gpio.LED_ROWS and self.registers[timer.CC[1]] == whole > 0:
            # With no row lit it is timing a charge on the LEDs, which light makes leak away.
            darkness = 255 - self.hardware.inputs.read("light")
            self.registers[timer.CC[1]] = ceil(whole * darkness / 255)
        for y, pin in enumerate(V2Gpio.ROW_PINS):
            if self._gpio.outputs >> pin & 1:
                self.hardware.leds.pixels[5 * y : 5 * y + 5] = map(self._level, self.COLUMN_TIMES)
                self.clock.after(DARK_AFTER_TICKS, self.hardware.leds.clear)

    def _level(self, column: int) -> int:
        """Level 9 is lit for the whole row, and each level below it for half as long."""
        lit, whole = self.registers[column], self.registers[self.ROW_TIME]
        if not 0 < lit <= whole:
            return 0
        return max(1, BRIGHTEST + round(log2(lit / whole)))
