"""A whole microcontroller: the processor, and each peripheral at its address."""

from unicorn import UC_HOOK_MEM_WRITE_PROT, Uc

from host_sim.board import Hardware
from host_sim.emulator.clock import Action, AlarmClock
from host_sim.emulator.cpu import Cpu
from host_sim.emulator.memory import BLOCK_SIZE, UICR, UICR_SIZE, FlashImage, forget_it_block
from host_sim.emulator.models import V1, Model
from host_sim.emulator.peripherals import gpio
from host_sim.emulator.peripherals.analog import Adc, Saadc
from host_sim.emulator.peripherals.base import Peripheral, Wiring
from host_sim.emulator.peripherals.flash import FlashController, FlashLog
from host_sim.emulator.peripherals.i2c import Twi, Twim
from host_sim.emulator.peripherals.leds import MatrixTimer, V1Gpio
from host_sim.emulator.peripherals.on_board import OnBoardChips
from host_sim.emulator.peripherals.radio import RadioPeripheral
from host_sim.emulator.peripherals.serial import Uart, Uarte
from host_sim.emulator.peripherals.sound import NeoPixelPwm, Pwm, SpeakerPwm
from host_sim.emulator.peripherals.system import (
    NoiseSource,
    NotEmulated,
    PowerAndClock,
    Thermometer,
)
from host_sim.emulator.peripherals.timer import Timer, TouchTimer

# Peripheral n has the block of registers at PERIPHERALS + n * BLOCK_SIZE.
PERIPHERALS = 0x4000_0000
PERIPHERAL_COUNT = 64
POWER_CLOCK, RADIO, UART0, TWI0, TWI1, GPIOTE, ADC = 0, 1, 2, 3, 4, 6, 7
TIMER0, TIMER1, TIMER2, TEMP, RNG = 8, 9, 10, 12, 13
TIMER3, TIMER4, PWM0, NVMC, PWM1, PWM2, SPIM2 = 26, 27, 28, 30, 33, 34, 35
SPIM_START = 0x010


class Chip:
    """An nRF51822 or an nRF52833, wired as on a micro:bit. It does nothing until `reset`."""

    def __init__(
        self,
        model: Model,
        image: FlashImage,
        clock: AlarmClock,
        hardware: Hardware,
        on_seeding: Action,
        on_power_cut: Action,
    ) -> None:
        self.cpu = Cpu(model, image, clock)
        self.cpu.memory.set_device_id(hardware.noise.randbytes(8))
        self.flash_log = FlashLog()
        self._model = model
        self._wiring = Wiring(clock, self.cpu.nvic, self.cpu.memory, hardware)
        self._on_seeding = on_seeding
        self._on_power_cut = on_power_cut
        engine = self.cpu.engine
        engine.mmio_map(
            PERIPHERALS, PERIPHERAL_COUNT * BLOCK_SIZE, self._read, None, self._write, None
        )
        engine.mmio_map(gpio.BASE, BLOCK_SIZE, self._read_gpio, None, self._write_gpio, None)
        for start, size in (0, model.flash_size), (UICR, UICR_SIZE):
            engine.hook_add(
                UC_HOOK_MEM_WRITE_PROT, self._store_to_flash, None, start, start + size - 1
            )

    def reset(self, reason: int) -> None:
        """Start the program again, with new peripherals. The memories keep their contents."""
        wiring = self._wiring
        wiring.clock.cancel_all()
        self.cpu.reset()
        self._flash = FlashController(wiring, NVMC, self._model, self.flash_log, self._on_power_cut)
        self._modelled: list[Peripheral] = [
            PowerAndClock(wiring, POWER_CLOCK, reason),
            RadioPeripheral(wiring, RADIO),
            Timer(wiring, TIMER0),
            Timer(wiring, TIMER1),
            Thermometer(wiring, TEMP),
            NoiseSource(wiring, RNG, self._on_seeding),
            self._flash,
            *(self._wire_v1() if self._model is V1 else self._wire_v2()),
        ]
        self._peripherals = [Peripheral(wiring, number) for number in range(PERIPHERAL_COUNT)]
        for peripheral in self._modelled:
            self._peripherals[peripheral.number] = peripheral

    def notice_host(self) -> None:
        self._gpio.notice_host()
        self._chips.notice_host()
        for peripheral in self._modelled:
            peripheral.notice_host()

    def _wire_v1(self) -> list[Peripheral]:
        wiring = self._wiring
        chips = self._chips = OnBoardChips(wiring, with_interface=False)
        self._gpio: gpio.Gpio = V1Gpio(wiring)
        return [
            Uart(wiring, UART0),
            Twi(wiring, TWI0, chips.by_address),
            Twi(wiring, TWI1, chips.by_address),
            Timer(wiring, TIMER2),
            Adc(wiring, ADC),
        ]

    def _wire_v2(self) -> list[Peripheral]:
        """TIMER2 does not run: it only paces the analogue inputs, 176,000 times a second."""
        wiring = self._wiring
        chips = self._chips = OnBoardChips(wiring, with_interface=True)
        gpiote, pacer = Peripheral(wiring, GPIOTE), Peripheral(wiring, TIMER2)
        self._gpio = gpio.V2Gpio(wiring, chips, gpiote)
        return [
            gpiote,
            pacer,
            Uarte(wiring, UART0),
            Twim(wiring, TWI0, chips.by_address),
            Twim(wiring, TWI1, chips.by_address),
            TouchTimer(wiring, TIMER3, gpiote),
            MatrixTimer(wiring, TIMER4, self._gpio),
            Pwm(wiring, PWM0),
            SpeakerPwm(wiring, PWM1),
            NeoPixelPwm(wiring, PWM2),
            Saadc(wiring, ADC, pacer),
            NotEmulated(wiring, SPIM2, SPIM_START, "SPI"),
        ]

    # Unicorn's callbacks.

    def _read(self, _engine: Uc, offset: int, _size: int, _data: None) -> int:
        return self._peripherals[offset // BLOCK_SIZE].read(offset % BLOCK_SIZE)

    def _write(self, _engine: Uc, offset: int, _size: int, value: int, _data: None) -> None:
        self._peripherals[offset // BLOCK_SIZE].write(offset % BLOCK_SIZE, value)

    def _read_gpio(self, _engine: Uc, offset: int, _size: int, _data: None) -> int:
        return self._gpio.read(offset)

    def _write_gpio(self, _engine: Uc, offset: int, _size: int, value: int, _data: None) -> None:
        self._gpio.write(offset, value)
        if offset in (gpio.OUT, gpio.OUTSET) and value & self._gpio.LED_ROWS:
            self.cpu.rows_lit += 1

    def _store_to_flash(
        self, engine: Uc, _access: int, address: int, size: int, value: int, _data: None
    ) -> bool:
        forget_it_block(engine)
        if not self.cpu.halted:
            self._flash.store(address, size, value)
        return True
