"""`bitjack monitor`: follow a board's serial log."""

import argparse
from contextlib import closing, suppress
from pathlib import Path

from rich.console import Console

from bitjack.board.computer import this_computer
from bitjack.board.monitor.connection import choose_port, follow
from bitjack.board.monitor.view import View
from bitjack.board.ports import Port
from bitjack.build.sourcemap import SourceMap
from bitjack.console import note
from bitjack.errors import UserError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    option = parser.add_argument
    which = parser.add_mutually_exclusive_group().add_argument
    which("--port", metavar="PATH", help="the serial port (default: look for a micro:bit's)")
    which("--all", action="store_true", help="follow every micro:bit, and show their standings")
    option(
        "--log",
        type=Path,
        metavar="FILE",
        help="append the raw lines to this file; with --all, a folder for each board's file",
    )
    option(
        "--map",
        type=Path,
        metavar="FILE",
        help="the .map.json beside the board's hex, for tracebacks (default: the latest)",
    )


def run(args: argparse.Namespace) -> int:
    computer = this_computer()
    if args.all:
        from bitjack.board.monitor.every_board import follow_every_board  # it loads all of `replay`

        with suppress(KeyboardInterrupt):
            follow_every_board(computer.find_ports, args.log)
        return 0
    if args.map:
        SourceMap.load(args.map)  # refuse a wrong one now, rather than at the first traceback
    # The map of the last flash, or of a later `bitjack build` in this folder.
    maps = [args.map] if args.map else [computer.map_path, Path("bitjack.map.json")]
    view = View(Console(), lambda: latest_map(maps))
    port = Port(args.port) if args.port else choose_port(computer.find_ports())
    received = follow(port, computer.find_ports, note, args.log)
    with closing(received), suppress(KeyboardInterrupt):  # Ctrl-C is the way to stop
        for data in received:
            if data is None:
                view.break_off()
            else:
                view.feed(data)
    view.break_off()
    return 0


def latest_map(candidates: list[Path]) -> SourceMap | None:
    paths = [path for path in candidates if path.is_file()]
    try:
        return SourceMap.load(max(paths, key=lambda path: path.stat().st_mtime)) if paths else None
    except (UserError, OSError) as error:
        note(f"tracebacks will be shown as they come: {error}")
        return None
