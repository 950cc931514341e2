"""Everything on screen for one board."""

import math
import time
from collections.abc import Callable

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.geometry import Region, Size
from textual.widget import Widget
from textual.widgets import Input, Static

from host_sim.terminal.board_view import BoardView
from host_sim.terminal.controls import ControlsView, NeoPixelView
from host_sim.terminal.layout import plan_board
from host_sim.terminal.widgets import MicrobitView, OledView, SerialLog, Tabs, caption_text

SOUND_SIGN_S = 0.4  # most notes are too short to see
READING_S = 2  # how long a caption outlasts its sound
NEXT_PROMPT_S = 1  # how long the typing line stays open for another question
LONGEST_TYPED = 500


def place(widget: Widget, region: Region | None) -> None:
    """Put a widget at `region` within its parent, or hide it."""
    widget.display = region is not None
    if region is not None:
        widget.styles.position = "absolute"
        widget.styles.offset = region.x, region.y
        widget.styles.width, widget.styles.height = region.size


class BoardPanel(Widget):
    def __init__(
        self, board: BoardView, title: str, index: int, choose: Callable[[int], None]
    ) -> None:
        super().__init__()
        self.board = board
        self.tabs = Tabs(choose)
        self._title = title
        self._index = index
        self._choose = choose
        self._microbit = MicrobitView(board.tap)
        self._oled = OledView()
        self._caption = Static(classes="caption")
        self._notice = Static(classes="notice")
        self._log = SerialLog()
        self.controls = ControlsView(board.hardware.inputs)
        self._neopixels = NeoPixelView()
        self._line = Input(
            placeholder="Type, and press Enter. Esc goes back to the buttons.",
            max_length=LONGEST_TYPED,
            compact=True,
        )
        self._line.display = False
        self._notes = Vertical(
            self._neopixels, self.controls, self._caption, self._notice, self._log, self._line
        )
        self._said, self._said_until = "", 0.0
        self._prompt_seen = 0  # how much the board had printed at its last question
        self._typing_until = 0.0
        self._words: object = None
        self._notes_heard = 0
        self._sound_until = 0.0

    def compose(self) -> ComposeResult:
        yield from (self.tabs, self._microbit, self._oled, self._notes)

    def on_mouse_down(self) -> None:
        self._choose(self._index)

    @property
    def wants_oled(self) -> bool:
        """An OLED that the program has never used gives its room to controls and NeoPixels."""
        hardware = self.board.hardware
        crowded = hardware.inputs.used or hardware.neopixels.strips
        return hardware.oled_plugged and (hardware.oled.ever_written or not crowded)

    @property
    def typing(self) -> bool:
        return self._line.display

    def start_typing(self) -> None:
        self._line.display, self._typing_until = True, math.inf
        self._line.focus()

    def stop_typing(self) -> None:
        self._line.display = False
        self._line.blur()

    def on_input_submitted(self, event: Input.Submitted) -> None:
        self.board.hardware.inputs.set("type", event.value)
        self._line.clear()
        self._typing_until = time.monotonic() + NEXT_PROMPT_S

    def arrange_in(self, size: Size, titled: bool, braille: bool) -> None:
        down = (0, int(titled))
        room = Size(size.width, size.height - titled)
        plan = plan_board(room, self.wants_oled, braille)
        self._microbit.shape = plan.shape
        place(self.tabs, Region(0, 0, size.width, 1) if titled else None)
        place(self._microbit, plan.microbit.translate(down))
        place(self._oled, plan.oled.translate(down) if plan.oled else None)
        place(self._notes, plan.notes.translate(down))

    def catch_up(self, chosen: int) -> None:
        self.tabs.show(chosen)
        board, hardware = self.board, self.board.hardware
        held = "A" * hardware.buttons.a + "B" * hardware.buttons.b
        self._microbit.show(bytes(hardware.leds.pixels), held, self._sounding())
        if self._oled.display:
            self._oled.show(hardware.oled.picture())
        self._log.show(
            self._heading(), board.transcript.take_lines(), board.transcript.unfinished_line
        )
        width, height = self._notes.size
        self._neopixels.show(hardware.neopixels.strips, width)
        self.controls.show(width, most_lines=max(1, (height - 1) // 2))
        self._follow_prompt(is_chosen=chosen == self._index)
        caption, notice = board.caption() + self._speech(), board.notice()
        if (caption, notice, width) != self._words:
            self._words = (caption, notice, width)
            self._caption.update(caption_text(caption, width))
            self._caption.display = bool(caption)
            self._notice.update(Text(notice))
            self._notice.display = bool(notice)

    def _follow_prompt(self, is_chosen: bool) -> None:
        """Open the typing line at a question. Otherwise typing A or B would press a button."""
        printed = len(self.board.hardware.serial.output)
        if is_chosen and printed != self._prompt_seen and self.board.prompting:
            self._prompt_seen = printed
            self.start_typing()
        done = time.monotonic() > self._typing_until and not self._line.value
        if self.typing and (done or not is_chosen):
            self.stop_typing()

    def _speech(self) -> list[list[str]]:
        begun = self.board.take_captions()
        if begun or self.board.hardware.speaker.caption:
            self._said = begun[-1] if begun else self._said
            self._said_until = time.monotonic() + READING_S
        return [[self._said]] if time.monotonic() < self._said_until else []

    def _sounding(self) -> bool:
        speaker = self.board.hardware.speaker
        if speaker.hz or speaker.notes_started != self._notes_heard:
            self._notes_heard = speaker.notes_started
            self._sound_until = time.monotonic() + SOUND_SIGN_S
        return time.monotonic() < self._sound_until

    def _heading(self) -> str:
        """The parts that matter least are left out of a narrow window."""
        parts = [f"serial {self.board.port_name}".strip()]
        if not self.board.hardware.oled_plugged:
            parts.append("OLED unplugged")
        elif self.wants_oled and not self._oled.display:
            parts.append("enlarge the window for the OLED")
        parts.append(self._title)
        while len(parts) > 1 and len(" ─ ".join(["", *parts])) > self._log.size.width:
            parts.pop()
        return " ─ ".join(parts)
