"""Runs small MicroPython programs on the shim."""

from textwrap import dedent

from host_sim.board import Board, Hardware
from host_sim.shim import ShimBoard


def boot(source: str, hardware: Hardware | None = None, **modules: str) -> ShimBoard:
    """Make a board whose `main.py` is `source`. The code takes no file space."""
    sources = {"main": source, **modules}
    rom = {f"{name}.py": dedent(text).lstrip("\n").encode() for name, text in sources.items()}
    return ShimBoard({}, hardware, rom=rom)


def printed(board: Board) -> list[str]:
    """Return the lines since the last call, without the REPL's greeting and what follows it."""
    return board.hardware.serial.take().decode().split("MicroPython")[0].splitlines()


def output(source: str, ms: float = 500, **modules: str) -> list[str]:
    with boot(source, **modules) as board:
        board.run(ms)
        return printed(board)
