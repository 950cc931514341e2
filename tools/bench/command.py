"""What the benchmark and the soak share as commands."""

import argparse
import sys
from collections.abc import Callable
from typing import NoReturn

from bitjack.cli import fail
from bitjack.errors import INTERRUPTED, UserError, require_extra
from host_sim.board import SimError

BOARDS = ("v1", "v2")
SMALLEST_FREE_HEAP = {"v1": 1000, "v2": None}
# The collector keeps whatever a stale word on the stack points to, so readings vary by a few
# blocks. A leak of one 16-byte block in every hundred rounds, or ten openings, is more than this.
DRIFT_BYTES = 128


def make_parser(module: str, description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog=f"python -m {module}", description=description)
    parser.add_argument("--board", choices=BOARDS, help="measure only this one")
    parser.add_argument("--seed", type=int, default=1, help="for the cards and the presses")
    return parser


def boards(args: argparse.Namespace) -> tuple[str, ...]:
    return (args.board,) if args.board else BOARDS


def exit_with(main: Callable[[], bool]) -> NoReturn:
    """Run `main`, which says whether every target was met, and exit with 0 if so."""
    try:
        require_extra("emulator", "unicorn")
        sys.exit(0 if main() else fail("a target was missed"))
    except (UserError, SimError) as error:
        sys.exit(fail(str(error)))
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
