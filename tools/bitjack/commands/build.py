"""`bitjack build`: one hex for both boards, and a report of what it uses of each."""

import argparse
from pathlib import Path

from bitjack import settings
from bitjack.build import build
from bitjack.build.output import check_output, write_hex
from bitjack.build.runtime import BOARDS
from bitjack.build.trial import try_out
from bitjack.errors import printable, require_extra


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
    parser.add_argument(
        "--check",
        action="store_true",
        help="first start the hex on the emulated boards, and fail if it crashes",
    )
    settings.add_arguments(parser, stack=True)


def run(args: argparse.Namespace) -> int:
    chosen = settings.from_args(args)
    check_output(args.output, [Path(chosen.game)])
    if args.check:
        require_extra("emulator", "unicorn")
    made = build(chosen, [args.board] if args.board else BOARDS)
    for line in try_out(made) if args.check else ():
        print(line, flush=True)
    write_hex(args.output, made)
    print(made.report())
    board = f"a {args.board.upper()}" if args.board else "either board"
    print(f"Wrote {printable(str(args.output))} for {board}. Copy it to the MICROBIT drive.")
    if Path(chosen.game).is_file() and not args.check:
        print("To see first whether it starts, on emulated boards, build it again with --check.")
    return 0
