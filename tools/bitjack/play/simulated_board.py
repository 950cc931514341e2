"""One board for the length of a run: its program, its saves and its buttons."""

from collections.abc import Callable

from bitjack.errors import UserError, printable
from bitjack.log.caption import caption
from bitjack.play.activity import PARTS_BY_WORD, POLLING_WORDS, STUCK_MS, Activity
from bitjack.play.kept_files import KeptFiles
from bitjack.play.kit_caption import KitCaption
from bitjack.play.programs import Runnable
from bitjack.play.stored_files import Saves
from bitjack.play.transcript import Transcript
from host_sim.board import Board, Hardware, SimError
from host_sim.press_queue import PressQueue
from host_sim.shim import ShimBoard
from host_sim.tracebacks import Crash

PROMPT_MS = 50  # a line left unfinished for this long is a question


class SimulatedBoard(Board):
    """A board whose reset button also reloads the source, and which stops at a fault."""

    def __init__(
        self, read: Callable[[], Runnable], engine: str, hardware: Hardware, saves: Saves | None
    ) -> None:
        self.hardware = hardware
        self.presses = PressQueue(hardware.buttons, hardware.inputs)
        self.fault = ""  # why the engine has stopped
        self.transcript = Transcript(hardware.serial, engine)
        self.remarks: list[str] = []  # about the run, for whoever is watching it
        self.port_name = ""
        self.label = ""  # marks its lines among those of other boards
        self._read, self._engine, self._saves = read, engine, saves
        self._now_ms = 0.0
        self._activity = Activity(hardware)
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
        self.transcript.read()
        self._activity.watch(self._now_ms)

    def reset(self) -> None:
        self.presses.clear()
        self.fault = ""
        self.transcript.mark_reset()
        try:
            program = self._read()
            if program == self._program:
                self._board.reset()
                self._watch_kit()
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

    def _start(self, program: Runnable, saved: dict[str, bytes]) -> None:
        kept = KeptFiles(program.own_files(self._engine), saved)
        self._board = program.start(self._engine, self.hardware, kept.to_restore)
        kept.note_flashed(self._board.read_files())
        self._program, self._kept = program, kept
        self.transcript.begin(program)
        self._watch_kit()
        words = program.words(self._engine)
        self.hardware.inputs.use(*(part for word, part in PARTS_BY_WORD.items() if word in words))
        self.reads_lines = "input" in words
        self._may_poll = self._engine != "shim" and not words.isdisjoint(POLLING_WORDS.split())

    def _watch_kit(self) -> None:
        self.hardware.leds.caption = ""
        self._kit_caption = None
        if isinstance(self._board, ShimBoard) and (modules := self._program.kit_modules()):
            self._kit_caption = KitCaption(self.hardware.leds, modules)
            self._board.on_import = self._kit_caption.watch

    # What the person at the board does and sees. All text is made safe for a terminal here.

    def tap(self, buttons: str) -> None:
        self.presses.tap(buttons)

    def would_notice(self, part: str) -> bool:
        """Whether the program may be reading this input. The emulator cannot tell, and says yes."""
        return self._engine != "shim" or part in self.hardware.inputs.used

    def take_captions(self) -> list[str]:
        return [printable(caption) for caption in self.hardware.speaker.take_captions()]

    @property
    def prompting(self) -> bool:
        """Whether the program seems to be waiting in `input`, with a question on show."""
        if not self.reads_lines or self._now_ms - self._activity.printed_ms < PROMPT_MS:
            return False
        return bool(self.transcript.unfinished_line) and not self.transcript.ended

    @property
    def crash(self) -> Crash | None:
        return self.transcript.crashes.crash

    @property
    def stuck_ms(self) -> float:
        """How long the program has not slept, looked at an input, or shown anything new."""
        if self._may_poll:
            return 0
        return min(self._board.busy_ms, self._now_ms - self._activity.changed_ms)

    def caption(self) -> list[list[str]]:
        if self._trouble():
            return []  # the buttons would not do what it says
        game = self.transcript.game
        lines = self._kit_caption.lines(game.question) if self._kit_caption else caption(game)
        return [[printable(phrase) for phrase in line] for line in lines]

    def notice(self) -> str:
        remarks = (f"{remark[0].upper()}{remark[1:]}." for remark in self.remarks)
        return self._trouble() or printable(" ".join(remarks))

    def _trouble(self) -> str:
        if self.fault:
            return printable(f"Stopped: {self.fault}. Press r to try again.")
        if self.crash and not self.transcript.crashes.recovered:
            return printable(f"Crashed: {self.crash}. Press r to reload.")
        if self.transcript.ended:
            return "The program has ended. Press r to run it again."
        if self.stuck_ms >= STUCK_MS:
            return "The program never sleeps. If it is stuck in a loop, press r to reload."
        return ""
