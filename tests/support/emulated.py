"""A bare MicroPython on an emulated board, to which a test types its program."""

from functools import cache
from textwrap import dedent

from micropython_microbit_fs import get_bundled_hex

from host_sim.board import Hardware
from host_sim.emulator import EmulatedBoard
from host_sim.emulator.memory import FlashImage

MODELS = ("v1", "v2")
INTERRUPT, RAW_MODE, GO = b"\x03", b"\x01", b"\x04"
FINISHED = b"\x04>"
PIECE = 32  # bytes; well inside the runtimes' receive buffers


def runtime_hex(model: str) -> str:
    return get_bundled_hex(int(model[1])).content


def run_until(board: EmulatedBoard, ending: bytes, ms: float = 5000) -> None:
    """Run until the serial output ends with `ending`."""
    output, deadline = board.hardware.serial.output, board.now_ms + ms
    start = len(output)
    while not output.endswith(ending, start):
        assert board.now_ms < deadline, f"{ending!r} never came after {bytes(output[-200:])!r}"
        board.run(5)


@cache
def _after_first_boot(model: str) -> FlashImage:
    board = EmulatedBoard(runtime_hex(model), model)
    run_until(board, b">>> ")
    return board.flash_image()


def bare_board(model: str, seed: int = 1, **options) -> EmulatedBoard:
    """Return a board at its REPL."""
    board = EmulatedBoard(_after_first_boot(model), model, Hardware.create(seed=seed), **options)
    run_until(board, b">>> ")
    return board


def start(board: EmulatedBoard, source: str) -> None:
    """Type `source` at the raw REPL, with the microbit module imported, and set it going."""
    serial = board.hardware.serial
    serial.send(INTERRUPT + RAW_MODE)
    run_until(board, b"CTRL-B to exit\r\n>")
    typed = ("from microbit import *\n" + dedent(source)).encode()
    for offset in range(0, len(typed), PIECE):
        serial.send(typed[offset : offset + PIECE])
        board.run(5)
    serial.take()
    serial.send(GO)


def finish(board: EmulatedBoard, ms: float = 5000) -> str:
    """Wait for the program to end, and return what it printed."""
    if not board.hardware.serial.output.endswith(b"\x04" + FINISHED):
        run_until(board, FINISHED, ms)
    printed, error, _ = board.hardware.serial.take().decode().removeprefix("OK").split("\x04")
    assert not error, error
    return printed.replace("\r\n", "\n").strip()


def execute(board: EmulatedBoard, source: str, ms: float = 5000) -> str:
    start(board, source)
    return finish(board, ms)
