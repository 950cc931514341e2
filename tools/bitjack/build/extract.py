"""Take a user's files back out of a hex, whichever editor made it."""

from bitjack.build import hexfile
from bitjack.build.pack.launcher import START
from bitjack.build.runtime import Record
from bitjack.errors import UserError
from bitjack.source.save_files import SAVE_FILES

ENTRY = "main.py"
# Mu and the first editors put one script here on a V1, after a mark and a 16-bit length.
APPENDED, APPENDED_MARK = range(0x3E000, 0x40000), b"MP"


def python_files(name: str, hex_text: str) -> dict[str, bytes]:
    """The program and its data files, with its entry as main.py. `name` is for messages."""
    board, image = max(hexfile.halves(name, hex_text).items())  # a V2 keeps more of it as written
    try:
        files = hexfile.read_files(image, board)
    except hexfile.NoRoom:
        files = None
    if board == "v1" and ENTRY not in (files or {}) and (script := _appended_script(image)):
        files = {**(files or {}), ENTRY: script}
    if files is None:
        raise UserError(
            f"{name} holds no Python files that can be read: if MakeCode made it, open it there"
        )
    if START in files:
        files = _without_launcher(name, files)
    if not any(file.endswith(".py") for file in files):
        raise UserError(f"{name} holds MicroPython, but no program: choose another hex")
    return {file: data for file, data in files.items() if file not in SAVE_FILES}


def _without_launcher(name: str, files: dict[str, bytes]) -> dict[str, bytes]:
    """Our own hexes start with a launcher, and the user's entry is their first Python file."""
    own = {file: data for file, data in files.items() if file != ENTRY and file[0] != "~"}
    entry = next((file for file in own if file.endswith(".py")), None)
    if entry is None:
        raise UserError(
            f"the program in {name} was shrunk to fit, so its source is not there: "
            "open the files that it was built from"
        )
    return {ENTRY: own.pop(entry), **own}


def _appended_script(image: list[Record]) -> bytes:
    block = b"".join(data for address, data in sorted(image) if address in APPENDED)
    length = int.from_bytes(block[2:4], "little")
    return block[4 : 4 + length] if block.startswith(APPENDED_MARK) else b""
