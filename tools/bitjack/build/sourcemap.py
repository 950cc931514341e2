"""Turn a line of a traceback from a built program back into the source's file and function."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path

from bitjack.errors import UserError

FORMAT = "bitjack source map 1"
LARGEST_FILE = 5_000_000
_FRAME = re.compile(r'File "<string>", line (\d{1,9}), in (\S+)')
_MAIN = re.compile(r'File "(main\.py|__main__)"(?=, line)')  # a V1 uses the second

Frames = dict[str, str]  # "LINE FUNCTION" on the board, or "main.py", to where it came from


def map_path(hex_path: Path) -> Path:
    return hex_path.with_suffix(".map.json")


@dataclass
class SourceMap:
    boards: dict[str, Frames] = field(default_factory=dict)

    def add(self, board: str, origins: Mapping[tuple[str, int], str]) -> int:
        """Take in one piece's functions and lines. Returns how many blank lines it must start with.

        The board calls every piece "<string>", so blank lines give each its own line numbers.
        """
        frames = self.boards.setdefault(board, {})
        for blank in count():
            new = {f"{line + blank} {name}": origin for (name, line), origin in origins.items()}
            if frames.keys().isdisjoint(new):
                break
        frames |= new
        return blank

    def add_main(self, board: str, path: str) -> None:
        """Note that the board's main.py is the user's file at `path`, line for line."""
        self.boards.setdefault(board, {})["main.py"] = path

    def translate(self, line: str, board: str | None = None) -> str:
        """Any line that is not a known frame comes back as it is."""
        maps = [frames for name, frames in self.boards.items() if board in (None, name)]
        frame = _FRAME.search(line)
        if not frame:
            path = next((frames["main.py"] for frames in maps if "main.py" in frames), None)
            return _MAIN.sub(lambda _: f'File "{path}"', line) if path else line
        key = f"{frame[1]} {frame[2]}"
        origins = dict.fromkeys(frames[key] for frames in maps if key in frames)
        return line.replace(frame[0], " or ".join(origins) or frame[0])

    def to_json(self) -> str:
        return json.dumps({"format": FORMAT, "boards": self.boards}, indent=1) + "\n"

    @classmethod
    def from_json(cls, text: str | bytes, name: str = "this") -> "SourceMap":
        try:
            whole = json.loads(text)
            boards = {
                board: {key: origin + "" for key, origin in frames.items()}
                for board, frames in whole["boards"].items()
            }
            if whole["format"] == FORMAT:
                return cls(boards)
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            pass
        raise UserError(f"{name} is not a source map: give the .map.json that the build wrote")

    @classmethod
    def load(cls, path: Path) -> "SourceMap":
        with path.open("rb") as file:
            return cls.from_json(file.read(LARGEST_FILE), str(path))
