"""What a simulated board has printed, and what that says about its program."""

import re
from collections import deque

from bitjack.errors import printable
from bitjack.log.events import parse_line
from bitjack.log.state import GameState
from bitjack.play.programs import Runnable
from host_sim.devices import SerialLink
from host_sim.driver import LineReader

UNREAD_LINES = 1000
RESET_MARK = "(reset)"
REPL_PROMPT = ">>> "
_REPL_BANNER = re.compile(r"MicroPython .*; micro:bit")


class Transcript:
    """Call `begin` at each start of a program, and `read` after each step."""

    def __init__(self, serial: SerialLink, engine: str) -> None:
        self.asks = 0
        self._engine = engine
        self._reader = LineReader(serial)
        self._unread: deque[str] = deque(maxlen=UNREAD_LINES)

    def begin(self, program: Runnable) -> None:
        self._program = program
        self.game, self.crashes = GameState(), program.crash_watch()
        self._seen_banner = False  # a program may use the REPL's prompt as its own

    def mark_reset(self) -> None:
        self._unread += filter(None, [self._reader.break_off(), RESET_MARK])
        self.begin(self._program)

    def read(self) -> None:
        for line in self._reader.read():
            if self.crashes.in_traceback:
                line = self._program.translate(line, self._engine)
            self._unread.append(line)
            if crash := self.crashes.read(line):
                self.crashes.crash = self._program.explain(crash, self._engine)
            if line.partition(" ")[0] == "ask":  # a user's program may print the word alone
                self.asks += 1
                self.crashes.recovered = True
            if _REPL_BANNER.search(line):
                self._seen_banner = True
            if event := parse_line(line):
                self.game.read(event)

    def take_lines(self) -> list[str]:
        lines = [_safe(line) for line in self._unread]
        self._unread.clear()
        return lines

    @property
    def unfinished_line(self) -> str:
        return _safe(self._reader.unfinished)

    @property
    def ended(self) -> bool:
        """Whether the program is over, and the board is at its Python prompt."""
        return self._seen_banner and self._reader.unfinished.endswith(REPL_PROMPT)


def _safe(text: str) -> str:
    """Tabs stay, and other control characters are spelled out."""
    return "\t".join(map(printable, text.split("\t")))
