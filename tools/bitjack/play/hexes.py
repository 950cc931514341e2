"""Somebody's finished hex as a program. This module needs the emulator."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from bitjack.build.hexfile import to_text, with_files
from bitjack.build.pack.launcher import FULL, LEAN
from bitjack.build.sourcemap import SourceMap, map_path
from bitjack.errors import UserError
from bitjack.play.programs import Runnable
from host_sim.board import Board, Hardware, SimError
from host_sim.emulator import EmulatedBoard
from host_sim.emulator.filesystem import read_files
from host_sim.emulator.hexfile import load_hex
from host_sim.emulator.models import MODELS
from host_sim.intel_hex import decode
from host_sim.shim import ShimBoard


@dataclass(frozen=True)
class Hex(Runnable):
    text: str
    path: Path

    def best_engine(self) -> str:
        """V2, unless the hex is for a V1 alone."""
        for engine in ("v2", "v1"):
            try:
                load_hex(self.text, MODELS[engine])
            except SimError:
                continue
            return engine
        return "v2"  # which will say what is wrong with it

    def own_files(self, engine: str) -> Mapping[str, bytes]:
        model = MODELS[self.best_engine() if engine == "shim" else engine]
        return read_files(load_hex(self.text, model), model)

    def words(self, engine: str) -> set[str]:
        """Offer the tilt controls if the source cannot be read: MakeCode's, or packed for a V2."""
        files = self.own_files(engine)
        packed = engine == "v2" and FULL in files and LEAN not in files  # blackjack has both
        may_tilt = packed or not files or any(b"accelerometer" in data for data in files.values())
        return super().words(engine) | ({"accelerometer"} if may_tilt else set())

    def translate(self, line: str, engine: str) -> str:
        """A hex that the build made has a source map beside it."""
        try:
            return SourceMap.load(map_path(self.path)).translate(line, engine)
        except (OSError, UserError):
            return line

    def start(self, engine: str, hardware: Hardware, saved: Mapping[str, bytes]) -> Board:
        if engine != "shim":
            text = self._with(saved, engine) if saved else self.text
            return EmulatedBoard(text, engine, hardware)
        files = self.own_files(engine)
        if "main.py" not in files:
            raise UserError(
                f"this hex holds no main.py for the shim to run: use --engine {self.best_engine()}"
            )
        return ShimBoard({**files, **saved}, hardware)

    def _with(self, saved: Mapping[str, bytes], engine: str) -> str:
        image = list(decode(self.text, MODELS[engine].board_ids))
        try:
            return to_text(with_files(image, engine, saved))
        except UserError as error:
            raise UserError(
                f"cannot put the saved files on this board ({error}): choose another --data-dir"
            ) from None
