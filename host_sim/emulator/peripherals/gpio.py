"""GPIO: the pins."""

from host_sim.emulator.models import Model
from host_sim.emulator.peripherals.base import Peripheral, Wiring
from host_sim.emulator.peripherals.sensors import Accelerometer

BASE = 0x5000_0000
OUT = 0x504
OUTSET = 0x508
OUTCLR = 0x50C
IN = 0x510
PORT_1_IN = 0x810
ALL_HIGH = 0xFFFF_FFFF


class Gpio(Peripheral):
    """Inputs idle high. The buttons and the accelerometer each pull one low."""

    def __init__(self, wiring: Wiring, model: Model, accelerometer: Accelerometer) -> None:
        super().__init__(wiring, number=0)
        self._model = model
        self._accelerometer = accelerometer
        self._levels = ALL_HIGH
        self.on_read[IN] = self._read_pins
        self.on_read[PORT_1_IN] = lambda: ALL_HIGH
        self.on_write[OUTSET] = self.set_pins
        self.on_write[OUTCLR] = self.clear_pins

    @property
    def outputs(self) -> int:
        return self.registers[OUT]

    def notice_host(self) -> None:
        buttons = self.hardware.buttons
        pin_a, pin_b = self._model.button_pins
        self._levels = ALL_HIGH & ~(buttons.a << pin_a | buttons.b << pin_b)

    def set_pins(self, pins: int) -> None:
        self.registers[OUT] |= pins

    def clear_pins(self, pins: int) -> None:
        self.registers[OUT] &= ~pins

    def _read_pins(self) -> int:
        if self._accelerometer.has_sample:
            return self._levels & ~(1 << self._model.sensor_interrupt_pin)
        return self._levels
