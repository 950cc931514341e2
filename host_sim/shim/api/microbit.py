"""The `microbit` module."""

from collections.abc import Callable
from typing import NoReturn

from host_sim.board import Hardware, SimError
from host_sim.shim.api import pins
from host_sim.shim.api.audio import Audio
from host_sim.shim.api.display import MicroBitDisplay
from host_sim.shim.api.i2c import MicroBitI2C
from host_sim.shim.api.image import BUILT_IN, MicroBitImage
from host_sim.shim.api.machine import Restart
from host_sim.shim.api.microphone import MicroBitMicrophone, MicroBitSoundEvent
from host_sim.shim.api.motion import MicroBitAccelerometer, MicroBitCompass
from host_sim.shim.api.music import MicroBitSpeaker
from host_sim.shim.api.neopixel import Ws2812
from host_sim.shim.api.sounds import MicroBitSound
from host_sim.shim.api.spi import MicroBitSPI
from host_sim.shim.clock import Clock, Task
from host_sim.shim.console import Console, MicroBitUART
from host_sim.shim.language.floats import Float
from host_sim.shim.language.values import as_float, as_int

SPEAKER_PIN = 30

Callback = Callable[[], object]


class Microbit:
    """Its public attributes are the module's contents."""

    Image = MicroBitImage
    Sound = MicroBitSound
    SoundEvent = MicroBitSoundEvent

    def __init__(
        self,
        clock: Clock,
        hardware: Hardware,
        console: Console,
        report: Callable[[BaseException], None],
    ) -> None:
        self._clock = clock
        self._report = report
        self._inputs = inputs = hardware.inputs
        buttons = hardware.buttons
        self.button_a = pins.MicroBitButton(clock, lambda: buttons.a)
        self.button_b = pins.MicroBitButton(clock, lambda: buttons.b)
        self.pin_logo = pins.MicroBitTouchOnlyPin(clock, buttons)
        self.pin5 = pins.ButtonPin(clock, inputs, 5, lambda: buttons.a)
        self.pin11 = pins.ButtonPin(clock, inputs, 11, lambda: buttons.b)
        self.pin_speaker = pins.MicroBitDigitalPin(clock, inputs, SPEAKER_PIN)
        self.display = MicroBitDisplay(clock, hardware.leds, inputs)
        self.i2c = MicroBitI2C(clock, hardware.i2c)
        self.uart = MicroBitUART(console)
        self.speaker = MicroBitSpeaker(clock, hardware.speaker)
        self.set_volume = self.speaker._set_volume
        self.audio = Audio(clock, self.speaker)
        self.accelerometer = MicroBitAccelerometer(clock, inputs)
        self.compass = MicroBitCompass(clock, inputs)
        self.microphone = MicroBitMicrophone(clock, inputs)
        self.spi = MicroBitSPI(clock)
        self._ws2812 = Ws2812(clock, hardware.neopixels)
        self.ws2812_write = self._ws2812.write
        self._add_edge_pins()

    def _add_edge_pins(self) -> None:
        def display() -> str:
            return "display" if self.display.is_on() else ""

        wiring = self._clock, self._inputs
        for pin in (
            *(pins.MicroBitTouchPin(*wiring, n) for n in (0, 1, 2)),
            *(pins.MicroBitAnalogDigitalPin(*wiring, n, display) for n in (3, 4, 10)),
            *(pins.MicroBitDigitalPin(*wiring, n, display) for n in (6, 7)),
            *(pins.MicroBitDigitalPin(*wiring, n) for n in (8, 9, 12, 13, 14, 15, 16)),
            *(pins.MicroBitDigitalPin(*wiring, n, lambda: "i2c") for n in (19, 20)),
        ):
            setattr(self, f"pin{pin._number}", pin)

    def sleep(self, ms: float, /) -> None:
        whole_ms = int(ms) if isinstance(ms, int | float) else as_int(ms)
        if whole_ms > 0:
            self._clock.sleep(whole_ms)

    def temperature(self) -> int:
        self._clock.read_sensor()
        return self._inputs.read("temperature")

    def running_time(self) -> int:
        self._clock.note_polling()
        return int(self._clock.uptime())

    def reset(self) -> NoReturn:
        self._clock.stop(Restart())

    def panic(self, code: int = 999, /) -> NoReturn:
        self.display.show(BUILT_IN["SAD"])
        self._clock.stop(SimError(f"the board crashed: the program called panic({code})"))

    def scale(self, value: float, from_: tuple[float, float], to: tuple[float, float]) -> float:
        (low, high), (start, end) = from_, to
        scaled = Float(as_float(value) - low) / (high - low) * (end - start) + start
        return scaled if isinstance(start + end, float) else round(scaled)

    def run_every(
        self,
        callback: Callback | None = None,
        *,
        days: int = 0,
        h: int = 0,
        min: int = 0,
        s: int = 0,
        ms: int = 0,
    ) -> object:
        period = (((days * 24 + h) * 60 + min) * 60 + s) * 1000 + ms

        def schedule(callback: Callback) -> Callback:
            self._clock.start(object(), self._repeat(callback, as_int(period)))
            return callback

        return schedule if callback is None else schedule(callback)

    def _repeat(self, callback: Callback, period: int) -> Task:
        """Call at the first tick after each period. An error is printed and ends the series."""
        due = self._clock.now
        while True:
            due += period
            yield self._clock.tick_after(max(0, due - self._clock.now - 1))
            try:
                callback()
            except Exception as error:
                self._report(error)
                return
