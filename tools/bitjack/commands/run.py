"""`bitjack run`: anybody's program on a simulated board."""

import argparse
from pathlib import Path

from bitjack.errors import UserError
from bitjack.play import options
from bitjack.play.runner import BoardSetup, run_boards
from bitjack.play.userfiles import read_program
from host_sim.devices import PANELS


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "paths",
        type=Path,
        nargs="+",
        metavar="PATH",
        help="a .py file, a folder with a main.py, or a .hex; several get a board each",
    )
    parser.add_argument(
        "--panel", type=str.lower, choices=PANELS, default="ssd1306", help="the OLED's chip"
    )
    options.add_arguments(parser)


def run(args: argparse.Namespace) -> int:
    if len(args.paths) > options.MOST_BOARDS:
        raise UserError(f"there is room for {options.MOST_BOARDS} boards: name fewer programs")
    return run_boards([_setup(path, args.engine) for path in args.paths], args)


def _setup(path: Path, engine: str | None) -> BoardSetup:
    program = read_program(path)
    name = path.resolve().name
    return BoardSetup(name, lambda: read_program(path), engine or program.best_engine(), path)
