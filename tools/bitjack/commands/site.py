"""`bitjack site`: the web page, as files for any static host."""

import argparse
from pathlib import Path

from bitjack.errors import UserError, printable
from bitjack.site.assemble import write_site
from bitjack.site.server import serve

USUAL_PORT = 8021
HIGHEST_PORT = 65535


def add_arguments(parser: argparse.ArgumentParser) -> None:
    option = parser.add_argument
    option("folder", metavar="DIR", help="a new or empty folder, or an earlier site")
    option("--serve", action="store_true", help="then serve it to this computer, and open it")
    option("--port", type=int, default=USUAL_PORT, metavar="N", help=f"(default {USUAL_PORT})")


def run(args: argparse.Namespace) -> int:
    if not args.folder:  # most likely an unset shell variable, and Path would take it for "."
        raise UserError("DIR is empty: name a folder")
    if not 0 <= args.port <= HIGHEST_PORT:
        raise UserError(f"--port {args.port} is out of range: give 0 to {HIGHEST_PORT}")
    folder = Path(args.folder)
    write_site(folder, say=lambda doing: print(doing, flush=True))
    print(f"Wrote the site to {printable(str(folder))}.")
    if args.serve:
        serve(folder, args.port)
    return 0
