"""V2's PWM units, which play sound and drive NeoPixels, and a listener that names a pitch."""

from array import array
from collections.abc import Sequence

from host_sim.devices import Speaker
from host_sim.emulator.clock import TICKS_PER_MS, TICKS_PER_SECOND
from host_sim.emulator.peripherals.base import Peripheral, Wiring
from host_sim.emulator.peripherals.gpio import V2Gpio
from host_sim.emulator.peripherals.timer import TICKS_AT_16_MHZ

# There are two sequences of samples, so that the driver can fill one while the other plays.
STOP = 0x004
SEQSTART = (0x008, 0x00C)
STOPPED = 0x104
SEQEND = (0x110, 0x114)
COUNTERTOP = 0x508
PRESCALER = 0x50C
DECODER = 0x510
LOOP = 0x514
SEQ_PTR = (0x520, 0x540)
SEQ_CNT = (0x524, 0x544)

VALUES_PER_SAMPLE = (1, 2, 4, 4)  # by DECODER


class Pwm(Peripheral):
    """Takes as long over each sequence as the real one does."""

    def __init__(self, wiring: Wiring, number: int) -> None:
        super().__init__(wiring, number)
        self._playing = 0
        self.tasks |= {
            SEQSTART[0]: lambda: self.play(0),
            SEQSTART[1]: lambda: self.play(1),
            STOP: self.stop,
        }

    @property
    def sample_ticks(self) -> int:
        return self.registers[COUNTERTOP] * TICKS_AT_16_MHZ << (self.registers[PRESCALER] & 7)

    def samples(self, sequence: int) -> Sequence[int]:
        address, count = self.registers[SEQ_PTR[sequence]], self.registers[SEQ_CNT[sequence]]
        return array("H", self.memory.read(address, 2 * count))

    def play(self, sequence: int) -> None:
        self._playing = sequence
        samples = (
            self.registers[SEQ_CNT[sequence]] // VALUES_PER_SAMPLE[self.registers[DECODER] & 3]
        )
        self.clock.after(max(1, samples * self.sample_ticks), self._end_sequence)

    def stop(self) -> None:
        self.clock.cancel(self._end_sequence)
        self.set_event(STOPPED)

    def _end_sequence(self) -> None:
        self.set_event(SEQEND[self._playing])
        if self.registers[LOOP]:
            self.play(1 - self._playing)


class SpeakerPwm(Pwm):
    """PWM1, which the runtime's mixer feeds."""

    def __init__(self, wiring: Wiring, number: int) -> None:
        super().__init__(wiring, number)
        self._listener = PitchListener(self.hardware.speaker)

    def play(self, sequence: int) -> None:
        super().play(sequence)
        if samples := self.samples(sequence):
            self._listener.hear(samples, self.sample_ticks)

    def stop(self) -> None:
        super().stop()
        self.hardware.speaker.play(0)


class NeoPixelPwm(Pwm):
    """PWM2, which sends a pulse for each bit: long for a 1, short for a 0, and none at the end."""

    OUTPUT_PIN = 0x560
    WIDTH, LONG = 0x7FFF, 9

    def __init__(self, wiring: Wiring, number: int) -> None:
        super().__init__(wiring, number)
        self._bits = ""

    def play(self, sequence: int) -> None:
        super().play(sequence)
        for sample in self.samples(sequence):
            if width := sample & self.WIDTH:
                self._bits += "01"[width >= self.LONG]
            elif self._bits:
                self._show()

    def _show(self) -> None:
        bits, self._bits = self._bits, ""
        data = bytes(int(bits[at : at + 8], 2) for at in range(0, len(bits) - 7, 8))
        pin = V2Gpio.EDGE_PINS.get(self.registers[self.OUTPUT_PIN])
        if data and pin is not None:
            self.hardware.neopixels.write(pin, data)


class PitchListener:
    """Times a wave's rising edges. A run of evenly spaced ones is a note."""

    LISTEN_TICKS = 8 * TICKS_PER_MS  # long enough to place a pitch within half a percent
    LOWEST_NOTE_TICKS = 30 * TICKS_PER_MS

    def __init__(self, speaker: Speaker) -> None:
        self._speaker = speaker
        self._time = 0
        self._last_sample = 0
        self._edges = [0]  # of the present run
        self._named = False

    def hear(self, samples: Sequence[int], sample_ticks: int) -> None:
        low, high = min(self._last_sample, min(samples)), max(self._last_sample, max(samples))
        if low < high:
            middle, previous = (low + high) / 2, self._last_sample
            for index, sample in enumerate(samples):
                if previous < middle <= sample:
                    self._edge(self._time + index * sample_ticks, sample_ticks)
                previous = sample
        self._last_sample = samples[-1]
        self._time += len(samples) * sample_ticks
        if self._time - self._edges[-1] > min(2 * self._period(), self.LOWEST_NOTE_TICKS):
            self._speaker.play(0)

    def _period(self) -> float:
        cycles = len(self._edges) - 1
        return (self._edges[-1] - self._edges[0]) / cycles if cycles else self.LOWEST_NOTE_TICKS

    def _edge(self, time: int, sample_ticks: int) -> None:
        if len(self._edges) > 1 and abs(time - self._edges[-1] - self._period()) > 2 * sample_ticks:
            self._speaker.play(0)
            self._edges, self._named = self._edges[-1:], False
        self._edges.append(time)
        if not self._named and len(self._edges) > 2 and time - self._edges[0] > self.LISTEN_TICKS:
            self._speaker.play(round(TICKS_PER_SECOND / self._period()))
            self._named = True
