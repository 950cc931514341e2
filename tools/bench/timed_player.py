"""A player at an emulated board, who keeps a record of every press."""

import math
import random
from itertools import groupby, pairwise
from typing import NamedTuple

from bench.frames import Frame, FrameTimer
from bitjack.log.events import parse_line
from host_sim.board import Hardware, SimError
from host_sim.driver import PRESS_MS, STEP_MS, Driver
from host_sim.emulator import EmulatedBoard

THINKING_MS = 200
STILL_MS = 150.0  # LEDs that change more often than this are in motion
LONGEST_ANIMATION_MS = 1200  # a blackjack's firework; any longer motion is a scroll
AUTOPLAY_PATIENCE_MS = 120_000
LONGEST_LIST = 12
# What the player might answer to each question; a key that appears twice is twice as likely.
HABITS = {
    "ask what=bet": "B B B A",
    "ask what=insurance": "A B",
    "ask what=move": "A A A B B AB",
    "ask what=more": "A B B",
}


class Turn(NamedTuple):
    """A press, and all that followed it up to the next question."""

    released_ms: float
    lines: list[str]
    frames: list[Frame]
    i2c_bytes: int
    free_heap: int
    answered_ms: float  # as a button comes up, or as the logo is touched
    lit_ms: float  # when the LEDs first changed after that, or infinity

    @property
    def moved(self) -> bool:
        return any(line.startswith("act ") for line in self.lines)

    @property
    def plain_hit(self) -> bool:
        """Whether it drew one card, and left the same hand to play on."""
        words = [line.split()[0] for line in self.lines]
        return words == ["act", "card", "ask"] and self.lines[0].endswith("move=hit")


class TimedPlayer:
    def __init__(
        self, hex_text: str, model: str, seed: int, oled: bool = True, heap_taken: int = 0
    ) -> None:
        hardware = Hardware.create(oled, seed=seed)
        self.board = EmulatedBoard(hex_text, model, hardware, heap_taken=heap_taken)
        self.driver = Driver(self.board, self._run)
        self.question = ""
        self._frames = FrameTimer(self.board).frames if oled else []
        self._chance = random.Random(seed)
        self._lit_ms = 0.0

    def _run(self, ms: float) -> None:
        """Note when the LEDs change, if we are watching for that."""
        leds = self.board.hardware.leds
        before = str(leds)
        while ms > 0 and self._lit_ms == math.inf:
            self.board.run(min(ms, STEP_MS))
            ms -= STEP_MS
            if str(leds) != before:
                self._lit_ms = self.board.now_ms
        if ms > 0:
            self.board.run(ms)

    def wait_for_question(self) -> float:
        """Return how many milliseconds it took to come."""
        start = self.board.now_ms
        self.question = self.driver.wait_for(("ask", "Traceback"))
        if self.question.startswith("Traceback"):
            self.driver.run(100)
            raise SimError(f"the game crashed: {' | '.join(self.driver.lines[-8:])}")
        return self.board.now_ms - start

    def answer(self, key: str) -> Turn:
        driver, bus = self.driver, self.board.hardware.i2c
        # A little longer each time, so that presses do not keep step with the board's timers.
        driver.run(THINKING_MS + 20 * self._chance.random())
        self._lit_ms = math.inf if key == "L" else 0
        driver.press(key, PRESS_MS, rest_ms=0)
        if key != "L":
            self._lit_ms = math.inf
        released, first_line, sent = self.board.now_ms, len(driver.lines), bus.bytes_written
        self._frames.clear()
        self.wait_for_question()
        lines, frames = driver.lines[first_line:], self._frames.copy()
        traffic, free = bus.bytes_written - sent, self.board.free_heap()
        answered = released - PRESS_MS * (key == "L")
        return Turn(released, lines, frames, traffic, free, answered, self._lit_ms)

    def play(self, rounds: int) -> list[Turn]:
        """Play whole rounds at random, waiting for every animation."""
        turns: list[Turn] = []
        while rounds:
            turns.append(self.answer(self._chance.choice(HABITS[self.question].split())))
            rounds -= any(line.startswith("result ") for line in turns[-1].lines)
        return turns

    def time_scrolling(self, key: str) -> tuple[float, float]:
        """Press, and return the time to the next question and how much of it the LEDs scrolled."""
        self.driver.run(THINKING_MS)
        self.driver.press(key, rest_ms=0)
        leds = self.board.hardware.leds
        changes = [start := self.board.now_ms]
        while not (question := self.driver.poll(("ask", "Traceback"))):
            before = leds.rows()
            self.board.run(STEP_MS)
            if leds.rows() != before:
                changes.append(self.board.now_ms)
        self.question = question
        gaps = [after - before for before, after in pairwise(changes)]
        motions = [sum(run) for moving, run in groupby(gaps, STILL_MS.__gt__) if moving]
        return self.board.now_ms - start, sum(ms for ms in motions if ms > LONGEST_ANIMATION_MS)

    def autoplay(self) -> tuple[int, float]:
        """From a bet, let the board play by the chart. Returns the rounds and their time."""
        self.answer("AB")
        self.scroll_to("item=autoplay")
        self.answer("B")
        self.scroll_to("item=start")
        self.driver.press("B", rest_ms=0)
        start = self.board.now_ms
        done = parse_line(self.driver.wait_for("autodone", AUTOPLAY_PATIENCE_MS))
        return int(done.values["rounds"]) if done else 0, self.board.now_ms - start

    def hurry_through_round(self) -> float:
        """Deal and stand, tapping to skip each animation. Returns how long the round took."""
        start = self.board.now_ms
        while True:
            self.driver.run(THINKING_MS)
            self.driver.press("B")
            if question := self.driver.poll("ask"):
                self.question = question
            else:
                self.driver.press("B", rest_ms=0)
                self.wait_for_question()
            if self.question == "ask what=bet":
                return self.board.now_ms - start

    def scroll_to(self, offer: str) -> None:
        """Press A until the log offers this, such as "item=stats"."""
        for _ in range(LONGEST_LIST):
            if offer in self.driver.lines[-2].split():
                return
            self.answer("A")
        raise SimError(f"the list never offered {offer}")
