"""What can be put on a board: the game, or somebody's Python files. hexes.py adds a third kind.

Each is a value, read from disk once. Reading it again shows whether the source has changed.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass

from bitjack.game import sources
from bitjack.settings import Settings
from host_sim.board import Board, Hardware


class Program(ABC):
    def best_engine(self) -> str:
        """The engine to use if none is chosen."""
        return "shim"

    @abstractmethod
    def start(self, engine: str, hardware: Hardware, saved: Mapping[str, bytes]) -> Board:
        """Make a board that holds this program, and the files saved by an earlier run."""


@dataclass(frozen=True)
class Game(Program):
    settings: Settings
    source: sources.Program

    @classmethod
    def read(cls, settings: Settings) -> "Game":
        return cls(settings, sources.program(settings))

    def start(self, engine: str, hardware: Hardware, saved: Mapping[str, bytes]) -> Board:
        if engine == "shim":
            from host_sim.shim import ShimBoard

            entry = f"{self.source.entry}.py"
            return ShimBoard(saved, hardware, rom=self.source.files(), entry=entry)
        from bitjack.build import build

        made = build(self.settings, boards=(engine,), extra_files=dict(saved))
        return emulate(made.hex, engine, hardware)


@dataclass(frozen=True)
class Files(Program):
    files: dict[str, bytes]

    def start(self, engine: str, hardware: Hardware, saved: Mapping[str, bytes]) -> Board:
        files = {**saved, **self.files}
        if engine == "shim":
            from host_sim.shim import ShimBoard

            return ShimBoard(files, hardware)
        from bitjack.build.hexfile import add_program

        return emulate(add_program(files, boards=(engine,)), engine, hardware)


def emulate(hex_text: str, engine: str, hardware: Hardware) -> Board:
    from host_sim.emulator import EmulatedBoard

    return EmulatedBoard(hex_text, engine, hardware)
