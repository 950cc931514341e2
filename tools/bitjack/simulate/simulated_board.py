"""One board for the length of a run, with its saves, its buttons and what its log has said."""

from collections import deque
from collections.abc import Callable

from bitjack.errors import UserError, printable
from bitjack.log import parse_line
from bitjack.simulate.caption import Caption
from bitjack.simulate.programs import Program
from bitjack.simulate.saves import Saves
from bitjack.tracebacks import PROMPT, CrashWatch
from host_sim.board import Board, Hardware, SimError
from host_sim.driver import LineReader
from host_sim.press_queue import PressQueue

STUCK_MS = 3000  # longer than any program takes to compile
UNREAD_LINES = 1000
RESET_MARK = "(reset)"


class SimulatedBoard(Board):
    """A board whose reset button also reloads the source, and which stops at a fault."""

    def __init__(
        self, read: Callable[[], Program], engine: str, hardware: Hardware, saves: Saves | None
    ) -> None:
        self.hardware = hardware
        self.presses = PressQueue(hardware.buttons)
        self.fault = ""  # why the engine has stopped
        self.asks = 0
        self.port_name = ""
        self._read, self._engine, self._saves = read, engine, saves
        self._now_ms = self._changed_ms = 0.0
        self._outputs: object = None
        self._reader = LineReader(hardware.serial)
        self._unread: deque[str] = deque(maxlen=UNREAD_LINES)
        self._caption, self._crashes = Caption(), CrashWatch()
        self._start(read(), dict(saves.files) if saves else {})

    @property
    def now_ms(self) -> float:
        return self._now_ms

    def run(self, ms: float) -> None:
        self.presses.update(self._now_ms)
        self._now_ms += ms
        if self.fault:
            return
        try:
            self._board.run(ms)
        except SimError as error:
            self.fault = str(error)
        for line in self._reader.read():
            self._read_line(line)
        self._notice_changes()

    def reset(self) -> None:
        self.presses.clear()
        self._caption, self._crashes = Caption(), CrashWatch()
        self.fault = ""
        self._unread += filter(None, [self._reader.break_off(), RESET_MARK])
        try:
            program = self._read()
            if program == self._program:
                self._board.reset()
            else:
                old = self._board
                self._start(program, self.read_files())
                old.close()
        except Exception as error:
            # A source in the middle of an edit can fail in any way, and the next reset may mend it.
            self.fault = str(error) if isinstance(error, UserError | SimError) else repr(error)

    def read_files(self) -> dict[str, bytes]:
        """The files that the program has made, and not those that came with it."""
        files = self._board.read_files()
        return {name: data for name, data in files.items() if name not in self._shipped}

    def save(self) -> None:
        if self._saves:
            self._saves.update(self.read_files())

    def close(self) -> None:
        try:
            self.save()
        finally:
            self._board.close()

    def _start(self, program: Program, saved: dict[str, bytes]) -> None:
        self._board = program.start(self._engine, self.hardware, saved)
        self._program = program
        flashed = self._board.read_files()
        self._shipped = {name for name, data in flashed.items() if saved.get(name) != data}

    def _read_line(self, line: str) -> None:
        self._unread.append(line)
        self._crashes.read(line)
        if line.partition(" ")[0] == "ask":
            self.asks += 1
            self._crashes.recovered = True
        if event := parse_line(line):
            self._caption.read(event)

    def _notice_changes(self) -> None:
        hardware = self.hardware
        outputs = (len(hardware.serial.output), hardware.oled.revision, bytes(hardware.leds.pixels))
        if outputs != self._outputs:
            self._outputs, self._changed_ms = outputs, self._now_ms

    # What the person at the board does and sees. All text is made safe for a terminal here.

    def tap(self, buttons: str) -> None:
        self.presses.tap(buttons)

    def take_lines(self) -> list[str]:
        lines = [_safe(line) for line in self._unread]
        self._unread.clear()
        return lines

    @property
    def unfinished_line(self) -> str:
        return _safe(self._reader.unfinished)

    @property
    def ended(self) -> bool:
        return self._reader.unfinished.endswith(PROMPT)

    @property
    def crash(self) -> str:
        return self._crashes.crash

    @property
    def stuck_ms(self) -> float:
        """How long the program has neither slept nor shown anything new."""
        return min(self._board.busy_ms, self._now_ms - self._changed_ms)

    def caption(self) -> list[list[str]]:
        if self.notice():
            return []  # the buttons would not do what it says
        return [[printable(phrase) for phrase in line] for line in self._caption.lines()]

    def notice(self) -> str:
        if self.fault:
            return printable(f"Stopped: {self.fault}. Press r to try again.")
        if self.crash and not self._crashes.recovered:
            return printable(f"Crashed: {self.crash}. Press r to reload.")
        if self.ended:
            return "The program has ended. Press r to run it again."
        if self.stuck_ms >= STUCK_MS:
            return "The program never sleeps. If it is stuck in a loop, press r to reload."
        return ""


def _safe(text: str) -> str:
    return "\t".join(map(printable, text.split("\t")))
