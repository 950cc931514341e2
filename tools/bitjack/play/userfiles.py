"""Reads the PATH of `bitjack run`: a Python file, a folder of them, or a hex."""

import ast
import re
import warnings
from pathlib import Path

from bitjack.errors import UserError, require_extra
from bitjack.files import NotText, read_bytes, read_text
from bitjack.play.programs import Files, Runnable
from bitjack.play.stored_files import FLASH_BYTES
from bitjack.source.board_syntax import read_source
from bitjack.source.own_data import named_files
from bitjack.source.own_program import own_modules

LARGEST_HEX = 8_000_000  # a universal hex is under 2 MB, or 4 MB as UTF-16
LARGEST_FILE = 100_000  # no board holds a third of this; the engine says exactly what fits
MOST_FILES = 224  # a V1 has this many chunks, and each file takes at least one
# A project's folder often holds these too. One goes on the board only if a script names it.
CLUTTER = """.bak .db .doc .docx .gif .hex .htm .html .ini .jpeg .jpg .lock .md .mp4 .odt .pdf .png
    .pptx .pyc .rst .toml .xlsx .zip"""

_HEX_RECORD = re.compile(r"\s*:[0-9A-Fa-f]{10}")


def read_program(path: Path) -> Runnable:
    if not path.exists():
        raise UserError(f"there is no {path}: give a .py file, a folder of them or a .hex file")
    if path.is_dir():
        return _read_folder(path)
    named_hex = path.suffix.lower() == ".hex"
    try:
        text = read_text(path, LARGEST_HEX)
    except NotText:
        if named_hex:
            raise UserError(f"{path} is not an Intel hex: build or download it again") from None
        raise
    # A browser or a mail program may have added .txt to a hex's name.
    if named_hex or _HEX_RECORD.match(text):
        require_extra("emulator", "unicorn")
        from bitjack.play.hexes import Hex

        return Hex(text, path)
    if not text.strip():
        raise UserError(f"{path} is empty: save the program, and try again")
    return Files(_read_script(path), path.name)


def _read_script(path: Path) -> dict[str, bytes]:
    """The script becomes main.py, and brings along the modules and data files that it names."""
    paths = own_modules(path, limit=LARGEST_FILE) | {"main": path}
    scripts = {f"{name}.py": _read_source(module) for name, module in paths.items()}
    return named_files(path, paths.values()) | scripts


def _read_folder(folder: Path) -> Files:
    paths = [path for path in sorted(folder.iterdir()) if path.is_file() and path.name[0] != "."]
    if len(paths) > MOST_FILES:
        raise UserError(f"{folder} has {len(paths)} files, more than a board holds: name one file")
    scripts = [path for path in paths if path.suffix.lower() == ".py"]
    main = _main_script(folder, scripts)
    files = {"main.py" if one == main else f"{one.stem}.py": _read_source(one) for one in scripts}
    source = b"".join(files.values()).decode()
    for path in paths:
        clutter = path.suffix.lower() in CLUTTER.split() and path.name not in source
        if path not in scripts and not clutter:
            files[path.name] = read_bytes(path, LARGEST_FILE)
    if sum(map(len, files.values())) > FLASH_BYTES:
        largest = max(files, key=lambda name: len(files[name]))
        raise UserError(
            f"{folder} holds more than a board can, and {largest} is the largest: "
            f"move it out, or run {main}, which brings only the files that it names"
        )
    return Files(files, main.name)


def _main_script(folder: Path, scripts: list[Path]) -> Path:
    mains = [path for path in scripts if path.name.lower() == "main.py"]
    if not mains and len(scripts) != 1:
        raise UserError(f"{folder} has no main.py: add one, or name the file to run")
    return (mains or scripts)[-1]  # lower case sorts last


def _read_source(path: Path) -> bytes:
    """A board reads only plain UTF-8, so this does what an editor would do on opening the file."""
    source = read_source(path, LARGEST_FILE)
    _refuse_typography(path, source)
    return source.encode()


def _refuse_typography(path: Path, source: str) -> None:
    """Code pasted from a worksheet has curly quotes, and a board says only "invalid syntax"."""
    try:
        with warnings.catch_warnings(action="ignore"):
            ast.parse(source)
    except SyntaxError as error:
        if error.msg.startswith(("invalid character", "invalid non-printable character")):
            raise UserError(
                f"{path}, line {error.lineno}: {error.msg}; retype it in a plain text editor"
            ) from None
    except (MemoryError, RecursionError):
        return  # nested too deeply, which is for the board to say
