"""The emulated board, as tests and front ends see it."""

from functools import cached_property

from host_sim.board import Board, Hardware, SimError
from host_sim.emulator.chip import Chip
from host_sim.emulator.clock import TICKS_PER_MS, AlarmClock
from host_sim.emulator.filesystem import read_files
from host_sim.emulator.heap import Heap
from host_sim.emulator.hexfile import load_hex
from host_sim.emulator.memory import FlashImage
from host_sim.emulator.models import MODELS
from host_sim.emulator.peripherals.flash import FlashLog
from host_sim.emulator.peripherals.system import PowerAndClock


class EmulatedBoard(Board):
    """A micro:bit that has just had a hex copied to it.

    `program` is the text of the hex, or an earlier board's `flash_image()`. `model` is "v1" or
    "v2". `heap_taken` bytes of the heap are hidden from it, to test a program's margin.
    """

    def __init__(
        self,
        program: str | FlashImage,
        model: str,
        hardware: Hardware | None = None,
        *,
        heap_taken: int = 0,
    ) -> None:
        if model not in MODELS:
            raise SimError(f"unknown board {model!r}: choose {' or '.join(MODELS)}")
        self.model = model
        self.hardware = hardware or Hardware.create()
        self.powered = True
        self._model = MODELS[model]
        self._heap_taken = heap_taken
        self._clock = AlarmClock()
        self._end = 0
        image = load_hex(program, self._model) if isinstance(program, str) else program
        self._chip = Chip(
            self._model,
            image,
            self._clock,
            self.hardware,
            on_seeding=self._take_heap,
            on_power_cut=self.cut_power,
        )
        if heap_taken and model == "v2":
            self._heap.shrink_at_each_start(heap_taken)
        self._restart(PowerAndClock.RESET_PIN)

    @property
    def now_ms(self) -> float:
        return self._clock.now_ms

    @property
    def busy_ms(self) -> float:
        cpu = self._chip.cpu
        return 0 if cpu.halted else (self._clock.now - cpu.last_asleep) / TICKS_PER_MS

    @property
    def asleep_ms(self) -> float:
        """How much of `now_ms` the processor has spent asleep."""
        return self._chip.cpu.ticks_asleep / TICKS_PER_MS

    def run(self, ms: float) -> None:
        """Let `ms` pass. A crash of the processor is raised once, and halts it until a reset."""
        # The last slice or a flash erase can overshoot. Aiming from where the last run should have
        # ended keeps several boards in step.
        self._end += round(max(0, ms) * TICKS_PER_MS)
        cpu = self._chip.cpu
        while self._clock.now < self._end and not cpu.halted:
            self._chip.notice_host()
            try:
                cpu.run_until(self._end)
            except SimError:
                self._halt()
                raise
            if cpu.nvic.reset_requested:
                self._restart(PowerAndClock.SOFTWARE_RESET)
        self._clock.now = max(self._clock.now, self._end)

    def reset(self) -> None:
        """Press the reset button, or bring the power back if it was cut."""
        self._restart(PowerAndClock.RESET_PIN if self.powered else PowerAndClock.POWER_ON)

    def read_files(self) -> dict[str, bytes]:
        return read_files(self.flash_image(), self._model)

    def close(self) -> None:
        self._chip.cpu.halt()

    def flash_image(self) -> FlashImage:
        return self._chip.cpu.memory.image()

    @property
    def flash_log(self) -> FlashLog:
        return self._chip.flash_log

    def cut_power(self) -> None:
        """Pull the plug now. The OLED goes dark too, and `reset` plugs it in again."""
        self.powered = False
        self._halt()
        self.hardware.oled.power_cycle()

    def cut_power_at_write(self, count: int) -> None:
        """Have the power fail in the `count`th flash write or erase from now; 1 is the next."""
        self.flash_log.power_fails_at = self.flash_log.operations + count

    def record_power_cuts(self) -> list[FlashImage]:
        """Return a list that gains, at each flash write or erase, what a cut there would leave."""
        images: list[FlashImage] = []
        self.flash_log.watchers.append(lambda: images.append(self.flash_image()))
        return images

    def free_heap(self, collect: bool = True) -> int:
        """Return the bytes that would be free after `gc.collect()`, or else that are free now.

        The program cannot tell that it was measured.
        """
        return self._heap.free_after_collection() if collect else self._heap.free()

    @cached_property
    def _heap(self) -> Heap:
        return Heap(self._chip.cpu)

    def _take_heap(self) -> None:
        # V1's runtime seeds `random` after it has made its heap, and before it reads main.py.
        if self._heap_taken and self.model == "v1":
            self._heap.shrink(self._heap_taken)

    def _halt(self) -> None:
        self._chip.cpu.halt()
        self._go_quiet()

    def _restart(self, reason: int) -> None:
        if reason == PowerAndClock.POWER_ON:
            ram = self._chip.cpu.memory.ram
            ram[:] = bytes(len(ram))
        self.powered = True
        self._go_quiet()
        self._chip.reset(reason)

    def _go_quiet(self) -> None:
        self.hardware.leds.clear()
        self.hardware.speaker.play(0)
