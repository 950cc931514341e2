"""GPIO: the pins."""

from functools import partial

from host_sim.devices.controls import TOUCH_PINS
from host_sim.emulator.peripherals.base import Peripheral, Wiring
from host_sim.emulator.peripherals.on_board import OnBoardChips

BASE = 0x5000_0000
OUT = 0x504
OUTSET = 0x508
OUTCLR = 0x50C
IN = 0x510
PIN_CNF = range(0x700, 0x780, 4)  # one for each pin, with these fields:
NOT_AN_INPUT = 0b0011
PULL, PULL_DOWN = 0b1100, 0b0100
SENSE, SENSE_HIGH, SENSE_LOW = 3 << 16, 2 << 16, 3 << 16
PORT_1 = 0x300  # how much further on V2's pins from 32 up have the same registers
ALL_HIGH = 0xFFFF_FFFF


class Gpio(Peripheral):
    """An input is high, unless its own resistor, a button or a control pulls it low."""

    BUTTON_A_PIN: int
    BUTTON_B_PIN: int
    EDGE_PINS: dict[int, int]  # the edge connector's number for each of the chip's
    DISPLAY_PINS: tuple[int, ...]  # those of the edge connector that the LEDs use too
    LED_ROWS: int
    DRIVEN_HIGH = 0  # the pins that another chip holds up, whatever their resistors do

    def __init__(self, wiring: Wiring) -> None:
        super().__init__(wiring, number=0)
        self.on_write |= {OUTSET: self.set_pins, OUTCLR: self.clear_pins}
        self._changes_seen = -1
        self._add_port(0)

    @property
    def outputs(self) -> int:
        return self.registers[OUT]

    def notice_host(self) -> None:
        buttons = self.hardware.buttons
        self._set_input(self.BUTTON_A_PIN, not buttons.a)
        self._set_input(self.BUTTON_B_PIN, not buttons.b)
        self.registers[IN] |= self.DRIVEN_HIGH
        if self._changes_seen != self.hardware.inputs.changes:
            self._changes_seen = self.hardware.inputs.changes
            for pin in self.EDGE_PINS:
                self._settle(pin)

    def set_pins(self, pins: int) -> None:
        self.registers[OUT] |= pins

    def clear_pins(self, pins: int) -> None:
        self.registers[OUT] &= ~pins

    def _add_port(self, first: int) -> None:
        self.registers[_port(first) + IN] = ALL_HIGH
        for pin, offset in enumerate(PIN_CNF, first):
            self.on_write[_port(pin) + offset] = partial(self._configure, pin)

    def _configure(self, pin: int, value: int) -> None:
        self.registers[_port(pin) + PIN_CNF[pin % 32]] = value
        edge = self.EDGE_PINS.get(pin)
        if edge is not None and edge not in self.DISPLAY_PINS and not value & NOT_AN_INPUT:
            touch = edge in TOUCH_PINS and not value & PULL
            self.hardware.inputs.use(f"touch{edge}" if touch else f"pin{edge}")
        self._settle(pin)
        self.notice_host()  # whatever is wired to a pin outweighs its resistor

    def _settle(self, pin: int) -> None:
        high = self.registers[_port(pin) + PIN_CNF[pin % 32]] & PULL != PULL_DOWN
        if pin in self.EDGE_PINS:
            high = self.hardware.inputs.is_high(self.EDGE_PINS[pin], pulled_up=high)
        self._set_input(pin, high)

    def _set_input(self, pin: int, high: bool) -> None:
        register, bit = _port(pin) + IN, pin % 32
        self.registers[register] = self.registers[register] & ~(1 << bit) | high << bit


class V2Gpio(Gpio):
    """V2's pins. (V1's scan its LEDs, so they are with the LEDs.)"""

    BUTTON_A_PIN, BUTTON_B_PIN = 14, 23
    EDGE_PINS = {2: 0, 3: 1, 4: 2, 31: 3, 28: 4, 37: 6, 11: 7, 10: 8, 9: 9, 30: 10}
    EDGE_PINS |= {12: 12, 17: 13, 1: 14, 13: 15, 34: 16}
    DISPLAY_PINS = (3, 4, 6, 7, 10)
    ROW_PINS = (21, 22, 15, 24, 19)
    LED_ROWS = sum(1 << pin for pin in ROW_PINS)
    ON_BOARD_CHIPS_PIN, SERIAL_PIN = 25, 40
    PORT_EVENT = 0x17C  # of GPIOTE, which is how a pin wakes the chip

    def __init__(self, wiring: Wiring, chips: OnBoardChips, gpiote: Peripheral) -> None:
        super().__init__(wiring)
        self._chips = chips
        self._gpiote = gpiote
        self._sensed: dict[int, bool] = {}  # the pins that can wake it, and at which level
        self._detected = False
        self._add_port(32)
        self.on_read[IN] = self._read_pins

    def notice_host(self) -> None:
        super().notice_host()
        if self._sensed or self._detected:
            self._set_input(self.SERIAL_PIN, not self.hardware.serial.incoming)
            before, self._detected = self._detected, any(map(self._is_sensed, self._sensed))
            if self._detected and not before:
                self._gpiote.set_event(self.PORT_EVENT)

    def _is_sensed(self, pin: int) -> bool:
        return bool(self.registers[_port(pin) + IN] >> pin % 32 & 1) == self._sensed[pin]

    def _configure(self, pin: int, value: int) -> None:
        self._sensed.pop(pin, None)
        if value & SENSE in (SENSE_HIGH, SENSE_LOW):
            self._sensed[pin] = value & SENSE == SENSE_HIGH
        super()._configure(pin, value)

    def _read_pins(self) -> int:
        return self.registers[IN] & ~(self._chips.have_news() << self.ON_BOARD_CHIPS_PIN)


def _port(pin: int) -> int:
    return PORT_1 if pin >= 32 else 0
