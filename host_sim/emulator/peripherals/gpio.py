"""GPIO: the pins."""

from functools import partial

from host_sim.emulator.peripherals.base import Peripheral, Wiring
from host_sim.emulator.peripherals.sensors import OnBoardChips

BASE = 0x5000_0000
OUT = 0x504
OUTSET = 0x508
OUTCLR = 0x50C
IN = 0x510
PIN_CNF = range(0x700, 0x780, 4)  # one for each pin
PULL = 0b1100  # a field of those
PULL_DOWN = 0b0100
PORT_1 = 0x300  # how much further on V2's second port has the same registers
ALL_HIGH = 0xFFFF_FFFF


class Gpio(Peripheral):
    """An input is high, unless its own resistor or a button pulls it low."""

    BUTTON_A_PIN: int
    BUTTON_B_PIN: int
    DRIVEN_HIGH = 0  # the pins that another chip holds up, whatever their resistors do

    def __init__(self, wiring: Wiring) -> None:
        super().__init__(wiring, number=0)
        self.on_write |= {OUTSET: self.set_pins, OUTCLR: self.clear_pins}
        self._add_port(0)

    @property
    def outputs(self) -> int:
        return self.registers[OUT]

    def notice_host(self) -> None:
        buttons = self.hardware.buttons
        self._set_input(0, self.BUTTON_A_PIN, not buttons.a)
        self._set_input(0, self.BUTTON_B_PIN, not buttons.b)
        self.registers[IN] |= self.DRIVEN_HIGH

    def set_pins(self, pins: int) -> None:
        self.registers[OUT] |= pins

    def clear_pins(self, pins: int) -> None:
        self.registers[OUT] &= ~pins

    def _add_port(self, port: int) -> None:
        self.registers[port + IN] = ALL_HIGH
        for pin, offset in enumerate(PIN_CNF):
            self.on_write[port + offset] = partial(self._configure, port, pin)

    def _configure(self, port: int, pin: int, value: int) -> None:
        self.registers[port + PIN_CNF[pin]] = value
        self._set_input(port, pin, value & PULL != PULL_DOWN)
        self.notice_host()  # whatever is wired to a pin outweighs its resistor

    def _set_input(self, port: int, pin: int, high: bool) -> None:
        self.registers[port + IN] = self.registers[port + IN] & ~(1 << pin) | high << pin


class V2Gpio(Gpio):
    """V2's pins. (V1's scan its LEDs, so they are with the LEDs.)"""

    BUTTON_A_PIN, BUTTON_B_PIN = 14, 23
    ON_BOARD_CHIPS_PIN = 25

    def __init__(self, wiring: Wiring, chips: OnBoardChips) -> None:
        super().__init__(wiring)
        self._chips = chips
        self._add_port(PORT_1)
        self.on_read[IN] = self._read_pins

    def _read_pins(self) -> int:
        return self.registers[IN] & ~(self._chips.have_news() << self.ON_BOARD_CHIPS_PIN)
