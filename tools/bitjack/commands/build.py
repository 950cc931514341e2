"""`bitjack build`: one hex for both boards, and a report of what it uses of each."""

import argparse
from pathlib import Path

from bitjack.build import build, gather
from bitjack.build.output import check_output, write_hex
from bitjack.build.pack.script import check_script_output, script, script_report
from bitjack.build.runtime import BOARDS
from bitjack.build.smoke import smoke_test, smoke_test_script
from bitjack.build.two_cores import compile_ahead
from bitjack.console import say
from bitjack.errors import UserError, require_extra
from bitjack.files import write_safely
from bitjack.source import settings


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "-o",
        "--output",
        type=Path,
        metavar="FILE",
        help="where to write it (default bitjack.hex, with its source map beside it, or main.py)",
    )
    parser.add_argument(
        "--board",
        type=str.lower,
        choices=BOARDS,
        help="make a hex for one board only, which a web editor can open",
    )
    parser.add_argument(
        "--script",
        action="store_true",
        help="make one Python file for a V2, for uflash, Mu, Thonny or the Python Editor",
    )
    parser.add_argument(
        "--check",
        action="store_true",
        help="first start the hex on the emulated boards, and fail if it crashes",
    )
    settings.add_arguments(parser, stack=True)


def run(args: argparse.Namespace) -> int:
    chosen = settings.from_args(args)
    if args.check:
        require_extra("emulator", "unicorn")
    if args.script:
        return _run_script(args, chosen)
    args.output = args.output or Path("bitjack.hex")
    if args.output.suffix.lower() == ".py":
        raise UserError(f"cannot write {args.output}: end its name with .hex, or add --script")
    check_output(args.output, [Path(chosen.game)])
    if not args.board:
        compile_ahead(chosen)
    made = build(chosen, [args.board] if args.board else BOARDS)
    for line in smoke_test(made, gather.program(chosen).own_in_tracebacks()) if args.check else ():
        say(line)
    write_hex(args.output, made)
    for line in made.report().splitlines():
        say(line)
    board = f"a {args.board.upper()}" if args.board else "either board"
    say(f"Wrote {args.output} for {board}. Copy it to the MICROBIT drive.")
    if Path(chosen.game).is_file() and not args.check:
        say("To see first whether it starts, on emulated boards, build it again with --check.")
    return 0


def _run_script(args: argparse.Namespace, chosen: settings.Settings) -> int:
    if args.board == "v1":
        raise UserError("a script is too big for a V1: build a hex, without --script")
    path = args.output or Path("main.py")
    check_script_output(path, chosen)
    text = script(chosen)
    for line in smoke_test_script(text) if args.check else ():
        say(line)
    write_safely(path, text.encode())
    for line in script_report(text, chosen):
        say(line)
    say(f"Wrote {path} for a V2. Give it to uflash, or open it in your editor.")
    return 0
