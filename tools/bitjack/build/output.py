"""Write a hex, and its source map beside it."""

from pathlib import Path

from bitjack.build.product import Build
from bitjack.build.sourcemap import map_path
from bitjack.errors import UserError
from bitjack.files import check_writable, write_safely


def check_output(path: Path, inputs: list[Path]) -> None:
    """Say what is wrong with the path before any time is spent on building."""
    if path.suffix.lower() != ".hex":
        raise UserError(f"cannot write {path}: a micro:bit needs a name that ends in .hex")
    if (path.parent / "DETAILS.TXT").is_file():  # the drive takes one plain write, and no map
        raise UserError(f"{path.parent} is a micro:bit: use bitjack flash to put the game on it")
    check_writable(path, inputs)
    check_writable(map_path(path), inputs)


def write_hex(path: Path, made: Build) -> None:
    write_safely(map_path(path), made.source_map.to_json().encode())
    write_safely(path, made.hex.encode())  # as bytes: CRLF would spoil a universal hex's padding
