"""`bitjack extract`: take the Python files out of a hex."""

import argparse
import re
from pathlib import Path

from bitjack.build.extract import python_files
from bitjack.build.hexfile import LARGEST_HEX
from bitjack.console import say
from bitjack.errors import UserError
from bitjack.files import read_text, write_safely

PLAIN_NAME = re.compile(r"[^\\/:\x00-\x1f]*[^\\/:\x00-\x1f. ]")  # a board allows any, even ../x


def add_arguments(parser: argparse.ArgumentParser) -> None:
    option = parser.add_argument
    option("hex", type=Path, metavar="HEX", help="from the Python Editor, Mu, uflash or bitjack")
    option("-o", "--output", type=Path, metavar="FOLDER", help="default: one named after the hex")


def run(args: argparse.Namespace) -> int:
    files = python_files(str(args.hex), read_text(args.hex, LARGEST_HEX))
    folder: Path = args.output or Path(args.hex.stem)
    if folder.exists() and not folder.is_dir():
        raise UserError(f"{folder} is a file: give -o a folder")
    folded = [name.casefold() for name in files]  # Windows and macOS ignore case
    for name, data in files.items():
        if not PLAIN_NAME.fullmatch(name) or folded.count(name.casefold()) > 1:
            raise UserError(f"{args.hex} has a file called {name!r}, which a folder cannot hold")
        path = folder / name
        if path.exists() and (not path.is_file() or path.read_bytes() != data):
            raise UserError(f"{path} is there already, and differs: give -o another folder")
    folder.mkdir(parents=True, exist_ok=True)
    for name, data in files.items():
        write_safely(folder / name, data)
        say(f"Wrote {folder / name}")
    return 0
