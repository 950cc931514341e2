"""What a V2 does between one reset and the next: run `main.py`, report a crash, serve the REPL."""

from contextlib import suppress
from typing import NoReturn

from host_sim.board import Hardware
from host_sim.shim import repl
from host_sim.shim.api.image import BUILT_IN
from host_sim.shim.api.machine import Restart
from host_sim.shim.api.microbit import Microbit
from host_sim.shim.clock import Clock, PowerOff
from host_sim.shim.console import Console
from host_sim.shim.files import Flash, Os
from host_sim.shim.interpreter import Interpreter
from host_sim.shim.language.errors import Unsupported, describe, format_exception, frames_of
from host_sim.shim.language.objects import disguise_all
from host_sim.shim.language.stdlib import Sys
from host_sim.shim.modules import module_makers

BOOT_MS = 10
SAD_FACE_MS = 1000


class ShimRuntime:
    """Wires the built-in modules to the hardware. `main` is the program's greenlet."""

    def __init__(self, clock: Clock, hardware: Hardware, flash: Flash, unique_id: bytes) -> None:
        self._clock = clock
        self._flash = flash
        self._console = console = Console(clock, hardware.serial, hardware.inputs)
        self.interpreter = interpreter = Interpreter(clock, flash)
        self._microbit = microbit = Microbit(clock, hardware, console, self._print_exception)
        os = Os(clock, flash)
        sys = Sys(interpreter.modules, interpreter.path, self._print_exception)
        interpreter.provide(module_makers(clock, hardware, unique_id, console, microbit, os, sys))
        interpreter.builtins |= disguise_all(
            {
                "print": console.print,
                "input": console.input,
                "open": os._open,
                "help": Unsupported(clock, "help"),
            }
        )

    def main(self, entry: str) -> NoReturn:
        with suppress(KeyboardInterrupt):
            self._clock.spend(BOOT_MS)
            self._run_program(entry)
        repl.serve(self._console, self.interpreter)
        with suppress(KeyboardInterrupt):
            self._console.write("\nMPY: soft reboot\n")
        self._clock.stop(Restart(soft=True))

    def _run_program(self, entry: str) -> None:
        source = self._flash.find(entry)
        try:
            self.interpreter.run(
                b"from microbit import *" if source is None else source,
                entry,
                self.interpreter.main_namespace,
            )
        except PowerOff:
            raise
        except SystemExit:
            pass
        except BaseException as error:
            self._print_exception(error)
            if not isinstance(error, KeyboardInterrupt):
                self._scroll_error(error)

    def _print_exception(self, error: BaseException) -> None:
        self._console.write(format_exception(error, self.interpreter.builtins))

    def _scroll_error(self, error: BaseException) -> None:
        where = [f"line {line}" for _, line, _ in frames_of(error, self.interpreter.builtins)[-1:]]
        display = self._microbit.display
        display.show(BUILT_IN["SAD"])
        self._clock.sleep(SAD_FACE_MS)
        display.scroll(" ".join([*where, *describe(error)]))
