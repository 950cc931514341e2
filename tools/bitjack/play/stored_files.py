"""Keeps the files that a board has written from one run to the next, whichever engine it uses."""

import re
import sys
from collections.abc import Mapping
from pathlib import Path
from urllib.parse import quote, unquote

from bitjack.errors import UserError
from bitjack.files import read_bytes, try_writing_in, write_safely

FLASH_BYTES = 32_768  # more than either board's filesystem holds
_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\.|$)", re.IGNORECASE)  # no file, on Windows


class Saves:
    """One board's files. Each is an ordinary file in `folder`."""

    read_only = False

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        try:
            folder.mkdir(parents=True, exist_ok=True)
            try_writing_in(folder)
            self.files = self._read()
        except OSError as error:
            raise UserError(
                f"cannot keep the board's files in {folder}: {error.strerror}; "
                "choose another folder with --data-dir"
            ) from None

    def update(self, files: Mapping[str, bytes]) -> None:
        """Write what has changed, and only then remove what the board has deleted."""
        if self.read_only:
            return
        for name, data in files.items():
            if self.files.get(name) != data:
                write_safely(self._path(name), data)
                self.files[name] = data
        for name in self.files.keys() - files.keys():
            self._path(name).unlink(missing_ok=True)
            del self.files[name]

    def _read(self) -> dict[str, bytes]:
        files: dict[str, bytes] = {}
        for path in sorted(self.folder.iterdir()):
            name = unquote(path.name)
            if path.is_file() and path == self._path(name):  # others, like .DS_Store, are not ours
                files[name] = read_bytes(path, FLASH_BYTES)
            if sum(map(len, files.values())) > FLASH_BYTES:
                raise UserError(f"{self.folder} holds more than a board can: remove some files")
        return files

    def _path(self, name: str) -> Path:
        """A board allows any name, even `../x`. Escaping keeps every one inside the folder."""
        escaped = quote(name, safe="") or "%"
        if escaped.startswith(".") or (sys.platform == "win32" and _DEVICE.match(escaped)):
            escaped = f"%{ord(escaped[0]):02X}{escaped[1:]}"
        if sys.platform == "win32" and escaped.endswith("."):  # which Windows would drop
            escaped = escaped[:-1] + "%2E"
        return self.folder / escaped
