"""Find the drives that micro:bits present, and tell which board each one is."""

import os
import string
import subprocess
import sys
from collections.abc import Iterable
from dataclasses import dataclass
from glob import glob
from pathlib import Path

import uflash

from bitjack.board import windows
from bitjack.board.ports import MODELS, Port
from bitjack.errors import UserError

LABELS = ("MICROBIT", "MAINTENANCE")  # a second board's is MICROBIT1, or "MICROBIT 1" on macOS
LARGEST_NOTE = 4096  # bytes to read of DETAILS.TXT or FAIL.TXT, which hold a few hundred
FIRST_LINE = ":first"  # the key under which read_note() also gives the first line, whole

# The folders in which each system mounts a drive under its label.
LINUX_FOLDERS = ("/media/*", "/media", "/run/media/*", "/mnt/chromeos/removable", "/mnt")
MACOS_FOLDERS = ("/Volumes",)


@dataclass(frozen=True)
class Drive:
    path: Path
    board_id: str = ""  # the oldest boards have none
    is_board: bool = False  # False for a plain folder
    maintenance: bool = False

    @classmethod
    def at(cls, path: Path) -> "Drive":
        details = read_note(path / "DETAILS.TXT")
        values = details or {}
        board_id = values.get("unique id", "").lower()
        return cls(
            path,
            board_id if board_id.isascii() and board_id.isalnum() else "",
            is_board=details is not None,
            maintenance=values.get("daplink mode", "").lower() == "bootloader"
            or label(path).upper().startswith("MAINTENANCE"),
        )

    @property
    def kind(self) -> str | None:
        """Which half of a universal hex it runs: "v1" or "v2", if its id tells."""
        return MODELS.get(self.board_id[:4], "")[:2].lower() or None

    def __str__(self) -> str:
        if not self.is_board:
            return f"the folder {self.path}"
        model = MODELS.get(self.board_id[:4])
        return f"micro:bit {model} at {self.path}" if model else f"micro:bit at {self.path}"


def label(path: Path) -> str:
    """Other systems name a drive's folder after its label, but Windows gives it a letter."""
    whole = Path(os.path.abspath(path))
    return whole.name or windows.volume_label(str(whole))


def read_note(path: Path) -> dict[str, str] | None:
    """The `Key: value` lines of one of DAPLink's files, or None if it is not there."""
    try:
        with path.open("rb") as file:
            text = file.read(LARGEST_NOTE).decode("utf-8-sig", "replace")
    except OSError:
        return None
    lines = text.strip().splitlines() or [""]
    parts = (line.partition(":") for line in lines)
    values = {key.strip().lower(): value.strip() for key, colon, value in parts if colon}
    return values | {FIRST_LINE: lines[0].strip()}


def patterns(platform: str = sys.platform) -> list[str]:
    """Where a micro:bit's drive may be on this kind of system, as glob patterns."""
    if platform == "win32":
        roots = (f"{letter}:\\" for letter in string.ascii_uppercase[3:])
        return [root for root in roots if windows.may_be_usb(root)]
    folders = MACOS_FOLDERS if platform == "darwin" else LINUX_FOLDERS
    labelled = [f"{folder}/{label}*" for folder in folders for label in LABELS]
    return labelled if platform == "darwin" else [*labelled, "/mnt/[d-z]"]  # WSL's drive letters


def places(platform: str = sys.platform) -> str:
    """The same, for a person to read."""
    if platform == "win32":
        return "drives D: to Z:"
    folders = MACOS_FOLDERS if platform == "darwin" else LINUX_FOLDERS
    return f"{', '.join(folders)} and the mount table"


def find_drives() -> list[Drive]:
    windows.silence_pop_ups()
    return boards_among([*matching(patterns()), *_uflash_candidates()])


def matching(globs: Iterable[str]) -> list[Path]:
    return [Path(path) for pattern in globs for path in sorted(glob(pattern))]


def boards_among(candidates: Iterable[Path]) -> list[Drive]:
    """Leave out empty mount points, other makers' boards, and second names for one drive."""
    drives: dict[str, Drive] = {}
    for path in candidates:
        drive = Drive.at(path)
        if drive.is_board and (
            drive.board_id[:4] in MODELS
            or label(path).startswith(LABELS)
            or os.path.exists(path / "MICROBIT.HTM")
        ):
            drives.setdefault(os.path.realpath(path), drive)
    return list(drives.values())


def port_of(drive: Drive, drives: list[Drive], ports: list[Port]) -> Port:
    """A drive and its port share an id. Without one, only a lone board can be paired."""
    for port in ports:
        if drive.board_id and port.board_id == drive.board_id:
            return port
    if len(drives) == len(ports) == 1 and not (drive.board_id and ports[0].board_id):
        return ports[0]
    raise UserError("its serial port was not found (--port names one)")


def is_another_boards(device: str, drive: Drive, ports: list[Port]) -> bool:
    """Whether the ids show that this port and this drive do not belong together."""
    named = os.path.realpath(device).lower()
    ids = {port.board_id for port in ports if os.path.realpath(port.device).lower() == named}
    return bool(drive.board_id and ids - {"", drive.board_id})


def check_same_board(device: str, drive: Drive, ports: list[Port]) -> None:
    if is_another_boards(device, drive, ports):
        raise UserError(f"{device} belongs to another board than {drive}: leave --port out")


def _uflash_candidates() -> list[Path]:
    """uflash reads the mount table, and so finds a drive that is mounted somewhere unusual."""
    try:
        found = uflash.find_microbit()
    except (OSError, subprocess.SubprocessError, NotImplementedError, IndexError, ValueError):
        return []
    return [Path(found)] if found else []
