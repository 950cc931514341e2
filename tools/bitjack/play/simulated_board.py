"""One board for the length of a run, with its saves, its buttons and what its log has said."""

from collections import deque
from collections.abc import Callable

from bitjack.errors import UserError, printable
from bitjack.log.caption import Caption
from bitjack.log.events import parse_line
from bitjack.log.tracebacks import PROMPT
from bitjack.play.kept_files import KeptFiles
from bitjack.play.programs import Program
from bitjack.play.stored_files import Saves
from host_sim.board import Board, Hardware, SimError
from host_sim.driver import LineReader
from host_sim.press_queue import PressQueue

STUCK_MS = 3000  # longer than any program takes to compile
UNREAD_LINES = 1000
RESET_MARK = "(reset)"
PROMPT_MS = 50  # a line left unfinished for this long is a question
# A runtime watches these parts whether or not they are wanted, so a program's words must tell.
PARTS_BY_WORD = {"is_pressed": "buttons", "pin_logo": "logo", "input": "serial", "uart": "serial"}
PARTS_BY_WORD |= {"accelerometer": "tilt"} | dict.fromkeys(
    ("current_gesture", "get_gestures", "is_gesture", "was_gesture"), "gestures"
)
POLLING_WORDS = """is_pressed was_pressed get_presses is_touched read_digital read_analog uart
    read_light_level temperature accelerometer compass microphone receive receive_bytes
    running_time ticks_ms ticks_us"""


class SimulatedBoard(Board):
    """A board whose reset button also reloads the source, and which stops at a fault."""

    def __init__(
        self, read: Callable[[], Program], engine: str, hardware: Hardware, saves: Saves | None
    ) -> None:
        self.hardware = hardware
        self.presses = PressQueue(hardware.buttons, hardware.inputs)
        self.fault = ""  # why the engine has stopped
        self.asks = 0
        self.screen_lit = True
        self.remarks: list[str] = []  # about the run, for whoever is watching it
        self.port_name = ""
        self._read, self._engine, self._saves = read, engine, saves
        self._now_ms = self._changed_ms = self._printed_ms = 0.0
        self._printed = 0
        self._sounding = ""
        self._sounded: deque[str] = deque(maxlen=UNREAD_LINES)
        self._outputs: object = None
        self._reader = LineReader(hardware.serial)
        self._unread: deque[str] = deque(maxlen=UNREAD_LINES)
        self._caption = Caption()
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
        self._caption, self._crashes = Caption(), self._program.crash_watch()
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
        return self._kept.among(self._board.read_files())

    def save(self) -> None:
        if self._saves:
            self._saves.update(self.read_files())

    def close(self) -> None:
        try:
            self.save()
        finally:
            self._board.close()

    def _start(self, program: Program, saved: dict[str, bytes]) -> None:
        kept = KeptFiles(program.own_files(self._engine), saved)
        self._board = program.start(self._engine, self.hardware, kept.to_restore)
        kept.note_flashed(self._board.read_files())
        self._program, self._kept, self._crashes = program, kept, program.crash_watch()
        words = program.words(self._engine)
        self.hardware.inputs.use(*(part for word, part in PARTS_BY_WORD.items() if word in words))
        self.reads_lines = "input" in words
        self._may_poll = self._engine != "shim" and not words.isdisjoint(POLLING_WORDS.split())

    def _read_line(self, line: str) -> None:
        if self._crashes.in_traceback:
            line = self._program.translate(line, self._engine)
        self._unread.append(line)
        earlier = self._crashes.crash
        self._crashes.read(line)
        if self._crashes.crash != earlier:
            self._crashes.crash = self._program.explain(self._crashes.crash, self._engine)
        if line.partition(" ")[0] == "ask":
            self.asks += 1
            self._crashes.recovered = True
        if event := parse_line(line):
            self._caption.read(event)
            if event.word in ("boot", "screen"):
                self.screen_lit = event.values.get("lit") != "0"

    def _notice_changes(self) -> None:
        hardware = self.hardware
        outputs = (len(hardware.serial.output), hardware.oled.revision, bytes(hardware.leds.pixels))
        if hardware.speaker.caption != self._sounding:
            self._sounding = hardware.speaker.caption
            self._sounded += filter(None, [self._sounding])
        if outputs[0] != self._printed:
            self._printed, self._printed_ms = outputs[0], self._now_ms
        if outputs != self._outputs:
            self._outputs, self._changed_ms = outputs, self._now_ms

    # What the person at the board does and sees. All text is made safe for a terminal here.

    def tap(self, buttons: str) -> None:
        self.presses.tap(buttons)

    def would_notice(self, part: str) -> bool:
        """Only the shim knows for certain that a program has not used a part."""
        return self._engine != "shim" or part in self.hardware.inputs.used

    def take_lines(self) -> list[str]:
        lines = [_safe(line) for line in self._unread]
        self._unread.clear()
        return lines

    def take_captions(self) -> list[str]:
        """What the speaker has begun to say or play since the last call."""
        captions = [printable(caption) for caption in self._sounded]
        self._sounded.clear()
        return captions

    @property
    def unfinished_line(self) -> str:
        return _safe(self._reader.unfinished)

    @property
    def ended(self) -> bool:
        return self._reader.unfinished.endswith(PROMPT)

    @property
    def prompting(self) -> bool:
        """Whether the program seems to be waiting in `input`, with a question on show."""
        if not self.reads_lines or self._now_ms - self._printed_ms < PROMPT_MS:
            return False
        return bool(self._reader.unfinished) and not self.ended

    @property
    def crash(self) -> str:
        return self._crashes.crash

    @property
    def stuck_ms(self) -> float:
        """How long the program has not slept, looked at an input, or shown anything new."""
        if self._may_poll:
            return 0
        return min(self._board.busy_ms, self._now_ms - self._changed_ms)

    def caption(self) -> list[list[str]]:
        if self._trouble():
            return []  # the buttons would not do what it says
        return [[printable(phrase) for phrase in line] for line in self._caption.lines()]

    def notice(self) -> str:
        remarks = (f"{remark[0].upper()}{remark[1:]}." for remark in self.remarks)
        return self._trouble() or printable(" ".join(remarks))

    def _trouble(self) -> str:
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
