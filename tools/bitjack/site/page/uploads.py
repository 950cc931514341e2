"""Makes a project for the editor out of a file that the user opens: a program, a zip or a hex."""

import base64
import io
import re
import zipfile
import zlib
from pathlib import PurePosixPath
from typing import TypedDict

from bitjack.errors import UserError
from bitjack.files import to_text
from bitjack.source.loader import FIRMWARE, LARGEST_SOURCE, shown

GAME = "bitjack.zip"
# Save puts one of these notes in each zip: see tools/web/src/make/projects.ts.
EDITED_FROM, STARTS_WITH = "edited-from.txt", "starts-with.txt"
MOST_FILES = 200
_GAME_FILE = re.compile(r"(?:^|/)(firmware/(?:\w+/)*[\w.]+\.(?:py|txt))$")
_JUNK = re.compile(r"(^|/)(__MACOSX|__pycache__|\.git|\.DS_Store|Thumbs\.db|desktop\.ini)(/|$)")
_HEX_OR_RTF = re.compile(r":[0-9A-F]{10}|\{\\rtf", re.IGNORECASE)


class Upload(TypedDict):
    name: str
    main: str  # the file that starts the program, or a lone sheet of blackjack's art
    files: dict[str, str]
    leftOut: list[str]  # why, for each file that is not among `files`


def read(name: str, encoded: str) -> Upload:
    data = base64.b64decode(encoded)
    suffix = PurePosixPath(name).suffix.lower()
    if suffix == ".zip":
        contents = _unzip(name, data)
        is_game = any(path.startswith("firmware/") for path in contents)
        return _edits(name, contents) if is_game else _program(name, contents)
    if suffix == ".hex":
        from bitjack.build.extract import python_files  # it needs the builder's pack

        return _program(name, python_files(name, to_text(data, name)))
    text = _text(name, data)
    if _HEX_OR_RTF.match(text):
        raise UserError(f"{name} is not a Python program: open a .py file, saved as plain text")
    if suffix == ".txt" and (art := FIRMWARE / "art" / name).is_file():
        return Upload(name=GAME, main=shown(art), files={shown(art): text}, leftOut=[])
    return Upload(name=f"{_stem(name)}.py", main=name, files={name: text}, leftOut=[])


def _unzip(name: str, data: bytes) -> dict[str, bytes]:
    """Blackjack's files by their paths from firmware/, and others by their names alone."""
    contents: dict[str, bytes] = {}
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            for member in archive.namelist():
                path = member.replace("\\", "/")
                if path.endswith("/") or _JUNK.search(path):
                    continue
                if len(contents) == MOST_FILES:
                    raise UserError(f"{name} holds over {MOST_FILES} files: zip just one program")
                with archive.open(member) as stream:
                    data = stream.read(LARGEST_SOURCE + 1)
                found = _GAME_FILE.search(path)
                file = found[1] if found else path.rpartition("/")[2]
                if contents.setdefault(file, data) != data:
                    raise UserError(f"{name} holds two files called {file}: take one out")
    except (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError):
        raise UserError(f"{name} is damaged, locked or not a zip: save it again") from None
    return contents


def _edits(name: str, contents: dict[str, bytes]) -> Upload:
    texts, left_out = _texts(contents)
    edited_from = texts.pop(EDITED_FROM, "").strip()
    files = {path: text for path, text in texts.items() if path.startswith("firmware/")}
    left_out += [f"{file} is not part of blackjack" for file in texts if file not in files]
    files[EDITED_FROM] = edited_from
    return Upload(name=f"{_stem(name)}.zip", main="", files=files, leftOut=left_out)


def _program(name: str, contents: dict[str, bytes]) -> Upload:
    files, left_out = _texts(contents)
    noted = files.pop(STARTS_WITH, "").strip()
    main = noted if noted in files else _likely_start(name, files, left_out)
    stem = _stem(name if main == "main.py" and not noted else main)
    return Upload(name=f"{stem}.py", main=main, files=files, leftOut=left_out)


def _likely_start(name: str, files: dict[str, str], left_out: list[str]) -> str:
    """main.py, or else the zip's namesake, or else the only script that no other imports."""
    for file in ("main.py", f"{_stem(name)}.py"):
        if file in files:
            return file
    imports = re.findall(r"^\s*(?:import|from) (.*)", "\n".join(files.values()), re.MULTILINE)
    imported = {f"{word}.py" for line in imports for word in re.findall(r"\w+", line)}
    starts = [file for file in files if file.lower().endswith(".py") and file not in imported]
    if len(starts) != 1:
        cures = ["call the first file main.py", *left_out[:3]]
        raise UserError(f"{name} has no one program to start: {'; '.join(cures)}")
    return starts[0]


def _stem(name: str) -> str:
    """As a module could be called. A browser calls a second download "dice (1).py"."""
    stem = re.sub(r" ?\(\d+\)$", "", name.partition(".")[0])
    return re.sub(r"\W", "_", stem, flags=re.ASCII)[:40] or "program"


def _texts(contents: dict[str, bytes]) -> tuple[dict[str, str], list[str]]:
    """The files that the editor can hold, and why it cannot hold each of the others."""
    texts, left_out = {}, []
    for file, data in contents.items():
        try:
            texts[file] = _text(file, data)
        except UserError as error:
            left_out.append(str(error).partition(": ")[0])
    return texts, left_out


def _text(name: str, data: bytes) -> str:
    if len(data) > LARGEST_SOURCE:
        raise UserError(f"{name} is over the limit of {LARGEST_SOURCE:,} bytes")
    return to_text(data, name)
