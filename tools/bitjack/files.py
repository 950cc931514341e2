"""Read users' text files however they were saved, and write files without leaving half of one."""

import os
import re
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from bitjack.errors import UserError, printable, require_extra

PLOT_SUFFIXES = (".png", ".svg", ".pdf")
RETRY_WAITS_S = (0.02, 0.1, 0.4)
_CODING_LINE = re.compile(rb"\A(?:.*\n)?#.*coding[:=] *([-\w.]+)")  # as Python defines it


class NotText(UserError):
    """A file that is not text in any likely encoding."""


def read_bytes(path: Path, limit: int) -> bytes:
    if not path.is_file():
        raise UserError(f"there is no file {path}: check the path")
    with path.open("rb") as file:
        data = file.read(limit + 1)
    if len(data) > limit:
        raise UserError(f"{path} is over the limit of {limit:,} bytes: is it the right file?")
    return data


def read_text(path: Path, limit: int) -> str:
    return to_text(read_bytes(path, limit), path)


def to_text(data: bytes, name: Path | str) -> str:
    """Takes UTF-8, UTF-16 or old Notepad's encoding, and ends every line with a line feed."""
    from bs4.dammit import UnicodeDammit  # slow to load, and many commands read no text

    # The first that fits is used, unless there is a byte order mark. A library that guesses from
    # the letters will not do: it reads print("×") in UTF-8 as something else.
    encodings = ["utf-8", *map(bytes.decode, _CODING_LINE.findall(data)), "cp1252", "latin-1"]
    text = UnicodeDammit(data, user_encodings=encodings).unicode_markup or ""
    if "\0" in text:
        raise NotText(f"{name} is not a text file: save it as UTF-8 text")
    text = text.lstrip("\ufeff").removesuffix("\x1a")  # DOS ended files with Ctrl-Z
    return re.sub(r"\r{1,2}\n|\r", "\n", text)


def check_writable(path: Path, inputs: Iterable[Path] = ()) -> None:
    """Refuse an output that could not be written, before the long work that makes it."""
    if path.exists() and not path.is_file():
        raise UserError(f"cannot write {path}, which is not an ordinary file: give a file name")
    if path.exists() and any(source.exists() and path.samefile(source) for source in inputs):
        raise UserError(f"{path} is an input too: choose another name for the output")
    try:
        try_writing_in(path.resolve().parent)
    except OSError as error:
        raise UserError(f"cannot write {path}: {error.strerror}; choose another place") from None


def try_writing_in(folder: Path) -> None:
    """Raises OSError at once. On Windows, `tempfile` would retry a denied folder for days."""
    probe = folder / f".{os.urandom(8).hex()}.tmp"
    probe.open("xb").close()
    probe.unlink()


def check_csv_and_plot(csv: Path | None, plot: Path | None, inputs: list[Path]) -> None:
    for path in filter(None, (csv, plot)):
        check_writable(path, inputs)
    if csv and csv.suffix.lower() == ".py" and csv.exists():
        raise UserError(f"--csv would replace the program {csv}: give it a name such as out.csv")
    if csv and csv.suffix.lower() in (".xlsx", ".xls", ".ods"):
        raise UserError(f"--csv writes text, and not a workbook: call it {csv.stem}.csv")
    if csv and plot and csv.resolve() == plot.resolve():
        raise UserError("--csv and --plot name the same file: give each its own")
    if plot:
        if plot.suffix.lower() not in PLOT_SUFFIXES:
            raise UserError(f"cannot draw {plot}: end its name with .png, .svg or .pdf")
        require_extra("lab", "matplotlib")


def spreadsheet_text(text: str) -> str:
    """A cell that a spreadsheet will show as it is, and never run as a formula."""
    text = printable(text)
    return "'" + text if text.lstrip()[:1] in ("=", "+", "-", "@") else text


def write_safely(path: Path, data: bytes) -> None:
    with drafting(path) as file:
        file.write(data)


@contextmanager
def drafting(path: Path) -> Iterator[BinaryIO]:
    """Afterwards `path` holds all that was written, or after a failure what it held before."""
    target = path.resolve()  # a link stays a link
    draft = target.with_name(f".{target.name[:40]}.{os.getpid()}.tmp")
    try:
        with draft.open("wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        _replace(draft, target)
    except OSError as error:
        raise UserError(f"cannot write {path}: {error.strerror}; choose another place") from None
    finally:
        if draft.exists():
            draft.unlink()


def _replace(draft: Path, target: Path) -> None:
    """On Windows, a virus scanner may hold either file for a moment."""
    for wait in RETRY_WAITS_S:
        with suppress(PermissionError):
            draft.replace(target)
            return
        time.sleep(wait)
    draft.replace(target)
