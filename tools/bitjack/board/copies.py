"""The copies of boards' saves that `flash` keeps on the computer. None is ever deleted.

Each is a folder, BOARD-ID/TIME/, that holds the save's files as the board had them.
"""

import time
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from bitjack.board.ports import board_name
from bitjack.board.repl import LARGEST_FILE
from bitjack.board.saves import Save, describe
from bitjack.errors import UserError
from bitjack.files import read_bytes, write_safely
from bitjack.source.save_files import SAVE_FILES

NO_ID = "unknown"
TIME_FORMAT = "%Y-%m-%d_%H-%M-%S.%f"  # in UTC, so that the names sort
# This file is in a copy that may not have got back onto its board. It holds one of these words.
OUTCOME_FILE = "outcome"
UNCONFIRMED, REFUSED = "unconfirmed", "refused"
RECENT_S = 15 * 60


@dataclass(frozen=True)
class Copy:
    folder: Path
    made: datetime

    @property
    def save(self) -> Save:
        paths = (self.folder / name for name in SAVE_FILES)
        return {path.name: read_bytes(path, LARGEST_FILE) for path in paths if path.is_file()}

    @property
    def outcome(self) -> str:
        """Empty once the save is known to be on the board, or has been passed over."""
        path = self.folder / OUTCOME_FILE
        return path.read_text("ascii", "replace") if path.is_file() else ""

    def set_outcome(self, outcome: str) -> None:
        if outcome:
            write_safely(self.folder / OUTCOME_FILE, outcome.encode())
        else:
            (self.folder / OUTCOME_FILE).unlink(missing_ok=True)

    @property
    def just_refused(self) -> bool:
        """A board that has just refused a hex has no game, and so no newer save."""
        return self.outcome == REFUSED and 0 <= time.time() - self.made.timestamp() < RECENT_S

    @property
    def board(self) -> str:
        board_id = self.folder.parent.name
        return "a board with no id" if board_id == NO_ID else board_name(board_id)

    @property
    def when(self) -> str:
        return f"copied {self.made.astimezone():%Y-%m-%d at %H:%M}"

    def __str__(self) -> str:
        return f"{describe(self.save)}, {self.when}"


class Copies:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        for board in folder.glob("*/"):
            self._migrate(board)

    def all(self) -> list[Copy]:
        """Oldest first, so that a copy keeps its number."""
        found = []
        for folder in self._folder.glob("*/*/"):
            try:
                made = datetime.strptime(folder.name, TIME_FORMAT).replace(tzinfo=UTC)
            except ValueError:
                continue  # not ours, or never finished
            found.append(Copy(folder, made))
        return sorted(found, key=lambda copy: (copy.made, copy.folder))

    def number(self, copy: Copy) -> int:
        return self.all().index(copy) + 1

    def numbered(self, number: int) -> Copy:
        copies = self.all()
        if not 1 <= number <= len(copies):
            raise UserError(f"there is no copy {number}: bitjack flash --saves lists them")
        copy = copies[number - 1]
        if not copy.save:
            raise UserError(f"copy {number} has lost its files from {copy.folder}: choose another")
        return copy

    def waiting_for(self, board_id: str) -> Copy | None:
        """The copy that may never have got back. Boards with no id cannot be told apart."""
        waiting = [copy for copy in self._of(board_id) if copy.outcome] if board_id else []
        return waiting[-1] if waiting else None

    def add(self, board_id: str, save: Save) -> Copy:
        return self._write(self._board_folder(board_id), save, datetime.now(UTC))

    def start_flash(self, board_id: str, save: Save) -> Copy | None:
        """Copy the save that a board is about to be sent. No older copy is waiting after that."""
        older = self._of(board_id)
        copy = self.add(board_id, save) if save else None
        if copy:
            copy.set_outcome(UNCONFIRMED)
        for passed_over in older:
            passed_over.set_outcome("")
        return copy

    def _of(self, board_id: str) -> list[Copy]:
        return [copy for copy in self.all() if copy.folder.parent == self._board_folder(board_id)]

    def _board_folder(self, board_id: str) -> Path:
        return self._folder / (board_id[:64] or NO_ID)

    def _write(self, board: Path, save: Save, made: datetime) -> Copy:
        """The folder gets its name only when it is whole."""
        folder = board / made.strftime(TIME_FORMAT)
        draft = folder.with_name(folder.name + ".draft")
        try:
            draft.mkdir(parents=True, exist_ok=True)
            for name, data in save.items():
                write_safely(draft / name, data)
            draft.rename(folder)
        except OSError as error:
            raise UserError(
                f"cannot keep a copy of the save in {board}: {error.strerror}; nothing was erased"
            ) from None
        return Copy(folder, made)

    def _migrate(self, board: Path) -> None:
        """Release 0.1.0 kept one copy, loose in the board's folder, while it was unconfirmed."""
        loose = [board / name for name in SAVE_FILES if (board / name).is_file()]
        if not loose:
            return
        made = datetime.fromtimestamp(max(path.stat().st_mtime for path in loose), UTC)
        copy = Copy(board / made.strftime(TIME_FORMAT), made)
        if not copy.folder.exists():
            self._write(board, {path.name: path.read_bytes() for path in loose}, made)
        copy.set_outcome(UNCONFIRMED)
        for path in loose:
            path.unlink()
