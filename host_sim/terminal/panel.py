"""Everything on screen for one board."""

import time
from collections.abc import Callable

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.geometry import Region, Size
from textual.widget import Widget
from textual.widgets import Static

from host_sim.terminal.board_view import BoardView
from host_sim.terminal.layout import plan_board
from host_sim.terminal.widgets import MicrobitView, OledView, SerialLog, Tabs, caption_text

SOUND_SIGN_S = 0.4  # most notes are too short to see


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
        self._notes = Vertical(self._caption, self._notice, self._log)
        self._words: object = None
        self._notes_heard = 0
        self._sound_until = 0.0

    def compose(self) -> ComposeResult:
        yield from (self.tabs, self._microbit, self._oled, self._notes)

    def on_mouse_down(self) -> None:
        self._choose(self._index)

    def arrange_in(self, size: Size, titled: bool, braille: bool) -> None:
        down = (0, int(titled))
        room = Size(size.width, size.height - titled)
        plan = plan_board(room, self.board.hardware.oled_plugged, braille)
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
        self._log.show(self._heading(), board.take_lines(), board.unfinished_line)
        caption, notice, width = words = board.caption(), board.notice(), self._notes.size.width
        if words != self._words:
            self._words = words
            self._caption.update(caption_text(caption, width))
            self._caption.display = bool(caption)
            self._notice.update(Text(notice))
            self._notice.display = bool(notice)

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
        elif not self._oled.display:
            parts.append("enlarge the window for the OLED")
        parts.append(self._title)
        while len(parts) > 1 and len(" ─ ".join(["", *parts])) > self._log.size.width:
            parts.pop()
        return " ─ ".join(parts)
