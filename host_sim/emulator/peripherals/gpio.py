"""GPIO: the pins."""

from host_sim.emulator.peripherals.base import Peripheral, Wiring
from host_sim.emulator.peripherals.sensors import OnBoardChips

BASE = 0x5000_0000
OUT = 0x504
OUTSET = 0x508
OUTCLR = 0x50C
IN = 0x510
PORT_1_IN = 0x810
ALL_HIGH = 0xFFFF_FFFF


class Gpio(Peripheral):
    """Inputs idle high, and a button pulls its pin low."""

    BUTTON_A_PIN: int
    BUTTON_B_PIN: int

    def __init__(self, wiring: Wiring) -> None:
        super().__init__(wiring, number=0)
        self.on_write |= {OUTSET: self.set_pins, OUTCLR: self.clear_pins}

    @property
    def outputs(self) -> int:
        return self.registers[OUT]

    def notice_host(self) -> None:
        buttons = self.hardware.buttons
        pressed = buttons.a << self.BUTTON_A_PIN | buttons.b << self.BUTTON_B_PIN
        self.registers[IN] = ALL_HIGH & ~pressed

    def set_pins(self, pins: int) -> None:
        self.registers[OUT] |= pins

    def clear_pins(self, pins: int) -> None:
        self.registers[OUT] &= ~pins


class V2Gpio(Gpio):
    """V2's pins. (V1's scan its LEDs, so they are with the LEDs.)"""

    BUTTON_A_PIN, BUTTON_B_PIN = 14, 23
    ON_BOARD_CHIPS_PIN = 25

    def __init__(self, wiring: Wiring, chips: OnBoardChips) -> None:
        super().__init__(wiring)
        self._chips = chips
        self.registers[PORT_1_IN] = ALL_HIGH
        self.on_read[IN] = self._read_pins

    def _read_pins(self) -> int:
        return self.registers[IN] & ~(self._chips.have_news() << self.ON_BOARD_CHIPS_PIN)
