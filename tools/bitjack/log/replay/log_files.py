"""Find and open the logs that `replay` is given, and name their players."""

import os
import sys
from collections import Counter
from contextlib import AbstractContextManager, nullcontext
from io import BytesIO
from pathlib import Path
from typing import BinaryIO

from bitjack.errors import UserError
from bitjack.log.reader import BLOCK, read_events

LOG_SUFFIXES = (".log", ".txt")
MOST_LOGS = 1000
SIGNS_OF_A_LOG = ("boot", "ask", "bet", "result", "auto")


def players_logs(paths: list[Path]) -> dict[str, Path]:
    """A player is named after the file, or after its whole path if two files share a name."""
    found = [log for path in paths for log in (_logs_in(path) if path.is_dir() else [path])]
    logs = list({os.path.realpath(log): log for log in found}.values())
    if len(logs) > MOST_LOGS:
        raise UserError(f"that is {len(logs):,} logs, and the limit is {MOST_LOGS:,}: give fewer")
    stems = Counter(log.stem for log in logs)
    return {log.stem if stems[log.stem] == 1 else str(log): log for log in logs}


def _logs_in(folder: Path) -> list[Path]:
    logs = [
        path
        for path in sorted(folder.iterdir())
        if path.suffix.lower() in LOG_SUFFIXES and not path.name.startswith(".") and path.is_file()
    ]
    if not logs:
        raise UserError(f"cannot read {folder}: it holds no .log or .txt files; give a saved log")
    return logs


def refuse_to_replace_log(csv: Path | None) -> None:
    """In `replay --csv logs/*.log`, the first log stands where the output's name should."""
    if csv and csv.is_file():
        with csv.open("rb") as file:
            start = BytesIO(file.read(BLOCK))
        if any(event.word in SIGNS_OF_A_LOG and event.values for event in read_events(start)):
            raise UserError(f"--csv would replace the log {csv}: give it a name such as out.csv")


def open_log(path: Path) -> AbstractContextManager[BinaryIO]:
    if str(path) == "-":
        return nullcontext(sys.stdin.buffer)
    if path.is_char_device():
        raise UserError(f"{path} is a device: save its log first, with bitjack monitor --log FILE")
    try:
        return path.open("rb")
    except OSError as error:
        raise UserError(f"cannot read {path}: {error.strerror}; give a saved log file") from None
