"""Hours of random presses on one board, with an eye on its heap, its flash and its log."""

import io
import random
from collections import Counter
from collections.abc import Iterator

from bench.command import DRIFT_BYTES, SMALLEST_FREE_HEAP
from bench.figures import Figure
from bitjack.log.events import Disagreement
from bitjack.log.reader import read_events
from bitjack.log.replay.checker import Checker
from bitjack.log.replay.referee import Round
from bitjack.source.rules import Rules
from host_sim.board import Hardware, SimError
from host_sim.driver import Driver, LineReader
from host_sim.emulator import EmulatedBoard
from host_sim.emulator.filesystem import file_area
from host_sim.emulator.models import MODELS

KEYS = {"A": 28, "B": 48, "AB": 4, "L": 1}  # and how often each is pressed
IN_PARTS = {"in the menu": "menu", "before a ride": "ride", "about a perk, on a ride": "perk"}
HOLD_MS = (70, 130)
REST_MS = (60, 200)
STEP_MS = 30
LONGEST_ROUND_MS = 1_800_000  # time enough to wander through the menu or a ride, and back


class Soak:
    """Presses come at any moment, whether the game has asked for them or not."""

    def __init__(
        self, hex_text: str, model: str, seed: int, keys: dict[str, int] = KEYS, heap_taken: int = 0
    ) -> None:
        hardware = Hardware.create(seed=seed)
        self.board = EmulatedBoard(hex_text, model, hardware, heap_taken=heap_taken)
        self.rounds = 0
        self.boots = 0
        self._readings: list[tuple[int, int]] = []  # the round, and the free heap at a prompt
        self._asked = Counter[str]()
        self.keys = {key: often for key, often in keys.items() if key != "L" or model == "v2"}
        self._chance = random.Random(seed)
        self._log = LineReader(self.board.hardware.serial)
        self._driver = Driver(self.board, self._run)
        self._driver.wait_for("ask")

    def play_round(self) -> None:
        finished, deadline = self.rounds + 1, self.board.now_ms + LONGEST_ROUND_MS
        while self.rounds < finished:
            if self.board.now_ms > deadline:
                raise SimError(f"round {finished} never ended: {self._driver.lines[-5:]}")
            (key,) = self._chance.choices(list(self.keys), list(self.keys.values()))
            self._driver.press(key, self._chance.uniform(*HOLD_MS), self._chance.uniform(*REST_MS))

    def figures(self) -> Iterator[Figure]:
        yield Figure("rounds", self.rounds)
        yield Figure("board time", self.board.now_ms / 60_000, "minutes")
        yield Figure("restarts", self.boots - 1, at_most=0)
        if self.board.model == "v2":
            for name, question in IN_PARTS.items():
                yield Figure(f"questions {name}", self._asked[f"ask what={question}"])
        yield from self._replay()
        lowest = min(free for _, free in self._readings)
        name = f"lowest free heap at {len(self._readings):,} prompts"
        yield Figure(name, lowest, "bytes", at_least=SMALLEST_FREE_HEAP[self.board.model])
        # The first quarter is left out, because some things are made only when first needed.
        drift = self._most_free(quarter=1) - self._most_free(quarter=3)
        yield Figure("heap lost from the second quarter to the last", drift, "bytes", DRIFT_BYTES)
        yield from self._wear()

    def _run(self, ms: float) -> None:
        while ms > 0:
            self.board.run(min(ms, STEP_MS))
            ms -= STEP_MS
            for line in self._log.read():
                self._note(line)

    def _note(self, line: str) -> None:
        if line.startswith("ask "):
            self._asked[line] += 1
            self._readings.append((self.rounds, self.board.free_heap()))
        self.rounds += line.startswith("result ")
        self.boots += line.startswith("boot ")
        if "Error: " in line:
            print(f"  after round {self.rounds}: {line}")

    def _most_free(self, quarter: int) -> int:
        """A leak lowers even the best reading, while a long hand or a menu lowers only some."""
        return max(free for round_, free in self._readings if 4 * round_ // self.rounds == quarter)

    def _replay(self) -> Iterator[Figure]:
        log = io.BytesIO(self.board.hardware.serial.output)
        findings = list(Checker(Rules()).follow(read_events(log)))
        problems = (found.problem if isinstance(found, Round) else found for found in findings)
        wrong = sum(isinstance(problem, Disagreement) for problem in problems)
        replayed = sum(isinstance(found, Round) for found in findings)
        yield Figure("rounds that replay found in the log", replayed, at_least=self.rounds)
        yield Figure("disagreements between the log and the rules", wrong, at_most=0)

    def _wear(self) -> Iterator[Figure]:
        area = file_area(self.board.flash_image(), MODELS[self.board.model])
        erased = [page for page in self.board.flash_log.erased_pages if page in area]
        yield Figure("erases of the most worn page of flash", max(map(erased.count, {0, *erased})))
        # The game's own files are in the first page, which nothing but a sweep erases.
        yield Figure("erases of the game's own files", erased.count(area.start), at_most=0)
