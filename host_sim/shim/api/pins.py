"""Buttons, the touch logo, and the edge pins."""

from collections.abc import Callable

from host_sim.devices import Buttons, Inputs
from host_sim.devices.controls import TOUCH_PINS
from host_sim.shim.clock import Clock, Task
from host_sim.shim.language.objects import disguise_class
from host_sim.shim.language.values import as_int

# The runtime samples a button every 4 ms, and counts up while it is down and down while it is up.
SAMPLE_MS = 4
FULL_COUNT = 12
PRESSED_ABOVE = 8
RELEASED_BELOW = 2


class MicroBitButton:
    """A debounced button with two independent latches, both set as it goes down."""

    def __init__(self, clock: Clock, is_down: Callable[[], bool]) -> None:
        self._clock = clock
        self._is_down = is_down
        self._level = False
        self._count = 0
        self._pressed = False
        self._downs = self._downs_flagged = self._downs_counted = 0
        clock.on_resume.append(self._look)

    def _look(self) -> None:
        if self._is_down() != self._level:
            self._level = not self._level
            self._clock.start(self, self._settle())

    def _settle(self) -> Task:
        while self._count != (FULL_COUNT if self._level else 0):
            yield self._clock.tick_after(0, SAMPLE_MS)
            self._count += 1 if self._level else -1
            if self._count > PRESSED_ABOVE and not self._pressed:
                self._pressed = True
                self._downs += 1
            elif self._count < RELEASED_BELOW:
                self._pressed = False

    def is_pressed(self) -> bool:
        self._clock.note_polling()
        return self._pressed

    def was_pressed(self) -> bool:
        self._clock.note_polling()
        before, self._downs_flagged = self._downs_flagged, self._downs
        return self._downs > before

    def get_presses(self) -> int:
        self._clock.note_polling()
        before, self._downs_counted = self._downs_counted, self._downs
        return self._downs - before


class Touch:
    RESISTIVE = 0
    CAPACITIVE = 1

    def set_touch_mode(self, mode: int, /) -> None:
        as_int(mode)


class MicroBitTouchOnlyPin(Touch):
    """The logo: a bare level, with no latch."""

    def __init__(self, clock: Clock, buttons: Buttons) -> None:
        self._clock = clock
        self._buttons = buttons

    def is_touched(self) -> bool:
        self._clock.note_polling()
        return self._buttons.logo


class MicroBitDigitalPin:
    """Checks what is written, and reads its control, or else what its pull resistor gives."""

    PULL_UP = 0
    PULL_DOWN = 1
    NO_PULL = 2

    def __init__(
        self, clock: Clock, inputs: Inputs, number: int, owner: Callable[[], str] = lambda: ""
    ) -> None:
        """`owner` names what the pin is taken by now, such as "display", or returns ""."""
        self._clock = clock
        self._inputs = inputs
        self._number = number
        self._owner = owner
        self._mode = "unused"
        self._pull = self.PULL_DOWN
        self._period_us = 20_000

    def _use(self, mode: str) -> None:
        if owner := self._owner():
            raise ValueError(f"Pin {self._number} in {owner} mode")
        self._mode = mode

    def get_mode(self) -> str:
        return self._owner() or self._mode

    def read_digital(self) -> int:
        if self._mode != "read_digital":
            self.set_pull(self.PULL_DOWN)
        self._clock.note_polling()
        self._inputs.use(f"pin{self._number}")
        return int(self._is_high())

    def _is_high(self) -> bool:
        """With no resistor of the chip's, pins 0 to 2 are pulled up by a weak one on the board."""
        floats_up = self._pull == self.NO_PULL and self._number in TOUCH_PINS
        return self._inputs.is_high(self._number, self._pull == self.PULL_UP or floats_up)

    def write_digital(self, value: int, /) -> None:
        if as_int(value) not in (0, 1):
            raise ValueError("value must be 0 or 1")
        self._use("write_digital")

    def write_analog(self, value: float, /) -> None:
        if not 0 <= value <= 1023:
            raise ValueError("value must be between 0 and 1023")
        self._use("write_analog" if value else "unused")

    def set_pull(self, pull: int, /) -> None:
        self._use("read_digital")
        self._pull = as_int(pull)

    def get_pull(self) -> int:
        if self._mode != "read_digital":
            raise ValueError(f"Pin {self._number} in {self.get_mode()} mode")
        return self._pull

    def set_analog_period(self, ms: int, /) -> None:
        self._period_us = as_int(ms) * 1000

    def set_analog_period_microseconds(self, us: int, /) -> None:
        self._period_us = as_int(us)

    def get_analog_period_microseconds(self) -> int:
        return self._period_us


class MicroBitAnalogDigitalPin(MicroBitDigitalPin):
    def read_analog(self) -> int:
        self._use("unused")
        self._clock.note_polling()
        return self._inputs.read(f"analog{self._number}")


class MicroBitTouchPin(MicroBitAnalogDigitalPin, Touch):
    """Pins 0, 1 and 2: the big rings. A touch is debounced as a button is."""

    _touch: MicroBitButton | None = None

    def is_touched(self) -> bool:
        self._use("touch")
        self._pull = self.NO_PULL
        if self._touch is None:
            self._inputs.use(f"touch{self._number}")
            self._touch = MicroBitButton(self._clock, lambda: not self._is_high())
            self._touch._look()
        return self._touch.is_pressed()


class ButtonPin(MicroBitDigitalPin):
    """Pin 5 or 11, which its button pulls low."""

    def __init__(
        self, clock: Clock, inputs: Inputs, number: int, is_down: Callable[[], bool]
    ) -> None:
        super().__init__(clock, inputs, number, lambda: "button")
        self._is_down = is_down

    def read_digital(self) -> int:
        self._clock.note_polling()
        return int(not self._is_down())


disguise_class(ButtonPin, "MicroBitDigitalPin")


def pin_number(pin: object) -> int:
    if not isinstance(pin, MicroBitDigitalPin):
        raise TypeError("expecting a pin")
    return pin._number


def check_optional_pin(pin: object) -> None:
    if pin is not None:
        pin_number(pin)
