"""A flash from start to finish: choose the boards and their saves, write, and confirm."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path
from typing import NamedTuple

from bitjack.board.computer import Computer
from bitjack.board.copies import REFUSED, Copies
from bitjack.board.drives import Drive
from bitjack.board.flash.choice import SaveChooser
from bitjack.board.flash.failures import REPLUG
from bitjack.board.flash.transfer import Refused, Transfer
from bitjack.board.saves import Save, describe
from bitjack.build.hexfile import NoRoom
from bitjack.build.runtime import BOARDS
from bitjack.build.sourcemap import map_path
from bitjack.console import note, say, step
from bitjack.errors import UserError
from bitjack.files import write_safely

NAMED_DRIVE_LEAVES_S = 3.0  # --drive may be a plain folder, which will never go away


@dataclass(frozen=True)
class Request:
    drives: Sequence[Path] = ()
    port: str | None = None
    every_board: bool = False
    fresh: bool = False
    board: str | None = None  # "v1" or "v2" if the hex is for that one alone
    restore: int | None = None  # the number of a copy


class Firmware(NamedTuple):
    hex: str
    source_map: str | None


Maker = Callable[[Save, Sequence[str]], Firmware]
"""Gives the hex for some kinds of board, with a save in it."""


class Flasher:
    def __init__(self, request: Request, make: Maker, computer: Computer) -> None:
        self._request = request
        self._make = make
        self._computer = computer
        self._copies = Copies(computer.saves_folder)
        self._chooser = SaveChooser(
            computer, self._copies, request.port, request.fresh, request.restore
        )
        self._without_save: dict[Sequence[str], Firmware] = {}

    def run(self) -> None:
        drives = self._choose_drives()
        for drive in drives:
            say(f"Found {drive}")
        if not drives:
            raise self._none_found()
        if len(drives) > 1:
            self._flash_several(drives)
            return
        self._prepare(drive := drives[0])
        self._flash(drive, self._chooser.choose(drives, alone=True)[drive])

    def _flash_several(self, drives: list[Drive]) -> None:
        """One board's trouble does not stop the others."""
        ready, confirmed = [], {}
        for drive in drives:
            with _going_on_after_trouble():
                self._prepare(drive)
                ready.append(drive)
        saves = self._chooser.choose(ready, alone=False) if ready else {}
        for drive, save in saves.items():
            with _going_on_after_trouble():
                confirmed[drive] = self._flash(drive, save)
        say(f"Flashed {sum(confirmed.values())} of {len(drives)} boards")
        if failed := ", ".join(str(drive.path) for drive in drives if drive not in confirmed):
            raise UserError(f"not flashed: {failed}; the reasons are above")

    # Before any board is touched

    def _choose_drives(self) -> list[Drive]:
        if paths := self._request.drives:
            for path in paths:
                if not os.path.isdir(path):
                    raise UserError(f"there is no folder {path}: give --drive the MICROBIT drive")
            return list({os.path.realpath(path): Drive.at(path) for path in paths}.values())
        drives = self._computer.find_drives()
        if len(drives) > 1 and not self._request.every_board:
            for drive in drives:
                say(f"{drive}{' (in maintenance mode)' if drive.maintenance else ''}")
            raise UserError(
                f"{len(drives)} micro:bits are plugged in: choose one with --drive, or use --all"
            )
        return drives

    def _prepare(self, drive: Drive) -> None:
        if drive.maintenance:
            raise UserError(
                f"{drive.path} is in MAINTENANCE mode, where a file would replace the board's "
                f"USB firmware: {REPLUG}"
            )
        wanted = self._request.board
        if drive.kind and wanted and drive.kind != wanted:
            raise UserError(f"{drive} cannot run a {wanted} hex: leave --board out")
        self._plain(drive.kind)

    def _boards(self, kind: str | None) -> Sequence[str]:
        """A board of a known kind gets its own half alone, as a shorter copy fails less often."""
        only = kind or self._request.board
        return (only,) if only else tuple(BOARDS)

    def _plain(self, kind: str | None) -> Firmware:
        boards = self._boards(kind)
        if boards not in self._without_save:
            with step("Preparing the hex"):
                self._without_save[boards] = self._make({}, boards)
        return self._without_save[boards]

    def _none_found(self) -> UserError:
        made = self._plain(None)
        path = _free_name(made.hex)
        try:
            _write_for_dragging(path, made)
        except UserError:
            self._computer.folder.mkdir(parents=True, exist_ok=True)
            _write_for_dragging(path := self._computer.folder / path.name, made)
        return UserError(
            f"no micro:bit found in {self._computer.places}: plug one in with a data cable, "
            f"give --drive PATH, or drag {path} onto the MICROBIT drive (which erases its save)"
        )

    # Writing

    def _flash(self, drive: Drive, save: Save) -> bool:
        """Returns whether the board confirmed it."""
        try:
            made = self._make(save, self._boards(drive.kind)) if save else self._plain(drive.kind)
        except NoRoom as error:
            self._agree_to_leave_behind(drive, save, error)
            made, save = self._plain(drive.kind), {}
        copy = self._copies.start_flash(drive.board_id, save)
        try:
            confirmed = self._write(drive, made)
        except Refused:
            if copy:
                copy.set_outcome(REFUSED)
            raise
        if not confirmed:
            say(f"Written but unconfirmed: {drive.path} did not go away and return, as boards do")
        elif copy:
            copy.set_outcome("")
            restored = self._request.restore
            done = "kept its save" if restored is None else f"restored copy {restored}"
            say(f"Flashed {drive}, and {done} ({describe(save)})")
        else:
            say(f"Flashed {drive}")
        return confirmed

    def _agree_to_leave_behind(self, drive: Drive, save: Save, error: NoRoom) -> None:
        trouble = f"{drive} has {describe(save)}, which cannot go with it: {error}"
        question = "Flash it anyway, and keep the save on this computer?"
        if not self._computer.agrees(f"{trouble}. {question}"):
            raise UserError(f"{trouble}; nothing was erased: use --fresh to give the save up")
        number = self._copies.number(self._copies.add(drive.board_id, save))
        say(f"bitjack flash --restore {number} will bring the save back")

    def _write(self, drive: Drive, made: Firmware, may_retry: bool = True) -> bool:
        timeouts = self._computer.timeouts
        if self._request.drives:
            timeouts = replace(timeouts, to_leave=min(timeouts.to_leave, NAMED_DRIVE_LEAVES_S))
        transfer = Transfer(drive, self._computer.find_drives, timeouts)
        with step(f"Writing {len(made.hex) / 1e6:.1f} MB to {drive.path}"):
            transfer.write(made.hex)
        self._keep_map(made)
        try:
            with step("Waiting for the board to restart"):
                return transfer.confirm()
        except Refused as refusal:
            if not (may_retry and refusal.may_pass):
                raise
            say("The hex did not arrive whole, so it is being sent once more")
            if not self._write(refusal.drive, made, may_retry=False):
                raise  # its last word was a refusal
            return True

    def _keep_map(self, made: Firmware) -> None:
        try:
            self._computer.folder.mkdir(parents=True, exist_ok=True)
            if made.source_map:
                self._computer.map_path.write_text(made.source_map, encoding="utf-8")
            else:  # the last build's would give wrong names
                self._computer.map_path.unlink(missing_ok=True)
        except OSError as error:
            note(f"cannot keep the monitor's map in {self._computer.folder}: {error.strerror}")


def _write_for_dragging(path: Path, made: Firmware) -> None:
    if made.source_map:
        write_safely(map_path(path), made.source_map.encode())
    write_safely(path, made.hex.encode())


def _free_name(hex_text: str) -> Path:
    """bitjack.hex in the current folder, unless that would replace some other build."""
    names = (f"bitjack-{number}.hex" if number > 1 else "bitjack.hex" for number in count(1))
    paths = (Path(name).absolute() for name in names)
    return next(
        path
        for path in paths
        if not os.path.lexists(path) or path.is_file() and path.read_bytes() == hex_text.encode()
    )


@contextmanager
def _going_on_after_trouble() -> Iterator[None]:
    try:
        yield
    except UserError as error:
        note(str(error))
