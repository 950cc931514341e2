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
EDITED_FROM = "edited-from.txt"  # see tools/web/src/make/projects.ts
MOST_FILES = 200
_GAME_FILE = re.compile(r"(?:^|/)(firmware/(?:\w+/)*[\w.]+\.(?:py|txt))$")
_PROGRAM_FILE = re.compile(r"\w[\w.-]*\.(py|txt|csv)")


class Upload(TypedDict):
    name: str
    main: str  # the file that starts the program, or a lone sheet of blackjack's art
    files: dict[str, str]


def read(name: str, encoded: str) -> Upload:
    data = base64.b64decode(encoded)
    suffix = PurePosixPath(name).suffix.lower()
    stem = re.sub(r"\W", "_", name.partition(".")[0], flags=re.ASCII)[:40] or "program"
    if suffix == ".zip":
        return _from_zip(name, stem, data)
    if suffix == ".hex":
        from bitjack.build.extract import python_files  # it needs the builder's pack

        return _program(name, stem, python_files(name, to_text(data, name)))
    text = _text(name, data)
    if text.startswith((":", "{\\rtf")):
        raise UserError(f"{name} is not a Python program: open a .py file, saved as plain text")
    if suffix == ".txt" and (art := FIRMWARE / "art" / name).is_file():
        return Upload(name=GAME, main=shown(art), files={shown(art): text})
    return Upload(name=f"{stem}.py", main=name, files={name: text})


def _from_zip(name: str, stem: str, data: bytes) -> Upload:
    game: dict[str, str] = {}
    loose: dict[str, bytes] = {}
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if len(archive.namelist()) > MOST_FILES:
                raise UserError(f"{name} holds over {MOST_FILES} files: open a zip of one program")
            for member in archive.namelist():
                # Unpacking it and zipping it again may have added a folder in front.
                path = member.replace("\\", "/")
                file_name = path.rpartition("/")[2]
                if not _PROGRAM_FILE.fullmatch(file_name):
                    continue
                with archive.open(member) as file:
                    contents = file.read(LARGEST_SOURCE + 1)
                if found := _GAME_FILE.search(path):
                    game[found[1]] = _text(found[1], contents)
                elif loose.setdefault(file_name, contents) != contents:
                    raise UserError(f"{name} holds two files called {file_name}: take one out")
    except (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError):
        raise UserError(f"{name} is damaged, locked or not a zip: save it again") from None
    if not game:
        return _program(name, stem, loose)
    game[EDITED_FROM] = _text(EDITED_FROM, loose.get(EDITED_FROM, b"")).strip()
    return Upload(name=f"{stem}.zip", main="", files=game)


def _program(name: str, stem: str, contents: dict[str, bytes]) -> Upload:
    files = {file: _text(file, data) for file, data in contents.items()}
    scripts = [file for file in files if file.endswith(".py")]
    imports = re.findall(r"^\s*(?:import|from) (.*)", "\n".join(files.values()), re.MULTILINE)
    imported = {f"{word}.py" for line in imports for word in re.findall(r"\w+", line)}
    saved_as = re.sub(r"_+\d+_?$", "", stem)  # a browser calls a second download "dice (1).zip"
    starts = [file for file in ("main.py", f"{stem}.py", f"{saved_as}.py") if file in scripts]
    starts = starts[:1] or [file for file in scripts if file not in imported]
    if len(starts) != 1:
        raise UserError(f"{name} has no one program to start: call the first file main.py")
    project = f"{stem}.py" if starts[0] == "main.py" else starts[0]
    return Upload(name=project, main=starts[0], files=files)


def _text(name: str, data: bytes) -> str:
    if len(data) > LARGEST_SOURCE:
        raise UserError(f"{name} is over the limit of {LARGEST_SOURCE:,} bytes")
    return to_text(data, name)
