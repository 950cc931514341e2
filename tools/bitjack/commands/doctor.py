"""`bitjack doctor`: check a micro:bit, its OLED and its buttons."""

import argparse
import textwrap
from pathlib import Path

from bitjack.board.computer import this_computer
from bitjack.board.doctor.checks import Doctor, Finding
from bitjack.console import say
from bitjack.errors import UserError, printable

LONGEST_WAIT_S = 600
INDENT = " " * 17


def add_arguments(parser: argparse.ArgumentParser) -> None:
    option = parser.add_argument
    option("--drive", type=Path, metavar="PATH", help="the MICROBIT drive (default: look for it)")
    option("--port", metavar="PATH", help="the board's serial port (default: look for it)")
    option(
        "--wait",
        type=float,
        default=20,
        metavar="SECONDS",
        help="how long to wait for each button; 0 leaves them out (default 20)",
    )


def run(args: argparse.Namespace) -> int:
    if not 0 <= args.wait <= LONGEST_WAIT_S:
        raise UserError(f"--wait {args.wait:g} is out of range: give 0 to {LONGEST_WAIT_S}")
    failed = []
    for finding in Doctor(this_computer(), args.wait).examine(args.drive, args.port):
        show(finding)
        if finding.verdict == "FAIL":
            failed.append(finding.subject)
    if failed:
        raise UserError(f"these failed: {', '.join(failed)}; each one's cure is above")
    say("Nothing failed.")
    return 0


def show(finding: Finding) -> None:
    """As plain text, so that the report can be pasted anywhere."""
    say(f"{finding.verdict:6}{finding.subject:11}{finding.found}")
    for line in textwrap.wrap(printable(finding.cure), 79 - len(INDENT)):
        say(INDENT + line)
