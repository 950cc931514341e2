"""`bitjack flash`: put the game, or a ready hex, on a micro:bit."""

import argparse
from collections.abc import Sequence
from pathlib import Path

from bitjack.board.computer import this_computer
from bitjack.board.copies import Copies
from bitjack.board.flash.ready import ReadyHex
from bitjack.board.flash.steps import Firmware, Flasher, Maker, Request
from bitjack.board.saves import Save
from bitjack.build import build
from bitjack.build.runtime import BOARDS
from bitjack.console import say
from bitjack.errors import UserError
from bitjack.source import settings
from bitjack.source.save_files import BANKROLL_FILES


def add_arguments(parser: argparse.ArgumentParser) -> None:
    option = parser.add_argument
    option("hex", nargs="?", type=Path, metavar="HEX", help="a ready hex (default: build the game)")
    where = parser.add_mutually_exclusive_group().add_argument
    where(
        "--drive",
        type=Path,
        action="append",
        default=[],
        metavar="PATH",
        help="the MICROBIT drive; repeat it for several (default: look for it)",
    )
    where("--all", action="store_true", help="flash every micro:bit that is plugged in")
    option("--port", metavar="PATH", help="the board's serial port, to read its save through")
    option("--fresh", action="store_true", help="do not keep the board's saved game")
    option("--saves", action="store_true", help="list the copies of saves on this computer")
    option("--restore", type=int, metavar="N", help="give the board copy N from that list")
    option("--board", type=str.lower, choices=BOARDS, help="build for one kind of board only")
    settings.add_arguments(parser)


def run(args: argparse.Namespace) -> int:
    computer = this_computer()
    if args.saves:
        list_copies(Copies(computer.saves_folder))
        return 0
    if args.port and (args.all or len(set(args.drive)) > 1):
        several = "--all" if args.all else "a second --drive"
        raise UserError(f"--port names one board, so it cannot go with {several}: leave it out")
    request = Request(args.drive, args.port, args.all, args.fresh, args.board, args.restore)
    Flasher(request, maker(args), computer).run()
    return 0


def maker(args: argparse.Namespace) -> Maker:
    chosen = settings.from_args(args)
    if args.hex:
        if chosen != settings.Settings():
            raise UserError(
                f"{args.hex} is already built: leave out the game's options, or the hex"
            )
        return ReadyHex(args.hex)

    def make(save: Save, boards: Sequence[str]) -> Firmware:
        if save.keys() & BANKROLL_FILES and args.bank is not None:
            say("--bank does not replace a saved bankroll: add --fresh to start again from it")
        made = build(chosen, boards, save)
        return Firmware(made.hex, made.source_map.to_json())

    return make


def list_copies(copies: Copies) -> None:
    found = copies.all()
    for number, copy in enumerate(found, 1):
        doubt = " (it may not have got back onto the board)" if copy.outcome else ""
        say(f"{number:3}  {copy.board}: {copy}{doubt}")
    say("bitjack flash --restore N puts one on a board." if found else "There are no copies yet.")
