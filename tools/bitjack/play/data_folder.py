"""Where in the data folder a board keeps its files and its log, and who else is using them."""

import csv
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from bitjack.errors import UserError
from bitjack.files import read_text, write_safely
from bitjack.play.stored_files import Saves
from host_sim.devices import DataLog

LARGEST_LOG = 2_000_000
# On a board these two games have one save. Here it stays under the name of whichever came first.
SHARING_A_SAVE = {"blackjack": "radio", "radio": "blackjack"}


def default_folder() -> Path:
    from platformdirs import user_data_path

    return user_data_path("bitjack", appauthor=False)


def board_folder(root: Path, program: str, number: int, remarks: list[str]) -> Path:
    own = root / program / f"board{number}"
    if program not in SHARING_A_SAVE:
        return own
    other = root / SHARING_A_SAVE[program] / own.name
    if has_save(own) and has_save(other) and program == "radio":
        remarks.append(
            f"the radio game has a bankroll of its own in {own}: "
            "move that folder away, and it will share the solo game's"
        )
    return other if has_save(other) and not has_save(own) else own


def has_save(folder: Path) -> bool:
    return any(folder.glob("save[01]"))


@contextmanager
def claiming(folder: Path, remarks: list[str]) -> Iterator[Saves]:
    """The first run to use a folder writes to it. A second at the same time only reads it."""
    saves = Saves(folder)
    with folder.with_name(f".{folder.name}.lock").open("ab") as file:
        if not _lock(file):
            saves.read_only = True
            remarks.append(
                f"nothing will be saved, because another game is using {folder}: "
                "close that one first, or choose another --data-dir"
            )
        yield saves


def _lock(file: BinaryIO) -> bool:
    """The system lets go when the file is closed, even if the process is killed."""
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        return False
    except OSError:
        return True  # some network drives have no locks
    return True


def load_log(log: DataLog, path: Path) -> None:
    if path.exists():
        try:
            log.load(read_text(path, LARGEST_LOG))
        except csv.Error as error:
            raise UserError(f"cannot add to the log {path} ({error}): move it away") from None


def save_log(log: DataLog, path: Path) -> None:
    """The mark at its start tells Excel that it is UTF-8."""
    if log.revision:
        write_safely(path, log.csv().encode("utf-8-sig", "replace"))
        print(f"bitjack: the program's log is in {path}", file=sys.stderr)
