"""The parts of one board's panel. Each is redrawn only when what it shows has changed."""

from collections import deque
from collections.abc import Callable, Sequence
from functools import lru_cache
from textwrap import wrap

from rich.cells import cell_len
from rich.segment import Segment
from rich.text import Text
from textual import events
from textual.strip import Strip
from textual.widget import Widget

from host_sim.colours import ACCENT, CIRCUIT_BOARD, DESK, MODULE, OLED_DARK, OLED_LIT, WHITE, mix
from host_sim.terminal import layout, microbit, oled_text
from host_sim.terminal.lineart import line_art
from host_sim.terminal.microbit import Shape, style

LOG_PAPER = mix(DESK, OLED_DARK, 0.7)
LABEL_PAPER = (30, 46, 128)
OUTLINE = (110, 150, 210)
LOG_LINES = 1000
TAB = " Board {} "
SEPARATOR = " | "
WIDE_SPACE = "  "
RED_SUITS = "[♥♦]"


class Picture(Widget):
    """A widget that is handed its lines ready made."""

    _strips: Sequence[Strip] = ()
    _shown: object = None

    def paint(self, state: object, draw: Callable[[], Sequence[Strip]]) -> None:
        """Call `draw` unless `state` is what it was last time."""
        if (state, self.size) != self._shown:
            self._shown = (state, self.size)
            self._strips = draw()
            self.refresh()

    def render_line(self, y: int) -> Strip:
        strip = self._strips[y] if y < len(self._strips) else Strip([])
        return strip.adjust_cell_length(self.size.width, self.rich_style)


class MicrobitView(Picture):
    def __init__(self, tap: Callable[[str], None]) -> None:
        super().__init__()
        self._tap = tap
        self.shape: Shape = microbit.LARGE

    def show(self, leds: bytes, held: str, sounding: bool) -> None:
        state = (self.shape, leds, held, sounding)
        self.paint(state, lambda: microbit.draw(*state))

    def on_mouse_down(self, event: events.MouseDown) -> None:
        for name, region in self.shape.buttons.items():
            if region.contains(event.x, event.y):
                self._tap(name)


class OledView(Picture):
    def show(self, pixels: bytes) -> None:
        self.paint(pixels, lambda: self._draw(pixels))

    def _draw(self, pixels: bytes) -> list[Strip]:
        lines = _in_half_blocks(pixels) if self.size == layout.HALF_BLOCKS else _in_braille(pixels)
        width, frame = self.size.width - 2, style(MODULE, OLED_DARK)
        return [
            Strip([Segment("▛" + "▀" * width + "▜", frame)]),
            *(Strip([Segment("▌", frame), *line, Segment("▐", frame)]) for line in lines),
            Strip([Segment("▙" + "▄" * width + "▟", frame)]),
        ]


def _in_half_blocks(pixels: bytes) -> list[list[Segment]]:
    return [[Segment(line, style(OLED_LIT, OLED_DARK))] for line in oled_text.half_blocks(pixels)]


def _in_braille(pixels: bytes) -> list[list[Segment]]:
    layers = [oled_text.braille(layer) for layer in line_art(pixels)]
    lines = (map(_braille_cell, *texts) for texts in zip(*layers, strict=True))
    return [list(Segment.simplify(line)) for line in lines]


@lru_cache(maxsize=1024)
def _braille_cell(ink: str, outline: str, label: str) -> Segment:
    """A character has only one colour. Outlines are dim, and give way to the writing."""
    paper = OLED_DARK if label == " " else LABEL_PAPER
    if ink == " ":
        return Segment(outline, style(OUTLINE, paper))
    return Segment(ink, style(OLED_LIT, paper, bold=True))


class Tabs(Picture):
    """A title for each of `boards`. A click chooses one."""

    def __init__(self, choose: Callable[[int], None]) -> None:
        super().__init__()
        self._choose = choose
        self.boards: Sequence[int] = ()

    def show(self, chosen: int) -> None:
        self.paint((self.boards, chosen), lambda: [self._draw(chosen)])

    def on_mouse_down(self, event: events.MouseDown) -> None:
        place = event.x // len(TAB.format(1))
        if place < len(self.boards):
            event.stop()  # or the panel behind would choose itself again
            self._choose(self.boards[place])

    def _draw(self, chosen: int) -> Strip:
        lit, plain = style(CIRCUIT_BOARD, ACCENT, bold=True), style(WHITE, CIRCUIT_BOARD)
        return Strip(Segment(TAB.format(n + 1), lit if n == chosen else plain) for n in self.boards)


class SerialLog(Picture):
    """The last lines that the board printed, under a heading. The mouse wheel goes back."""

    def __init__(self) -> None:
        super().__init__()
        self._lines: deque[str] = deque(maxlen=LOG_LINES)
        self._count = 0
        self._back = 0

    def show(self, heading: str, new_lines: list[str], unfinished: str) -> None:
        self._lines += new_lines
        self._count += len(new_lines)
        if new_lines:
            self._back = 0
        state = (heading, self._count, self._back, unfinished)
        self.paint(state, lambda: self._draw(heading, unfinished))

    def on_mouse_scroll_up(self) -> None:
        self._back = min(self._back + 1, max(0, len(self._lines) - 1))

    def on_mouse_scroll_down(self) -> None:
        self._back = max(self._back - 1, 0)

    def _draw(self, heading: str, unfinished: str) -> list[Strip]:
        lines = [*self._lines, unfinished] if unfinished else list(self._lines)
        room = max(1, self.size.height - 1)
        recent = lines[: len(lines) - self._back][-room:]
        width = max(10, self.size.width - 2)
        visible = [
            row for line in recent for row in wrap(line, width, subsequent_indent="  ") or [""]
        ]
        faint, plain = (style(mix(LOG_PAPER, WHITE, share), LOG_PAPER) for share in (0.6, 0.8))
        return [
            Strip([Segment(f"─ {heading} ".ljust(self.size.width, "─"), faint)]),
            *(Strip([Segment(" " + row, plain)]) for row in visible[-room:]),
        ]


def caption_text(lines: list[list[str]], width: int) -> Text:
    """The first line stands out, and the rest are quieter."""
    folded = [fold(phrases, width) for phrases in lines]
    text = Text("\n".join(folded), style(mix(ACCENT, WHITE, 0.5), DESK), justify="center")
    if folded:
        text.stylize(style(WHITE, DESK, bold=True), 0, len(folded[0]))
    text.highlight_regex(RED_SUITS, "#ff8078")
    return text


def fold(phrases: list[str], width: int, separator: str = SEPARATOR) -> str:
    """A phrase that is too long by itself is broken at its double spaces."""
    lines: list[str] = []
    for phrase in phrases:
        if lines and cell_len(lines[-1] + separator + phrase) <= width:
            lines[-1] += separator + phrase
        elif cell_len(phrase) > width and WIDE_SPACE in phrase:
            lines.append(fold(phrase.split(WIDE_SPACE), width, WIDE_SPACE))
        else:
            lines.append(phrase)
    return "\n".join(lines)
