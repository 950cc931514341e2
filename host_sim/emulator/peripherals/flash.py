"""NVMC: the flash controller, and the place where a test can cut the power."""

from dataclasses import dataclass, field

from host_sim.emulator.clock import Action
from host_sim.emulator.models import Model
from host_sim.emulator.peripherals.base import Peripheral, Wiring

READY = 0x400
READYNEXT = 0x408
CONFIG = 0x504
ERASEPAGE = 0x508
WRITING_ALLOWED = 1  # in CONFIG


@dataclass
class FlashLog:
    """What has been done to the flash, over all resets."""

    operations: int = 0  # words written and pages erased
    erased_pages: list[int] = field(default_factory=list)
    power_fails_at: int | None = None  # an operation number
    watchers: list[Action] = field(default_factory=list)  # called wherever the power could fail


class FlashController(Peripheral):
    """Writing can only clear bits, and erasing sets a whole page of them. Both stall the chip."""

    def __init__(
        self, wiring: Wiring, number: int, model: Model, log: FlashLog, cut_power: Action
    ) -> None:
        super().__init__(wiring, number)
        self._model = model
        self._log = log
        self._cut_power = cut_power
        self.registers[READY] = self.registers[READYNEXT] = 1
        self.on_write[ERASEPAGE] = self._erase

    def store(self, address: int, size: int, value: int) -> None:
        """Carry out the processor's store to flash. The one that the power fails in is lost."""
        if self.registers[CONFIG] == WRITING_ALLOWED and self._power_lasts():
            old = int.from_bytes(self.memory.read(address, size), "little")
            self.memory.write(address, (old & value).to_bytes(size, "little"))
            self.clock.now += self._model.write_ticks

    def _erase(self, address: int) -> None:
        """Erase a page, or only its first half if the power fails meanwhile."""
        size = self._model.page_size
        page = address - address % size
        self.memory.write(page, b"\xff" * (size // 2))
        if self._power_lasts():
            self.memory.write(page, b"\xff" * size)
        self._log.erased_pages.append(page)
        self.clock.now += self._model.erase_ticks

    def _power_lasts(self) -> bool:
        self._log.operations += 1
        for watcher in self._log.watchers:
            watcher()
        if self._log.operations == self._log.power_fails_at:
            self._cut_power()
            return False
        return True
