"""Where in the data folder a board keeps its files and its log, and who else is using them."""

import csv
import shutil
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import mkdtemp

from filelock import FileLock, Timeout

from bitjack.board.saves import latest_record
from bitjack.console import note
from bitjack.errors import UserError
from bitjack.files import read_text, write_safely
from bitjack.play.stored_files import Saves
from bitjack.source.loader import load
from bitjack.source.save_files import BANKROLL_FILES
from host_sim.devices import DataLog

LARGEST_LOG = 2_000_000
SOLO, RADIO = "blackjack", "radio"  # these two games share a save, as they do on a board


def default_folder() -> Path:
    from platformdirs import user_data_path

    return user_data_path("bitjack", appauthor=False)


def board_folder(root: Path, program: str, number: int) -> Path:
    return root / (SOLO if program == RADIO else program) / f"board{number}"


def has_save(folder: Path) -> bool:
    return any((folder / name).exists() for name in BANKROLL_FILES)


@contextmanager
def claiming(folder: Path, remarks: list[str]) -> Iterator[Saves]:
    """The first run to use a folder writes to it. A second at the same time only reads it."""
    saves = Saves(folder)
    with ExitStack() as held:
        try:
            held.enter_context(FileLock(folder.with_name(f".{folder.name}.lock"), blocking=False))
        except Timeout:
            saves.read_only = True
            remarks.append(
                f"nothing will be saved, because another game is using {folder}: "
                "close that one first, or choose another --data-dir"
            )
        else:
            if folder.parent.name == SOLO:
                _merge_radio_folder(saves, remarks)
        yield saves


def _merge_radio_folder(saves: Saves, remarks: list[str]) -> None:
    """Up to 0.2.0, the radio game could have a folder of its own.

    If both games have a save, the solo one is used, since it holds the rides, with the larger of
    the two bankrolls. Copies of both folders are kept.
    """
    root, board = saves.folder.parents[1], saves.folder.name
    old = root / RADIO / board
    if not old.is_dir():
        return
    radio_files, store = Saves(old).files, load("store")
    solo, radio = latest_record(saves.files), latest_record(radio_files)
    copies = Path(mkdtemp(prefix="before-merging-", dir=root))
    shutil.copytree(saves.folder, copies / SOLO)
    files = saves.files | radio_files
    if solo:
        solo[store.CHIPS] = chips = max(record[store.CHIPS] for record in (solo, radio or solo))
        text = " ".join(map(str, [store.check_value(solo), *solo]))
        files |= dict.fromkeys(BANKROLL_FILES, text.encode())
    if solo and radio:
        remarks.append(
            f"the solo and radio games now share the larger of their bankrolls, {chips:,} chips: "
            f"both old saves are kept in {copies}"
        )
    saves.update(files)
    old.rename(copies / RADIO)


def load_log(log: DataLog, path: Path) -> None:
    if path.exists():
        try:
            log.load(read_text(path, LARGEST_LOG))
        except csv.Error as error:
            raise UserError(f"cannot add to the log {path} ({error}): move it away") from None


def save_log(log: DataLog, path: Path) -> None:
    """The byte-order mark tells Excel that it is UTF-8."""
    if log.revision:
        write_safely(path, log.csv().encode("utf-8-sig", "replace"))
        note(f"the program's log is in {path}")
