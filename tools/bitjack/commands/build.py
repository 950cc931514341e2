"""`bitjack build`: one hex for both boards, and a report of what it uses of each."""

import argparse
from pathlib import Path

from bitjack import settings
from bitjack.build import build
from bitjack.build.output import check_output, write_hex
from bitjack.build.runtime import BOARDS
from bitjack.errors import printable


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "-o",
        "--output",
        type=Path,
        default=Path("bitjack.hex"),
        metavar="F.hex",
        help="where to write it (default bitjack.hex); its source map goes beside it",
    )
    parser.add_argument(
        "--board",
        type=str.lower,
        choices=BOARDS,
        help="make a hex for one board only, which a web editor can open",
    )
    settings.add_arguments(parser, stack=True)


def run(args: argparse.Namespace) -> int:
    chosen = settings.from_args(args)
    check_output(args.output, [Path(chosen.game)])
    made = build(chosen, [args.board] if args.board else BOARDS)
    write_hex(args.output, made)
    print(made.report())
    board = f"a {args.board.upper()}" if args.board else "either board"
    print(f"Wrote {printable(str(args.output))} for {board}. Copy it to the MICROBIT drive.")
    return 0
