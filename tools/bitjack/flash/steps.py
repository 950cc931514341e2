"""A flash from start to finish: choose the boards, read their saves, write, and confirm."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count
from pathlib import Path

from rich.console import Console
from rich.progress import Progress, SpinnerColumn, TextColumn, TimeElapsedColumn

from bitjack.build import Build
from bitjack.build.output import write_hex
from bitjack.errors import UserError, printable
from bitjack.flash.computer import Computer
from bitjack.flash.drives import Drive
from bitjack.flash.failures import REPLUG
from bitjack.flash.repl import NoAnswer
from bitjack.flash.saves import Save, SpareCopy, port_of, read_save
from bitjack.flash.transfer import Transfer
from bitjack.ports import MODELS

NAMED_DRIVE_LEAVES_S = 3.0  # --drive may be a plain folder, which will never go away
NOTHING_ERASED = "nothing was erased: put that right, or use --fresh to start afresh"


@dataclass(frozen=True)
class Request:
    drive: Path | None = None
    port: str | None = None
    every_board: bool = False
    fresh: bool = False
    board: str | None = None  # "v1" or "v2" if the hex is for that one alone


class Flasher:
    """`make` builds the hex, with a save in it."""

    def __init__(self, request: Request, make: Callable[[Save], Build], computer: Computer) -> None:
        self._request = request
        self._make = make
        self._computer = computer

    @cached_property
    def _plain(self) -> Build:
        return self._make({})

    def run(self) -> None:
        drives = self._choose_drives()
        for drive in drives:
            say(f"Found {drive}")
        if len(drives) == 1:
            self._check(drives[0])
        with step("Building the hex"):
            plain = self._plain  # before any board is touched, in case it cannot be built
        if not drives:
            raise self._none_found(plain)
        if len(drives) == 1:
            self._flash(drives[0], self._collect_save(drives[0]))
        else:
            self._flash_several(drives)

    # Choosing

    def _choose_drives(self) -> list[Drive]:
        if path := self._request.drive:
            if not os.path.isdir(path):
                raise UserError(f"there is no folder {path}: give --drive the MICROBIT drive")
            return [Drive.at(path)]
        drives = self._computer.find_drives()
        if len(drives) > 1 and not self._request.every_board:
            for drive in drives:
                say(f"{drive}{' (in maintenance mode)' if drive.maintenance else ''}")
            raise UserError(
                f"{len(drives)} micro:bits are plugged in: choose one with --drive, or use --all"
            )
        return drives

    def _check(self, drive: Drive) -> None:
        if drive.maintenance:
            raise UserError(
                f"{drive.path} is in MAINTENANCE mode, where a file would replace the board's "
                f"USB firmware: {REPLUG}"
            )
        model, wanted = MODELS.get(drive.board_id[:4], "").lower(), self._request.board
        if model and wanted and not model.startswith(wanted):
            raise UserError(f"{drive} cannot run a {wanted} hex: leave --board out")

    def _none_found(self, made: Build) -> UserError:
        path = _free_name(made.hex)
        try:
            write_hex(path, made)
        except (OSError, UserError):
            self._computer.folder.mkdir(parents=True, exist_ok=True)
            write_hex(path := self._computer.folder / path.name, made)
        return UserError(
            f"no micro:bit found in {self._computer.places}: plug one in with a data cable, "
            f"give --drive PATH, or drag {path} onto the MICROBIT drive (which erases its save)"
        )

    # Saves

    def _collect_save(self, drive: Drive) -> Save:
        try:
            return self._save_of(drive, [drive])
        except UserError as error:
            trouble = _unread(drive, error)
        if self._computer.agrees(f"{printable(trouble)}\nFlash it anyway, and lose any save?"):
            return {}
        raise UserError(f"{trouble}; {NOTHING_ERASED}")

    def _collect_saves(self, drives: list[Drive]) -> dict[Drive, Save]:
        """Every board's save is read first, so that any question comes before any erasing."""
        saves: dict[Drive, Save] = {}
        unread = []
        for drive in drives:
            try:
                saves[drive] = self._save_of(drive, drives)
            except UserError as error:
                unread.append(drive)
                complain(_unread(drive, error))
        which = "it" if len(unread) == 1 else f"these {len(unread)}"
        if unread and self._computer.agrees(f"Flash {which} anyway, and lose any save?"):
            return saves | {drive: {} for drive in unread}
        if not saves:
            raise UserError(NOTHING_ERASED)
        return saves

    def _save_of(self, drive: Drive, drives: list[Drive]) -> Save:
        request = self._request
        if request.fresh or not (drive.is_board or request.port):
            return {}
        device = request.port or port_of(drive, drives, self._computer.find_ports()).device
        spare = self._spare_copy(drive).read()
        try:
            with step(f"Reading the save through {device}"):
                save = read_save(device, self._computer.answer_s)
        except NoAnswer:
            if not spare:
                raise
            save = {}
        if spare and not save:
            say("Using the save that was read before the last, unconfirmed flash")
        elif not save:
            say("There is no save to keep")
        return save or spare

    def _spare_copy(self, drive: Drive) -> SpareCopy:
        return SpareCopy(self._computer.folder / "saves", drive)

    # Writing

    def _flash_several(self, drives: list[Drive]) -> None:
        """One board's trouble does not stop the others."""
        ready = [drive for drive in drives if _attempt(self._check, drive)]
        saves = self._collect_saves(ready) if ready else {}
        done = [drive for drive in saves if _attempt(lambda d: self._flash(d, saves[d]), drive)]
        say(f"Flashed {len(done)} of {len(drives)} boards")
        if failed := ", ".join(str(drive.path) for drive in drives if drive not in done):
            raise UserError(f"not flashed: {failed}; the reasons are above")

    def _flash(self, drive: Drive, save: Save) -> None:
        computer, patience = self._computer, self._computer.patience
        if self._request.drive:
            patience = replace(patience, to_leave=min(patience.to_leave, NAMED_DRIVE_LEAVES_S))
        made = self._make(save) if save else self._plain
        spare = self._spare_copy(drive)
        if save:
            spare.write(save)
        transfer = Transfer(drive, computer.find_drives, patience)
        with step(f"Writing {len(made.hex) / 1e6:.1f} MB to {drive.path}"):
            transfer.write(made.hex)
        self._keep_map(made)
        with step("Waiting for the board to restart"):
            confirmed = transfer.confirm()
        if confirmed or self._request.fresh:
            spare.remove()
        if confirmed:
            say(f"Flashed {drive}{', and kept its save' if save else ''}")
        else:
            say(f"Written but unconfirmed: {drive.path} did not go away and return, as boards do")

    def _keep_map(self, made: Build) -> None:
        try:
            self._computer.folder.mkdir(parents=True, exist_ok=True)
            self._computer.map_path.write_text(made.source_map.to_json(), encoding="utf-8")
        except OSError as error:
            complain(f"cannot keep the monitor's map in {self._computer.folder}: {error.strerror}")


def _unread(drive: Drive, error: UserError) -> str:
    return f"{drive} may hold a saved game, but it cannot be read: {error}"


def _free_name(hex_text: str) -> Path:
    """bitjack.hex in the current folder, unless that would replace some other build."""
    names = (f"bitjack-{number}.hex" if number > 1 else "bitjack.hex" for number in count(1))
    paths = (Path(name).absolute() for name in names)
    return next(
        path
        for path in paths
        if not os.path.lexists(path) or path.is_file() and path.read_bytes() == hex_text.encode()
    )


def _attempt(action: Callable[[Drive], None], drive: Drive) -> bool:
    try:
        action(drive)
    except UserError as error:
        complain(str(error))
        return False
    return True


@contextmanager
def step(doing: str) -> Iterator[None]:
    """A spinner and a clock on a terminal; elsewhere, just the line."""
    console = Console()
    if not console.is_terminal:
        say(doing)
        yield
        return
    columns = SpinnerColumn(finished_text="-"), TextColumn("{task.description}", markup=False)
    with Progress(*columns, TimeElapsedColumn(), console=console) as progress:
        task = progress.add_task(printable(doing), total=1)
        yield
        progress.advance(task)


def say(line: str) -> None:
    print(printable(line), flush=True)


def complain(line: str) -> None:
    print(f"bitjack: {printable(line)}", file=sys.stderr, flush=True)
