"""A hex that somebody has already built, checked and given a board's save."""

from collections.abc import Sequence
from pathlib import Path

from bitjack.board.flash.steps import Firmware
from bitjack.board.saves import Save
from bitjack.build.hexfile import LARGEST_HEX, halves, join, to_text, with_files
from bitjack.build.sourcemap import map_path
from bitjack.errors import UserError
from bitjack.files import read_text
from bitjack.source.save_files import SAVE_FILES

LARGEST_MAP = 8_000_000


class ReadyHex:
    def __init__(self, path: Path) -> None:
        self._path = path
        # An editor's changes to the line endings would spoil a universal hex's padding.
        self._text = "".join(line + "\n" for line in read_text(path, LARGEST_HEX).split())
        self._records = halves(str(path), self._text)
        beside = map_path(path)
        self._map = read_text(beside, LARGEST_MAP) if beside.is_file() else None

    def __call__(self, save: Save, boards: Sequence[str]) -> Firmware:
        usable = [board for board in boards if board in self._records]
        if not usable:
            made_for = next(iter(self._records)).upper()
            raise UserError(f"{self._path} is for a {made_for} alone: use a hex for both boards")
        if not save and len(usable) == len(self._records):
            return Firmware(self._text, self._map)
        # A save that came in the hex must go whole, or its other file might win over the board's.
        hexes = {
            board: to_text(with_files(self._records[board], board, save, SAVE_FILES))
            for board in usable
        }
        return Firmware(join(hexes), self._map)
