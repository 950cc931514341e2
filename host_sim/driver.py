"""Work a simulated board as a person would: press its buttons and read what it prints.

driver = Driver(board)
driver.wait_for("ask")
driver.press("AB")
"""

from collections.abc import Callable, Iterable

from host_sim.board import Board, SimError
from host_sim.devices import SerialLink
from host_sim.lines import LineSplitter

__tracebackhide__ = True  # pytest then shows the line in the test, and none of this file

# A V1 needs 60 ms to notice a press and 48 ms to notice its end. A V2 needs less.
PRESS_MS = 100
RELEASE_MS = 80

STEP_MS = 10  # how late a waiting driver may notice a line
RADIO_STEP_MS = 5  # how far apart the clocks of several boards may drift
TIMEOUT_MS = 30_000


class NoAnswer(SimError):
    """The line that was awaited never came."""


class LineReader:
    """A board's serial output as lines. It keeps its own place, so a board can have several."""

    def __init__(self, serial: SerialLink) -> None:
        self._serial = serial
        self._place = 0
        self._splitter = LineSplitter()

    def read(self) -> list[str]:
        """Return the lines finished since the last call. An endless one comes in pieces."""
        fresh = self._serial.output[self._place :]
        self._place += len(fresh)
        return [line.text for line in self._splitter.feed(bytes(fresh))] if fresh else []

    def break_off(self) -> str:
        return self._splitter.break_off().text

    @property
    def unfinished(self) -> str:
        """What followed the last whole line that was read, such as a prompt."""
        return self._splitter.unfinished.text


class Driver:
    """One board's buttons and serial log. All times are board time.

    `run(ms)` lets time pass. Give your own to run other boards too, or to watch as it goes.
    """

    def __init__(self, board: Board, run: Callable[[float], None] | None = None) -> None:
        self.board = board
        self.run = run or board.run
        self._reader = LineReader(board.hardware.serial)
        self._lines: list[str] = []
        self._seen = 0

    @property
    def lines(self) -> list[str]:
        """Every whole line that the board has printed."""
        self._lines += self._reader.read()
        return self._lines

    def press(self, names: str, hold_ms: float = PRESS_MS, rest_ms: float = RELEASE_MS) -> None:
        """Press and release "A", "B", "AB", or "L" for the logo."""
        self._seen = len(self.lines)  # nothing printed so far can be the answer to this press
        self.board.hardware.buttons.hold(names)
        self.run(hold_ms)
        self.board.hardware.buttons.hold("")
        self.run(rest_ms)

    def poll(self, start: str | tuple[str, ...]) -> str | None:
        """Return the next line that begins with `start`, if it has come yet.

        Each line is looked at once, and those from before the last press not at all.
        """
        lines = self.lines
        while self._seen < len(lines):
            self._seen += 1
            if lines[self._seen - 1].startswith(start):
                return lines[self._seen - 1]
        return None

    def wait_for(self, start: str | tuple[str, ...], timeout_ms: float = TIMEOUT_MS) -> str:
        """Run until `poll` finds a line, and return it."""
        deadline = self.board.now_ms + timeout_ms
        while (line := self.poll(start)) is None:
            if self.board.now_ms >= deadline:
                raise NoAnswer(
                    f"no line starting {start!r} came in {timeout_ms / 1000:g} s of board time; "
                    f"the last lines were {self.lines[-5:]}"
                )
            self.run(STEP_MS)
        return line

    def answer(self, keys: str, prompt: str = "ask") -> str:
        """Answer the prompt on show, and those after it, with keys such as "B A AB".

        Returns the prompt that follows the last key.
        """
        line = ""
        for key in keys.split():
            self.press(key)
            line = self.wait_for(prompt)
        return line


class LockStep:
    """Runs several boards on one clock, so that they can talk by radio.

    `boards` may change between runs, and `watchers` are called after every step.
    """

    def __init__(self, boards: Iterable[Board], step_ms: float = RADIO_STEP_MS) -> None:
        self.boards = list(boards)
        self.step_ms = step_ms
        self.now_ms = 0.0
        self.watchers: list[Callable[[], None]] = []

    def driver(self, board: Board) -> Driver:
        """A driver for one board, which keeps the others running while it presses and waits."""
        return Driver(board, self.run)

    def run(self, ms: float) -> None:
        while ms > 0:
            step = min(ms, self.step_ms)
            for board in self.boards:
                board.run(step)
            self.now_ms += step
            ms -= step
            for watcher in self.watchers:
                watcher()
