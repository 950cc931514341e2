"""`bitjack build --check`: start a hex on the emulated boards, and see that it does not crash."""

from collections.abc import Container, Iterator
from itertools import product

from bitjack.build.hexfile import add_program
from bitjack.build.product import Build
from bitjack.build.sourcemap import SourceMap
from bitjack.errors import UserError
from host_sim.board import Hardware, SimError
from host_sim.driver import Driver
from host_sim.tracebacks import CrashWatch

START_MS = 4000  # the slowest start is under three seconds
PRESSES = ("A", "B", "A")  # in blackjack, enough to deal a round
AFTER_PRESS_MS = 700


def smoke_test(made: Build, own_files: Container[str] = ()) -> Iterator[str]:
    """Yield a line for each board and display. Raises UserError at the first crash."""
    return _smoke_test(made.hex, list(made.usage), made.source_map, "hex", own_files)


def smoke_test_script(text: str) -> Iterator[str]:
    """Like smoke_test, for the one main.py that `--script` makes."""
    hex_text = add_program({"main.py": text.encode()}, ["v2"])
    return _smoke_test(hex_text, ["v2"], SourceMap(), "script")


def _smoke_test(
    hex_text: str,
    boards: list[str],
    source_map: SourceMap,
    kind: str,
    own_files: Container[str] = (),
) -> Iterator[str]:
    for board, oled in product(boards, (True, False)):
        name = f"a {board.upper()} {'with' if oled else 'without'} an OLED"
        try:
            crash = _crash(hex_text, source_map, board, oled, CrashWatch(own_files))
        except SimError as error:
            raise UserError(f"the check failed on {name}: {error}") from None
        if own_files and "(firmware/" in crash:  # the build has merged the caller's line away
            crash += "; bitjack play shows which of your lines led there"
        if crash:
            raise UserError(f"it crashed on {name}, so no {kind} was written: {crash}")
        yield f"It runs on {name}."


def _crash(hex_text: str, source_map: SourceMap, board: str, oled: bool, watch: CrashWatch) -> str:
    from host_sim.emulator import EmulatedBoard

    with EmulatedBoard(hex_text, board, Hardware.create(oled=oled, seed=1)) as emulated:
        driver = Driver(emulated)
        driver.run(START_MS)
        for button in PRESSES:
            driver.press(button, rest_ms=AFTER_PRESS_MS)
        for line in driver.lines:
            watch.read(source_map.translate(line, board))
            if watch.crash:
                break
        return str(watch.crash or "")
