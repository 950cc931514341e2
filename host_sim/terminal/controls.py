"""The controls for the parts that a program uses, and the NeoPixels that it lights."""

from collections.abc import Mapping, Sequence

from rich.segment import Segment
from textual import events
from textual.strip import Strip

from host_sim.colours import ACCENT, CIRCUIT_BOARD, LED_DARK, WHITE, Colour
from host_sim.devices import Control, Inputs
from host_sim.devices.neopixels import as_seen
from host_sim.terminal.microbit import style
from host_sim.terminal.widgets import Picture

# The controls that have keys of their own. Any other is chosen first.
KEYS = {
    "shake": "s",
    "face_up": "f",
    "face_down": "d",
    "clap": "c",
    "a": "z",
    "b": "x",
    "logo": "v",
}
TOUCH_KEYS = {"touch0": "t", "touch1": "y", "touch2": "u"}
HINTS = KEYS | TOUCH_KEYS | {"tilt_x": "←→", "tilt_y": "↑↓", "type": "enter"}
MORE = "] more"


class ControlsView(Picture):
    """Flows over as many lines as it may have, and scrolls to the chosen control."""

    def __init__(self, inputs: Inputs) -> None:
        super().__init__()
        self.display = False
        self._inputs = inputs
        self._controls: list[Control] = []
        self._chosen: Control | None = None
        self._places: list[tuple[int, range, Control]] = []

    def show(self, width: int, most_lines: int) -> None:
        # The rarer gestures go last, where they cannot push anything else out of sight.
        self._controls = sorted(
            self._inputs.shown(), key=lambda one: one.kind == "action" and one.name not in KEYS
        )
        self.display = bool(self._controls)
        if self._controls:
            self._chosen = self._chosen or self._controls[0]
            texts = [self._text(control) for control in self._controls]
            state = (texts, self._chosen, width, most_lines)
            self.paint(state, lambda: self._draw(texts, width, most_lines))

    def choose(self, places: int) -> None:
        if self._chosen:
            place = self._controls.index(self._chosen) + places
            self._chosen = self._controls[place % len(self._controls)]

    def change(self, steps: int, control: Control | None = None) -> None:
        """Move a slider, flip a switch or do an action: the chosen one, unless another is given."""
        if not (control := control or self._chosen) or control.kind == "text":
            return
        value = self._inputs.values[control.name]
        if control.kind != "slider":
            self._inputs.set(control.name, not value)
        elif control.unit == "°":
            self._inputs.set(control.name, (value + steps * control.step) % (control.high + 1))
        else:
            self._inputs.set(control.name, value + steps * control.step)

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if self._point_at(event) and self._chosen and self._chosen.kind != "slider":
            self.change(1)

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        if self._point_at(event) and self._chosen and self._chosen.kind == "slider":
            self.change(1)

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        if self._point_at(event) and self._chosen and self._chosen.kind == "slider":
            self.change(-1)

    def _point_at(self, event: events.MouseEvent) -> bool:
        for line, columns, control in self._places:
            if event.y == line and event.x in columns:
                self._chosen = control
                return True
        return False

    def _text(self, control: Control) -> tuple[str, str]:
        """Its key, and the rest. A value keeps its width, so that nothing jumps about."""
        value = self._inputs.values[control.name]
        width = max(len(str(control.low)), len(str(control.high)))
        shown = {"slider": f" {value:>{width}}{control.unit}", "switch": " ●" if value else " ○"}
        key = f" {HINTS[control.name]}" if control.name in HINTS else ""
        return key, f" {control.label}{shown.get(control.kind, '')} "

    def _draw(self, texts: list[tuple[str, str]], width: int, most_lines: int) -> list[Strip]:
        lines: list[list[Segment]] = [[]]
        places, column = [], 0
        for control, (key, words) in zip(self._controls, texts, strict=True):
            if column and column + len(key + words) > width - len(MORE):
                lines.append([])
                column = 0
            places.append((len(lines) - 1, range(column, column + len(key + words)), control))
            column += len(key + words)
            colours = (CIRCUIT_BOARD, WHITE) if control == self._chosen else (WHITE, CIRCUIT_BOARD)
            lines[-1] += [
                Segment(key, style(ACCENT, CIRCUIT_BOARD, bold=True)),
                Segment(words, style(*colours)),
            ]
        chosen_line = next(line for line, _, control in places if control == self._chosen)
        first = max(0, chosen_line + 1 - most_lines)
        if len(lines) > first + most_lines:
            lines[first + most_lines - 1].append(Segment(MORE, style(ACCENT, CIRCUIT_BOARD)))
        self._places = [(line - first, columns, control) for line, columns, control in places]
        self.styles.height = min(len(lines), most_lines)
        return [Strip(line) for line in lines[first:]]


class NeoPixelView(Picture):
    def __init__(self) -> None:
        super().__init__()
        self.display = False

    def show(self, strips: Mapping[int, Sequence[Colour]], width: int) -> None:
        self.display = bool(strips)
        state = [(pin, tuple(strip)) for pin, strip in sorted(strips.items())]
        self.paint((state, width), lambda: self._draw(state, width))

    def _draw(self, strips: list[tuple[int, tuple[Colour, ...]]], width: int) -> list[Strip]:
        lines = []
        for pin, strip in strips:
            label = f" pin {pin:<2} "
            room = max(1, width - len(label))
            dot = "● " if 2 * len(strip) <= room else "●"
            for first in range(0, len(strip), room):
                colours = (as_seen(c) if any(c) else LED_DARK for c in strip[first : first + room])
                dots = (Segment(dot, style(colour, CIRCUIT_BOARD)) for colour in colours)
                lines.append(Strip([Segment(label, style(WHITE, CIRCUIT_BOARD)), *dots]))
        self.styles.height = len(lines)
        return lines
