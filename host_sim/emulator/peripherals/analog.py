"""The analogue inputs: the pins, V1's light sensing and V2's microphone."""

from array import array
from math import ceil

from host_sim.emulator.clock import TICKS_PER_MS, TICKS_PER_US
from host_sim.emulator.peripherals import timer
from host_sim.emulator.peripherals.base import Peripheral, Wiring

START, ENABLE = 0x000, 0x500


class Adc(Peripheral):
    """V1's, which takes one sample at a time."""

    END, CONFIG, RESULT = 0x100, 0x504, 0x508
    EDGE_PINS = {1 << 4: 0, 1 << 3: 1, 1 << 2: 2, 1 << 5: 3, 1 << 6: 4, 1 << 7: 10}  # by CONFIG
    DARK, BRIGHT = 338, 75  # what an LED's column reads, once its charge has had time to leak

    def __init__(self, wiring: Wiring, number: int) -> None:
        super().__init__(wiring, number)
        self._enabled_at = 0
        self.tasks[START] = self._sample
        self.on_write[ENABLE] = self._enable

    def _enable(self, value: int) -> None:
        self.registers[ENABLE], self._enabled_at = value, self.clock.now

    def _sample(self) -> None:
        inputs = self.hardware.inputs
        pin = self.EDGE_PINS.get(self.registers[self.CONFIG] >> 8 & 0xFF)
        if pin in (3, 4, 10) and self.clock.now - self._enabled_at > 3 * TICKS_PER_MS:
            result = self.DARK - ceil(inputs.read("light") * (self.DARK - self.BRIGHT) / 255)
        else:
            result = 0 if pin is None else inputs.read(f"analog{pin}")
        self.registers[self.RESULT] = result
        self.set_event(self.END)


class Saadc(Peripheral):
    """V2's, which fills buffer after buffer with samples of each channel in turn.

    A buffer is filled at its start, not sample by sample. The drivers want only the latest one.
    """

    STOP = 0x008
    STARTED, END, STOPPED = 0x100, 0x104, 0x114
    CHANNEL_PINS = range(0x510, 0x590, 16)
    OVERSAMPLE, PTR, MAXCNT, AMOUNT = 0x5F4, 0x62C, 0x630, 0x634
    EDGE_PINS = {1: 0, 2: 1, 3: 2, 5: 4, 7: 10, 8: 3}
    MICROPHONE = 4
    SCALE = 16  # from the runtime's 10 bits to the converter's 14

    # Sound is a square wave. The runtime filters it, and gives its height in decibels.
    MIDDLE = 8192
    HALF_WAVE_TICKS = 32 * 45 * TICKS_PER_US
    QUIETEST_HEIGHT, DECIBELS, LEFT_BY_FILTER = 16.3, 48, 0.9336

    def __init__(self, wiring: Wiring, number: int, pacer: Peripheral) -> None:
        super().__init__(wiring, number)
        self._pacer = pacer
        self._phase = 0
        self.tasks |= {START: self._start, self.STOP: self._stop}

    def _start(self) -> None:
        registers = self.registers
        channels = [registers[pin] for pin in self.CHANNEL_PINS if registers[pin]]
        if not channels:
            return
        count = registers[self.MAXCNT] // len(channels)
        period = self._pacer.registers[timer.CC[0]] << registers[self.OVERSAMPLE]
        ticks = max(1, period) * timer.TICKS_AT_16_MHZ
        samples = array("h", bytes(2 * count * len(channels)))
        for place, channel in enumerate(channels):
            samples[place :: len(channels)] = array("h", self._samples(channel, count, ticks))
        self.memory.write(registers[self.PTR], samples.tobytes())
        self.set_event(self.STARTED)
        self.clock.after(count * ticks, self._end)

    def _samples(self, channel: int, count: int, ticks: int) -> list[int]:
        inputs = self.hardware.inputs
        if channel != self.MICROPHONE:
            pin = self.EDGE_PINS.get(channel)
            return [0 if pin is None else self.SCALE * inputs.read(f"analog{pin}")] * count
        level = inputs.sound_level(self.clock.now_ms)
        height = self.QUIETEST_HEIGHT * 10 ** ((level + 0.5) / 255 * self.DECIBELS / 20)
        swing = round(height / self.LEFT_BY_FILTER) if level else 0
        half = round(self.HALF_WAVE_TICKS / ticks)
        first, self._phase = self._phase, (self._phase + count) % (2 * half)
        wave = [self.MIDDLE + swing] * half + [self.MIDDLE - swing] * half
        return (wave * (count // len(wave) + 2))[first : first + count]

    def _end(self) -> None:
        """The driver has wired the end of one buffer to the start of the next."""
        self.registers[self.AMOUNT] = self.registers[self.MAXCNT]
        self.set_event(self.END)
        self._start()

    def _stop(self) -> None:
        self.clock.cancel(self._end)
        self.registers[self.AMOUNT] = 0
        self.set_event(self.STOPPED)
