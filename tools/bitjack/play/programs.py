"""What can be put on a board: the game, or somebody's Python files. hexes.py adds a third kind.

Each is a value, read from disk once. Reading it again shows whether the source has changed.
"""

import ast
import re
from abc import ABC, abstractmethod
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from bitjack.build import gather
from bitjack.source.loader import module_paths
from bitjack.source.settings import Settings
from host_sim.board import Board, Hardware
from host_sim.shim import ShimBoard
from host_sim.shim.language.syntax import unknown_syntax
from host_sim.tracebacks import Crash, CrashWatch

if TYPE_CHECKING:
    from bitjack.build.sourcemap import SourceMap

_MAIN = re.compile(r'File "(main\.py|__main__)", line')
_WORD = re.compile(r"""#.*|"[^"\n]*"|'[^'\n]*'|(\w+)""")  # outside comments and strings
_NO_MODULE = re.compile(r"ImportError: no module named '(\w+)'")


class Runnable(ABC):
    def best_engine(self) -> str:
        """The engine to use if none is chosen."""
        return "shim"

    def own_files(self, engine: str) -> Mapping[str, bytes]:
        """What the user wrote: the scripts, and the data that they come with."""
        return {}

    def words(self, engine: str) -> set[str]:
        """The names in the user's scripts."""
        scripts = [data for name, data in self.own_files(engine).items() if name.endswith(".py")]
        return set(_WORD.findall(b"\n".join(scripts).decode(errors="replace")))

    def translate(self, line: str, engine: str) -> str:
        """Make a line of a traceback name the source's file."""
        return line

    def crash_watch(self) -> CrashWatch:
        return CrashWatch()

    @abstractmethod
    def start(self, engine: str, hardware: Hardware, saved: Mapping[str, bytes]) -> Board:
        """Make a board that holds this program, and the files saved by an earlier run."""

    def explain(self, crash: Crash, engine: str) -> Crash:
        """A board says only "invalid syntax". Say what it lacks, as the build would."""
        if crash.text != "SyntaxError: invalid syntax" or crash.inside:
            return crash
        with suppress(KeyError, SyntaxError, RecursionError, MemoryError):
            source = self._source_of(crash.file, engine).decode(errors="replace")
            for node in ast.walk(ast.parse(source)):
                if getattr(node, "lineno", 0) == crash.line and (lack := unknown_syntax(node)):
                    return crash._replace(text=f"SyntaxError: a micro:bit has no {lack}")
        return crash

    def kit_modules(self) -> set[str]:
        """The modules of ours that a game of the user's own may draw with."""
        return set()

    def _source_of(self, file: str, engine: str) -> bytes:
        return self.own_files(engine)[file]


@dataclass(frozen=True)
class GameSource(Runnable):
    settings: Settings
    source: gather.Program
    _maps: dict[str, "SourceMap"] = field(default_factory=dict, compare=False)

    @classmethod
    def read(cls, settings: Settings) -> "GameSource":
        return cls(settings, gather.program(settings))

    def own_files(self, engine: str) -> Mapping[str, bytes]:
        source = self.source
        scripts = {
            f"{name}.py": text for name, text in source.modules.items() if source.is_own(name)
        }
        return source.own_data | {name: text.encode() for name, text in scripts.items()}

    def translate(self, line: str, engine: str) -> str:
        if engine in self._maps:
            return self._maps[engine].translate(line, engine)
        return line.replace(f'File "{self.source.entry}.py"', f'File "{self._entry_name}"')

    def crash_watch(self) -> CrashWatch:
        return CrashWatch(self.source.own_in_tracebacks())

    def kit_modules(self) -> set[str]:
        if self.settings.game in ("blackjack", "radio"):
            return set()
        return {name for name in module_paths("kit", "device") if not self.source.is_own(name)}

    @property
    def _entry_name(self) -> str:
        """The main file's name on disk. The build renames one that clashes with the kit's."""
        return Path(self.source.paths[self.source.entry]).name

    def _source_of(self, file: str, engine: str) -> bytes:
        name = f"{self.source.entry}.py" if file == self._entry_name else file
        return self.own_files(engine)[name]

    def start(self, engine: str, hardware: Hardware, saved: Mapping[str, bytes]) -> Board:
        if engine == "shim":
            entry = f"{self.source.entry}.py"
            return ShimBoard(saved, hardware, rom=self.source.files(), entry=entry)
        from bitjack.build import build

        made = build(self.settings, boards=(engine,), extra_files=dict(saved))
        self._maps[engine] = made.source_map
        return emulate(made.hex, engine, hardware)


@dataclass(frozen=True)
class Files(Runnable):
    files: dict[str, bytes]
    main_name: str = "main.py"  # on the computer

    def own_files(self, engine: str) -> Mapping[str, bytes]:
        return self.files

    def translate(self, line: str, engine: str) -> str:
        return _MAIN.sub(lambda _: f'File "{self.main_name}", line', line)

    def explain(self, crash: Crash, engine: str) -> Crash:
        missing = _NO_MODULE.match(crash.text)
        if missing and missing[1] in module_paths("core", "device", "kit"):
            cure = "for a game that uses the kit, use bitjack play --game FILE"
            return crash._replace(text=f"{crash.text}: {cure}")
        return super().explain(crash, engine)

    def _source_of(self, file: str, engine: str) -> bytes:
        return self.files["main.py" if file == self.main_name else file]

    def start(self, engine: str, hardware: Hardware, saved: Mapping[str, bytes]) -> Board:
        files = {**self.files, **saved}
        if engine == "shim":
            return ShimBoard(files, hardware)
        from bitjack.build.hexfile import add_program

        # A hex cannot hold an empty file, such as one that the program opened and never wrote.
        files = {name: data for name, data in files.items() if data or name not in saved}
        return emulate(add_program(files, boards=(engine,)), engine, hardware)


def emulate(hex_text: str, engine: str, hardware: Hardware) -> Board:
    from host_sim.emulator import EmulatedBoard  # its extra may not be installed

    return EmulatedBoard(hex_text, engine, hardware)
