"""The entry point: picks a command, and turns expected failures into one line."""

import argparse
import io
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

from bitjack.console import note
from bitjack.errors import INTERRUPTED, UserError, drop_unread_output, printable

COMMANDS = {
    "play": "play the game in the terminal",
    "run": "run any micro:bit program in the terminal",
    "build": "make a hex file for a micro:bit",
    "flash": "build the game and put it on a micro:bit",
    "extract": "take the Python files out of a hex",
    "doctor": "check a micro:bit, its OLED and its buttons",
    "monitor": "follow a board's serial log",
    "replay": "check a serial log against the rules, and sum it up",
    "deck": "print a pack of cards",
    "lab": "ask whether a strategy beats the bank",
    "site": "write the web page, for any static host",
}


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"bitjack: {printable(message)} (see {self.prog} --help)\n")


def make_parser(chosen: str | None) -> Parser:
    """Only the `chosen` command is imported, since some of them load large libraries."""
    parser = Parser(prog="bitjack", description="Blackjack for the BBC micro:bit.")
    if chosen not in COMMANDS:
        from importlib.metadata import version  # slow to load

        parser.add_argument("--version", action="version", version=f"bitjack {version('bitjack')}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=summary)
        if name == chosen:
            module = import_module(f"bitjack.commands.{name}")
            command.set_defaults(run=module.run)
            module.add_arguments(command)
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # not every terminal has every character
    words = list(sys.argv[1:] if argv is None else argv)
    try:
        parser = make_parser(words[0] if words else None)
        args = parser.parse_args(words or ["--help"])
        status: int = args.run(args)
        sys.stdout.flush()
    except UserError as error:
        return fail(str(error))
    except OSError as error:
        if drop_unread_output(error):
            return 0
        return fail(f"{error.filename}: {error.strerror}" if error.filename else str(error))
    except KeyboardInterrupt:
        return INTERRUPTED
    return status


def fail(message: str) -> int:
    note(message)
    return 1
