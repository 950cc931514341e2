"""The options that `play` and `run` have in common."""

import argparse
import math
from collections.abc import Callable
from pathlib import Path

from bitjack.play.key_script import LONGEST_S

ENGINES = ("shim", "v1", "v2")
MOST_BOARDS = 8


def add_arguments(parser: argparse.ArgumentParser) -> None:
    _add_board_options(parser.add_argument_group("the board").add_argument)
    _add_script_options(parser.add_argument_group("without the interface").add_argument)
    option = parser.add_argument_group("what you see").add_argument
    option("--text", action="store_true", help="no braille, for fonts and readers that lack it")
    option("--screenshot", type=Path, metavar="F.png", help="save a picture of the last moment")
    option("--record", type=Path, metavar="F.gif", help="save an animated GIF of the whole run")
    option("--data-log", type=Path, metavar="F.csv", help="save what the program adds to `log`")


def _add_board_options(option: Callable[..., object]) -> None:
    option(
        "--engine",
        type=str.lower,
        choices=ENGINES,
        help="shim runs the source on this Python; v1 and v2 run a hex on an emulated processor",
    )
    option("--no-oled", action="store_true", help="start with the OLED unplugged")
    option(
        "--oled-address",
        type=str.lower,
        choices=("0x3c", "0x3d"),
        default="0x3c",
        help="the OLED's I2C address, which a jumper sets",
    )
    option("--seed", type=int, metavar="N", help="seed the noise source, so that a run repeats")
    option("--data-dir", type=_folder, metavar="DIR", help="where to keep the board's files")
    option(
        "--boards",
        type=_between(int, 1, MOST_BOARDS),
        default=1,
        metavar="N",
        help="how many boards, all in radio range",
    )
    option(
        "--loss",
        type=_between(float, 0, 1),
        default=0.0,
        metavar="SHARE",
        help="the share of radio packets lost, such as 0.3",
    )
    option("--serial", action="store_true", help="offer each board as a serial port")


def _add_script_options(option: Callable[..., object]) -> None:
    seconds = _between(float, 0, LONGEST_S)
    option(
        "--keys",
        help='press each at the next "ask" line and print the log: "B A AB". '
        "2s waits instead of an ask, and 2:A is board 2's alone. "
        "Also SHAKE, TILT_X=-500, LIGHT=20, TOUCH0, A=1 to hold A, TYPE=Ada and more",
    )
    option("--seconds", type=seconds, metavar="N", help="run for this much board time in all")
    option(
        "--pause",
        type=seconds,
        metavar="SECONDS",
        help="time to think between an ask and its key (default 0, or 1 with --record)",
    )


def _between(kind: Callable[[str], float], lowest: int, highest: int) -> Callable[[str], float]:
    def parse(text: str) -> float:
        try:
            number = kind(text)
        except ValueError:
            number = math.nan
        if not lowest <= number <= highest:
            wanted = "a whole number" if kind is int else "a number"
            raise argparse.ArgumentTypeError(
                f"{text[:20]!r} will not do: give {wanted} from {lowest} to {highest}"
            )
        return number

    return parse


def _folder(text: str) -> Path:
    if not text:  # most likely an unset shell variable, and Path would take it for "."
        raise argparse.ArgumentTypeError("it is empty: name a folder")
    return Path(text)
