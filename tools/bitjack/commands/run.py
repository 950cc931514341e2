"""`bitjack run`: anybody's program on a simulated board."""

import argparse
from pathlib import Path

from bitjack.simulate import options
from bitjack.simulate.session import Subject, simulate
from bitjack.simulate.userfiles import read_program
from host_sim.devices import PANELS


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "path", type=Path, metavar="PATH", help="a .py file, a folder with a main.py, or a .hex"
    )
    parser.add_argument(
        "--panel", type=str.lower, choices=PANELS, default="ssd1306", help="the OLED's chip"
    )
    options.add_arguments(parser)


def run(args: argparse.Namespace) -> int:
    path: Path = args.path
    program = read_program(path)
    engine = args.engine or program.best_engine()
    return simulate(Subject(path.resolve().name, lambda: read_program(path), engine, path), args)
