"""A hex that somebody has already built, checked and given a board's save."""

from collections.abc import Sequence
from pathlib import Path

from universal_hex import is_uhex

from bitjack.board.flash.steps import Firmware
from bitjack.board.saves import Save
from bitjack.build.hexfile import BOARD_IDS, join, to_text, with_files
from bitjack.build.sourcemap import map_path
from bitjack.errors import UserError
from bitjack.files import read_text
from bitjack.source.save_files import SAVE_FILES
from host_sim.board import SimError
from host_sim.intel_hex import decode

LARGEST_HEX = 8_000_000  # bytes; a universal hex that filled both chips would be 2.2 million
LARGEST_MAP = 8_000_000
V1_FLASH_END = 0x40000
SETTINGS_AREA = 0x1000_0000  # a chip's own settings, which lie far beyond its flash


class ReadyHex:
    def __init__(self, path: Path) -> None:
        self._path = path
        # An editor's changes to the line endings would spoil a universal hex's padding.
        self._text = "".join(line + "\n" for line in read_text(path, LARGEST_HEX).split())
        try:
            self._records = {
                board: list(decode(self._text, [board_id])) for board, board_id in BOARD_IDS.items()
            }
        except SimError as error:
            raise UserError(f"{path}: {error}") from None
        if not is_uhex(self._text):  # a plain hex does not name its board, but a V2's is longer
            long = any(V1_FLASH_END <= at < SETTINGS_AREA for at, _ in self._records["v2"])
            del self._records["v1" if long else "v2"]
        self._records = {board: found for board, found in self._records.items() if found}
        if not self._records:
            raise UserError(f"{path} holds no program for a micro:bit: build or download it again")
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
        halves = {
            board: to_text(with_files(self._records[board], board, save, SAVE_FILES))
            for board in usable
        }
        return Firmware(join(halves), self._map)
