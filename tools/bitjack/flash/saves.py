"""Carry a board's saved game across a flash, which erases it."""

from collections.abc import Mapping
from pathlib import Path

from bitjack.errors import UserError
from bitjack.flash.drives import Drive
from bitjack.flash.repl import ANSWER_S, RawRepl
from bitjack.ports import Port, open_port

SAVE_FILES = ("save0", "save1")  # copied byte for byte: only the firmware knows their format

Save = dict[str, bytes]


def port_of(drive: Drive, drives: list[Drive], ports: list[Port]) -> Port:
    """A drive and its port share an id. Without one, only a lone board can be paired."""
    for port in ports:
        if drive.board_id and port.board_id == drive.board_id:
            return port
    if len(drives) == len(ports) == 1 and not (drive.board_id and ports[0].board_id):
        return ports[0]
    raise UserError("its serial port was not found (--port names one)")


def read_save(device: str, answer_s: float = ANSWER_S) -> Save:
    """Empty if the board has no save. Either way, its program is running again afterwards."""
    with open_port(device) as link:
        files = RawRepl(link, answer_s).read_files(SAVE_FILES)
    # A power cut during a save can leave an empty file, and a hex cannot hold one.
    return {name: data for name, data in files.items() if data}


class SpareCopy:
    """A save, kept on the computer from before its board is erased until the flash is confirmed."""

    def __init__(self, folder: Path, drive: Drive) -> None:
        # A board with no id cannot be told from the next one, so its copy is never used unasked.
        self._known = bool(drive.board_id)
        self.folder = folder / (drive.board_id[:64] or "unknown")

    def read(self) -> Save:
        paths = [self.folder / name for name in SAVE_FILES] if self._known else []
        return {path.name: path.read_bytes() for path in paths if path.is_file()}

    def write(self, save: Mapping[str, bytes]) -> None:
        self.folder.mkdir(parents=True, exist_ok=True)
        for name in SAVE_FILES:
            if name in save:
                (self.folder / name).write_bytes(save[name])
            else:
                (self.folder / name).unlink(missing_ok=True)

    def remove(self) -> None:
        for name in SAVE_FILES:
            (self.folder / name).unlink(missing_ok=True)
