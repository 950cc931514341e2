"""`bitjack flash`: build the game and put it on a micro:bit."""

import argparse
from pathlib import Path

from bitjack import settings
from bitjack.build import Build, build
from bitjack.errors import UserError
from bitjack.flash.computer import this_computer
from bitjack.flash.saves import Save
from bitjack.flash.steps import Flasher, Request, say

BOARDS = ("v1", "v2")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    where = parser.add_mutually_exclusive_group().add_argument
    where("--drive", type=Path, metavar="PATH", help="the MICROBIT drive (default: look for it)")
    where("--all", action="store_true", help="flash every micro:bit that is plugged in")
    option = parser.add_argument
    option("--port", metavar="PATH", help="the board's serial port, to read its save through")
    option("--fresh", action="store_true", help="do not keep the board's saved game")
    option("--board", type=str.lower, choices=BOARDS, help="build for one kind of board only")
    settings.add_arguments(parser)


def run(args: argparse.Namespace) -> int:
    if args.all and args.port:
        raise UserError("--port names one board's port, so it cannot go with --all: leave it out")
    chosen = settings.from_args(args)

    def make(save: Save) -> Build:
        if save and args.bank is not None:
            say("The saved bankroll is kept: add --fresh to start again from --bank")
        return build(chosen, (args.board,) if args.board else BOARDS, save)

    request = Request(args.drive, args.port, args.all, args.fresh, args.board)
    Flasher(request, make, this_computer()).run()
    return 0
