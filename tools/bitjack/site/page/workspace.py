"""The editor's files, as files on Pyodide's disk, which lasts only as long as its worker."""

import base64
import io
import re
import zipfile
import zlib
from collections.abc import Mapping
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from typing import TypedDict

from bitjack.errors import UserError
from bitjack.files import read_text
from bitjack.source.loader import FIRMWARE, LARGEST_SOURCE, shown

_originals: dict[Path, bytes | None] = {}


class Problem(TypedDict):
    message: str
    file: str  # as the editor knows it; empty if the problem has no place
    line: int


def write(files: Mapping[str, str]) -> None:
    """Undo the last edits, and make these. A user's own program goes in the current folder."""
    while _originals:
        path, original = _originals.popitem()
        if original is None:
            path.unlink()
        else:
            path.write_bytes(original)
    for name, text in files.items():
        folder, _, rest = name.partition("/")
        path = FIRMWARE / rest if folder == "firmware" else Path(name)
        path.parent.mkdir(parents=True, exist_ok=True)
        _originals[path] = path.read_bytes() if path.exists() else None
        path.write_bytes(text.encode(errors="replace"))


def problem(message: str, paths: Mapping[str, str] = {}) -> Problem:
    """Find the place in an error's text. `paths` has the file of each of a board's modules."""
    message = message.replace(str(FIRMWARE), "firmware")
    if found := re.fullmatch(r"(.*) \((.+)\.py, line (\d+)\)", message):  # a crash
        file = paths.get(found[2], f"{found[2]}.py")
        return Problem(
            message=f"{file}, line {found[3]}: {found[1]}", file=file, line=int(found[3])
        )
    if found := re.search(r"(\S+), line (\d+): ", message):
        return Problem(message=message, file=found[1], line=int(found[2]))
    return Problem(message=message, file="", line=0)


def read_upload(name: str, encoded: str) -> dict[str, str]:
    """The text of a program, of one sheet of art, or of each of the game's files in a zip."""
    data = base64.b64decode(encoded)
    suffix = PurePosixPath(name).suffix.lower()
    if suffix == ".zip":
        return _read_zip(name, data)
    text = _decode(name, data)
    if suffix == ".hex" or text.startswith((":", "{\\rtf")):
        raise UserError(f"{name} is not a Python program: open a .py file, saved as plain text")
    if name.endswith(".txt") and (art := FIRMWARE / "art" / name).is_file():
        return {shown(art): text}
    stem = re.sub(r"\W", "_", name.partition(".")[0])[:40]
    return {f"{stem or 'program'}.py": text}


def _read_zip(name: str, data: bytes) -> dict[str, str]:
    ours = {shown(path) for path in FIRMWARE.rglob("*") if path.is_file()}
    files = {}
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            for member in archive.namelist():
                # Unpacking it and zipping it again may have added a folder in front.
                path = "firmware/" + member.replace("\\", "/").partition("firmware/")[2]
                if path in ours and path not in files:
                    with archive.open(member) as file:
                        files[path] = _decode(path, file.read(LARGEST_SOURCE + 1))
    except (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError):
        raise UserError(f"{name} is damaged, locked or not a zip: save it again") from None
    if not files:
        raise UserError(f"{name} holds none of the game's files: open a zip that this page saved")
    return files


def _decode(name: str, data: bytes) -> str:
    with TemporaryDirectory() as folder:
        path = Path(folder, "upload")
        path.write_bytes(data)
        try:
            return read_text(path, LARGEST_SOURCE)
        except UserError as error:
            raise UserError(str(error).replace(str(path), name)) from None
