"""Turn a line of a traceback from a built program back into the source's file and function."""

import json
import re
from dataclasses import dataclass, field
from pathlib import Path

from bitjack.errors import UserError

FORMAT = "bitjack source map 1"
LARGEST_FILE = 5_000_000
_FRAME = re.compile(r'File "<string>", line (\d{1,9})(?:, in (\S+))?')

Frames = dict[str, list[str]]  # "LINE FUNCTION" on the board, to where it may have come from


def map_path(hex_path: Path) -> Path:
    return hex_path.with_suffix(".map.json")


@dataclass
class SourceMap:
    boards: dict[str, Frames] = field(default_factory=dict)

    def add(self, board: str, line: int, function: str, origin: str) -> None:
        origins = self.boards.setdefault(board, {}).setdefault(f"{line} {function}", [])
        if origin not in origins:
            origins.append(origin)

    def translate(self, line: str, board: str | None = None) -> str:
        """Any line that is not a known frame comes back as it is."""
        frame = _FRAME.search(line)
        if not frame:
            return line
        maps = [frames for name, frames in self.boards.items() if board in (None, name)]
        origins = [origin for frames in maps for origin in _find(frames, frame[1], frame[2])]
        # Each of a V1's pieces starts at line 1, so start-up code there can be hard to tell apart.
        if not 0 < len(set(origins)) <= 3:
            return line
        return line[: frame.start()] + " or ".join(dict.fromkeys(origins)) + line[frame.end() :]

    def to_json(self) -> str:
        return json.dumps({"format": FORMAT, "boards": self.boards}, indent=1) + "\n"

    @classmethod
    def from_json(cls, text: str | bytes, name: str = "this") -> "SourceMap":
        try:
            whole = json.loads(text)
            boards = {
                board: {key: [origin + "" for origin in found] for key, found in frames.items()}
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


def _find(frames: Frames, line: str, function: str | None) -> list[str]:
    if function and not function.startswith("<") or function == "<module>":
        return frames.get(f"{line} {function}", [])
    # A comprehension or a lambda belongs to whichever function is on its line.
    return [found[0] for key, found in frames.items() if key.split()[:1] == [line]][:4]
