"""Everything that flashing asks of the computer it runs on. Tests bring one of their own."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from platformdirs import user_data_path

from bitjack.board import drives, ports
from bitjack.board.flash.transfer import Timeouts
from bitjack.board.repl import ANSWER_S
from bitjack.console import confirm


@dataclass(frozen=True)
class Computer:
    find_drives: Callable[[], list[drives.Drive]]
    find_ports: Callable[[], list[ports.Port]]
    places: str  # where find_drives looks
    folder: Path  # for what is kept between runs
    agrees: Callable[[str], bool]  # asks the user a yes-or-no question
    timeouts: Timeouts = Timeouts()
    answer_s: float = ANSWER_S

    @property
    def saves_folder(self) -> Path:
        return self.folder / "saves"

    @property
    def map_path(self) -> Path:
        """The source map of the last hex that was flashed, for the monitor."""
        return self.folder / "bitjack.map.json"


def this_computer() -> Computer:
    folder = user_data_path("bitjack", appauthor=False) / "flash"
    return Computer(drives.find_drives, ports.find_ports, drives.places(), folder, confirm)
