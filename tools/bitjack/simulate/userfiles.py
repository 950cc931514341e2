"""Reads the PATH of `bitjack run`: a Python file, a folder of them, or a hex."""

import re
from pathlib import Path

from bitjack.errors import UserError, require_extra
from bitjack.files import read_bytes, read_text
from bitjack.simulate.programs import Files, Program

LARGEST_HEX = 8_000_000  # a universal hex is under 2 MB, or 4 MB as UTF-16
LARGEST_FILE = 100_000  # no board holds a third of this; the engine says exactly what fits
MOST_FILES = 224  # a V1 has this many chunks, and each file takes at least one
# A project's folder often holds these too, and no program wants them on the board.
NOT_FOR_THE_BOARD = {".gif", ".hex", ".jpeg", ".jpg", ".md", ".pdf", ".png", ".pyc", ".zip"}

_IMPORT = re.compile(rb"(?:^|[:;])[ \t]*(?:from[ \t]+(\w+)|import[ \t]+([\w, \t]+))", re.MULTILINE)


def _is_hex(path: Path) -> bool:
    return path.suffix.lower() == ".hex" and not path.is_dir()


def read_program(path: Path) -> Program:
    if not path.exists():
        raise UserError(f"there is no {path}: give a .py file, a folder of them or a .hex file")
    if _is_hex(path):
        require_extra("emulator", "unicorn")
        from bitjack.simulate.hexes import Hex

        return Hex(read_text(path, LARGEST_HEX))
    return Files(_read_folder(path) if path.is_dir() else _read_script(path))


def _read_script(path: Path) -> dict[str, bytes]:
    """The script becomes main.py, and brings along the modules beside it that it imports."""
    files = {"main.py": _read_source(path)}
    unread = [files["main.py"]]
    while unread:
        for module in _imports(unread.pop()):
            beside = path.with_name(f"{module}.py")
            if beside.name not in files and beside != path and beside.is_file():
                files[beside.name] = _read_source(beside)
                unread.append(files[beside.name])
    return files


def _imports(source: bytes) -> list[str]:
    """Found by pattern, since it is for the board to say whether the source parses."""
    names = b",".join(one or several for one, several in _IMPORT.findall(source))
    return [words[0].decode()[:100] for name in names.split(b",") if (words := name.split())]


def _read_folder(folder: Path) -> dict[str, bytes]:
    paths = [
        path
        for path in sorted(folder.iterdir())
        if path.is_file()
        and not path.name.startswith(".")
        and path.suffix.lower() not in NOT_FOR_THE_BOARD
    ]
    if len(paths) > MOST_FILES:
        raise UserError(f"{folder} has {len(paths)} files, more than a board holds: name one file")
    scripts = [path for path in paths if path.suffix == ".py"]
    main = scripts[0] if len(scripts) == 1 else folder / "main.py"
    if main not in scripts:
        raise UserError(f"{folder} has no main.py: add one, or name the file to run")
    return {
        "main.py" if path == main else path.name: (
            _read_source(path) if path in scripts else read_bytes(path, LARGEST_FILE)
        )
        for path in paths
    }


def _read_source(path: Path) -> bytes:
    """A board reads only plain UTF-8, so this does what an editor would do on opening the file."""
    return read_text(path, LARGEST_FILE).encode()
