"""What every simulated micro:bit offers, whichever engine runs its program."""

import random
from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from typing import Self

from host_sim.devices import (
    PANELS,
    Antenna,
    Buttons,
    DataLog,
    I2CBus,
    Inputs,
    Leds,
    NeoPixels,
    SerialLink,
    Speaker,
    Ssd1306,
)


class SimError(Exception):
    """The simulator cannot go on. The message is one line for the user."""


@dataclass
class Hardware:
    """The parts that an engine drives and a front end watches. They outlive a reset."""

    leds: Leds = field(default_factory=Leds)
    buttons: Buttons = field(default_factory=Buttons)
    i2c: I2CBus = field(default_factory=I2CBus)
    oled: Ssd1306 = field(default_factory=Ssd1306)
    serial: SerialLink = field(default_factory=SerialLink)
    radio: Antenna = field(default_factory=Antenna)
    speaker: Speaker = field(default_factory=Speaker)
    noise: random.Random = field(default_factory=random.Random)
    oled_address: int = 0x3C
    neopixels: NeoPixels = field(default_factory=NeoPixels)
    log: DataLog = field(default_factory=DataLog)
    inputs: Inputs = field(init=False)

    def __post_init__(self) -> None:
        self.inputs = Inputs(self.buttons, self.serial)

    @classmethod
    def create(
        cls,
        oled: bool = True,
        panel: str = "ssd1306",
        seed: int | None = None,
        oled_address: int = 0x3C,
    ) -> Self:
        """Wire up a board. `seed` makes its noise source, and so its shuffles, repeat."""
        if panel not in PANELS:
            raise SimError(f"unknown panel {panel!r}: choose {' or '.join(PANELS)}")
        hardware = cls(oled=PANELS[panel](), noise=random.Random(seed), oled_address=oled_address)
        hardware.plug_oled(oled)
        return hardware

    @property
    def oled_plugged(self) -> bool:
        return self.oled_address in self.i2c.devices

    def plug_oled(self, plugged: bool) -> None:
        """Connect or pull out the OLED. Either way it loses its settings and its picture."""
        if plugged == self.oled_plugged:
            return
        self.oled.power_cycle()
        if plugged:
            self.i2c.devices[self.oled_address] = self.oled
        else:
            del self.i2c.devices[self.oled_address]


class Board(ABC):
    """A micro:bit with a clock of its own, which moves only inside `run`.

    One thread drives it.
    """

    hardware: Hardware

    @property
    @abstractmethod
    def now_ms(self) -> float:
        """Board time since the board was made. A reset does not turn it back."""

    @property
    def busy_ms(self) -> float:
        """Board time since the program last slept or waited; 0 if the engine cannot tell."""
        return 0.0

    @abstractmethod
    def run(self, ms: float) -> None:
        """Let `ms` of board time pass. Returns even if the program never yields."""

    @abstractmethod
    def reset(self) -> None:
        """Press the reset button. The files and the OLED's state survive."""

    @abstractmethod
    def read_files(self) -> dict[str, bytes]:
        """Return what the flash filesystem holds now."""

    @abstractmethod
    def close(self) -> None:
        """Stop the program and free the engine."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exc_info: object) -> None:
        self.close()
