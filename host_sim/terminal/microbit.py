"""The micro:bit itself, drawn in half blocks: a pixel is one column wide and half a line high."""

from itertools import groupby, product
from typing import NamedTuple

from rich.color import Color
from rich.segment import Segment
from rich.style import Style
from textual.geometry import Region, Size
from textual.strip import Strip

from host_sim.colours import ACCENT, CIRCUIT_BOARD, DESK, GOLD, STEEL, Colour, led_colour

BUTTON_UP: Colour = (48, 48, 54)


class Shape(NamedTuple):
    """One size of drawing. The buttons are in characters, and the LEDs in pixels."""

    size: Size
    first_led: tuple[int, int]
    led_size: int
    led_pitch: int
    buttons: dict[str, Region]
    trimmed: bool = True  # with the touch logo and the edge connector


LARGE = Shape(Size(45, 17), (13, 6), 3, 4, {"A": Region(3, 6, 7, 3), "B": Region(35, 6, 7, 3)})
MEDIUM = Shape(Size(32, 13), (9, 5), 2, 3, {"A": Region(2, 4, 5, 3), "B": Region(25, 4, 5, 3)})
NARROW = Shape(Size(13, 18), (2, 8), 1, 2, {"A": Region(1, 11, 5, 3), "B": Region(7, 11, 5, 3)})
LOW = Shape(Size(25, 7), (8, 2), 1, 2, {"A": Region(1, 2, 5, 3), "B": Region(19, 2, 5, 3)}, False)


def style(ink: Colour, paper: Colour, bold: bool = False) -> Style:
    return Style(color=Color.from_rgb(*ink), bgcolor=Color.from_rgb(*paper), bold=bold)


class Canvas:
    def __init__(self, size: Size, colour: Colour) -> None:
        self.width, self.height = size.width, size.height * 2
        self._pixels = [[colour] * self.width for _ in range(self.height)]
        self._letters: dict[tuple[int, int], tuple[str, Colour]] = {}

    def fill(self, left: int, top: int, width: int, height: int, colour: Colour) -> None:
        for x, y in product(range(left, left + width), range(top, top + height)):
            self._pixels[y][x] = colour

    def write(self, column: int, line: int, text: str, ink: Colour) -> None:
        for place, letter in enumerate(text, column):
            self._letters[place, line] = (letter, ink)

    def strips(self) -> list[Strip]:
        return [self._strip(line) for line in range(self.height // 2)]

    def _strip(self, line: int) -> Strip:
        cells = (self._cell(column, line) for column in range(self.width))
        return Strip(
            Segment(letter * len(list(run)), style(ink, paper, bold=letter.isalpha()))
            for (letter, ink, paper), run in groupby(cells)
        )

    def _cell(self, column: int, line: int) -> tuple[str, Colour, Colour]:
        top, bottom = self._pixels[2 * line][column], self._pixels[2 * line + 1][column]
        letter, ink = self._letters.get((column, line), (" " if top == bottom else "▄", bottom))
        return letter, ink, top


def draw(shape: Shape, leds: bytes, held: str, sounding: bool) -> list[Strip]:
    canvas = Canvas(shape.size, CIRCUIT_BOARD)
    if shape.trimmed:
        _draw_trim(canvas)
    for x, y in product((0, canvas.width - 1), (0, canvas.height - 1)):
        canvas.fill(x, y, 1, 1, DESK)  # rounds the corners
    left, top = shape.first_led
    for place, brightness in enumerate(leds):
        y, x = divmod(place, 5)
        corner = (left + x * shape.led_pitch, top + y * shape.led_pitch)
        canvas.fill(*corner, shape.led_size, shape.led_size, led_colour(brightness))
    for name, region in shape.buttons.items():
        _draw_button(canvas, name, region, name in held)
    if sounding:
        canvas.write(canvas.width - 4, 1, "♪♫", ACCENT)
    return canvas.strips()


def _draw_button(canvas: Canvas, name: str, region: Region, pressed: bool) -> None:
    x, line, width, lines = region
    canvas.fill(x, 2 * line, width, 2 * lines, STEEL)
    canvas.fill(x + 1, 2 * line + 1, width - 2, 2 * lines - 2, ACCENT if pressed else BUTTON_UP)
    canvas.write(x + width // 2, line + lines // 2, name, CIRCUIT_BOARD if pressed else ACCENT)


def _draw_trim(canvas: Canvas) -> None:
    width, height = canvas.width, canvas.height
    left = 2
    for size in (5, 3, 2) if width > 40 else (4, 2) if width > 20 else ():
        for y in range(size):
            canvas.fill(left, y, size - y, 1, ACCENT)
        left += size
    logo = 4 + width % 2
    canvas.fill((width - logo) // 2, 2 if height > 30 else 1, logo, 2, GOLD)
    for x in range(1, width - 1, 2):
        canvas.fill(x, height - 3, 1, 3, GOLD)
    pads = 5 if width > 20 else 0
    for pad in range(pads):
        x = 1 + 2 * round(pad * (width - 5) // 2 / (pads - 1))
        canvas.fill(x, height - 5, 3, 5, GOLD)
        canvas.fill(x + 1, height - 4, 1, 1, DESK)
