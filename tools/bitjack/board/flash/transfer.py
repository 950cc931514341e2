"""Write a hex to a drive, and watch what the board makes of it.

A copy that succeeds proves nothing. The drive goes away, and comes back without the hex: with a
FAIL.TXT if the board refused it.
"""

import os
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

import uflash

from bitjack.board.drives import Drive, read_note
from bitjack.board.flash import failures
from bitjack.errors import UserError

HEX_NAME = "bitjack.hex"
POLL_S = 0.05
REORDERS_WRITES = sys.platform == "darwin"
SYNCED_PIECE = 4096

Found = TypeVar("Found")


@dataclass(frozen=True)
class Timeouts:
    """In seconds. DAPLink leaves half a second after a transfer, and returns within three."""

    to_leave: float = 25.0  # a transfer that stalls is given up after 20
    to_return: float = 30.0
    to_settle: float = 0.5


class Refused(UserError):
    """The board returned, at `drive`, with a FAIL.TXT."""

    def __init__(self, drive: Drive, note: dict[str, str]) -> None:
        super().__init__(f"{drive} refused the hex: {failures.explain(note)}")
        self.drive = drive
        self.may_pass = failures.number(note) in failures.WORTH_RETRYING


class Transfer:
    def __init__(
        self, drive: Drive, find_drives: Callable[[], list[Drive]], timeouts: Timeouts
    ) -> None:
        self._drive = drive
        self._find_drives = find_drives
        self._timeouts = timeouts
        self._hex = drive.path / HEX_NAME
        self._old_failure = read_note(drive.path / "FAIL.TXT")
        self._write_error: OSError | None = None

    def write(self, hex_text: str) -> None:
        if not self._is_here():
            raise UserError(f"{self._drive} has gone: plug it in and flash again")
        try:
            # The oldest boards, which have no id, stop reading at the size of the first piece.
            if REORDERS_WRITES and self._drive.board_id:
                _write_in_order(hex_text.encode(), self._hex)
            else:
                uflash.save_hex(hex_text, str(self._hex))
        except OSError as error:
            # A board that refuses a hex may leave mid-copy. Its reason is the better one to give.
            self._write_error = error
            if not self._has_stirred():
                with suppress(OSError):
                    self._hex.unlink()
                raise self._cannot_write(error) from None

    def confirm(self) -> bool:
        """True if the board took the hex, False if the drive never stirred, or else UserError."""
        if not _wait_for(self._has_stirred, self._timeouts.to_leave):
            if self._write_error:
                raise self._cannot_write(self._write_error)
            return False
        returned = _wait_for(self._settled_drive, self._timeouts.to_return)
        if returned is None:
            raise UserError(
                f"{self._drive} did not come back, so the flash is unconfirmed: "
                "plug it in again, and flash again if the game does not start"
            )
        if (failure := read_note(returned.path / "FAIL.TXT")) is not None:
            raise Refused(returned, failure)
        if self._write_error:
            raise self._cannot_write(self._write_error)
        return True

    def _cannot_write(self, error: OSError) -> UserError:
        cure = "check that the drive is writable, plug it in again and retry"
        return UserError(f"cannot write {self._hex}: {error.strerror}; {cure}")

    def _is_here(self) -> bool:
        return os.path.isdir(self._drive.path) and Drive.at(self._drive.path) == self._drive

    def _has_left(self) -> bool:
        # On ChromeOS and WSL the folder stays put, and only its contents change.
        return not self._is_here() or not (self._write_error or os.path.exists(self._hex))

    def _has_stirred(self) -> bool:
        return self._has_left() or read_note(self._drive.path / "FAIL.TXT") != self._old_failure

    def _locate(self) -> Drive | None:
        """The board may be mounted under another name when it returns."""
        if self._is_here():
            return self._drive
        if not self._drive.board_id:
            return None
        same = (drive for drive in self._find_drives() if drive.board_id == self._drive.board_id)
        return next(same, None)

    def _settled_drive(self) -> Drive | None:
        """A drive that is only half mounted, or half gone, would show no FAIL.TXT."""
        drive = self._locate()
        if drive is not None:
            time.sleep(self._timeouts.to_settle)
        return drive if drive == self._locate() else None


def _write_in_order(data: bytes, path: Path) -> None:
    """macOS reorders the parts of a large write, and the board drops any that come early."""
    with path.open("wb") as file:
        for start in range(0, len(data), SYNCED_PIECE):
            file.write(data[start : start + SYNCED_PIECE])
            file.flush()
            os.fsync(file.fileno())


def _wait_for(look: Callable[[], Found], seconds: float) -> Found:
    deadline = time.monotonic() + seconds
    while not (found := look()) and time.monotonic() < deadline:
        time.sleep(POLL_S)
    return found
