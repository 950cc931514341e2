"""The shim as the host sees it."""

from collections.abc import Callable, Mapping
from types import ModuleType

from host_sim.board import Board, Hardware
from host_sim.shim.api.machine import Restart
from host_sim.shim.clock import Clock
from host_sim.shim.files import Flash
from host_sim.shim.runtime import ShimRuntime


class ShimBoard(Board):
    """A micro:bit V2 that runs the file `entry` on CPython.

    `files` go in the flash filesystem, within its limits. Those in `rom` can be imported and read
    like the others but take no space.
    `on_import` may be set to a function. It is given each of the program's modules, once imported.
    """

    def __init__(
        self,
        files: Mapping[str, bytes],
        hardware: Hardware | None = None,
        *,
        rom: Mapping[str, bytes] | None = None,
        entry: str = "main.py",
    ) -> None:
        self.hardware = hardware or Hardware.create()
        self.on_import: Callable[[ModuleType], None] = lambda module: None
        self._entry = entry
        self._flash = Flash(files, rom or {})
        self._unique_id = self.hardware.noise.randbytes(8)
        self._boot(now_ms=0.0, reset_ms=0.0)

    @property
    def now_ms(self) -> float:
        return self._clock.now

    @property
    def busy_ms(self) -> float:
        return self._clock.busy_ms()

    def run(self, ms: float) -> None:
        """Let time pass. A program that needs what the shim lacks is stopped with a SimError."""
        deadline = self._clock.now + max(ms, 0)
        while True:
            try:
                return self._clock.run_until(deadline)
            except Restart as restart:
                self._boot(self.now_ms, self._clock.reset_ms if restart.soft else self.now_ms)

    def reset(self) -> None:
        self._clock.power_off()
        self._boot(self.now_ms, reset_ms=self.now_ms)

    def read_files(self) -> dict[str, bytes]:
        return dict(self._flash.files)

    def close(self) -> None:
        self._clock.power_off()

    def _boot(self, now_ms: float, reset_ms: float) -> None:
        self._clock = Clock(now_ms, reset_ms)
        runtime = ShimRuntime(self._clock, self.hardware, self._flash, self._unique_id)
        runtime.interpreter.on_import = lambda module: self.on_import(module)
        self._clock.load(lambda: runtime.main(self._entry))
