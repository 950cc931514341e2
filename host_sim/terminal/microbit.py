"""The micro:bit itself, drawn in half blocks: a pixel is one column wide and half a line high."""

from functools import lru_cache
from itertools import groupby, product
from typing import NamedTuple

from rich.color import Color
from rich.segment import Segment
from rich.style import Style
from textual.geometry import Region, Size
from textual.strip import Strip

from host_sim.colours import ACCENT, BUTTON_UP, CIRCUIT_BOARD, DESK, GOLD, STEEL, Colour, led_colour


class Shape(NamedTuple):
    """One size of drawing. The buttons are in characters, and the LEDs in pixels."""

    size: Size
    first_led: tuple[int, int]
    led_size: int
    led_pitch: int
    buttons: dict[str, Region]
    triangles: tuple[int, ...] = ()
    connector: str = ""  # a character a column: | is a strip, # a pad and o its hole


def _buttons(a: Region, b_column: int) -> dict[str, Region]:
    return {"A": a, "B": a._replace(x=b_column)}


LARGE = Shape(
    size=Size(45, 17),
    first_led=(13, 6),
    led_size=3,
    led_pitch=4,
    buttons=_buttons(Region(3, 6, 7, 3), 35),
    triangles=(5, 3, 2),
    connector=" #o# | | | #o# | | | #o# | | | #o# | | | #o# ",
)
MEDIUM = Shape(
    size=Size(32, 13),
    first_led=(9, 5),
    led_size=2,
    led_pitch=3,
    buttons=_buttons(Region(2, 4, 5, 3), 25),
    triangles=(4, 2),
    connector=" #o# | #o# |  #oo#  | #o# | #o# ",
)
NARROW = Shape(
    size=Size(13, 18),
    first_led=(2, 8),
    led_size=1,
    led_pitch=2,
    buttons=_buttons(Region(1, 11, 5, 3), 7),
    connector=" | | | | | | ",
)
LOW = Shape(
    size=Size(25, 7),
    first_led=(8, 2),
    led_size=1,
    led_pitch=2,
    buttons=_buttons(Region(1, 2, 5, 3), 19),
)


@lru_cache(maxsize=4096)  # NeoPixels come in any colour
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
    if shape.connector:
        _draw_trim(canvas, shape)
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


def _draw_trim(canvas: Canvas, shape: Shape) -> None:
    """The coloured corner, the touch logo and the edge connector."""
    width, height = canvas.width, canvas.height
    left = 2
    for size in shape.triangles:
        for y in range(size):
            canvas.fill(left, y, size - y, 1, ACCENT)
        left += size
    logo = 4 + width % 2
    canvas.fill((width - logo) // 2, shape.first_led[1] // 3, logo, 2, GOLD)
    for x, part in enumerate(shape.connector):
        if part != " ":
            reach = 3 if part == "|" else 5
            canvas.fill(x, height - reach, 1, reach, GOLD)
        if part == "o":
            canvas.fill(x, height - 4, 1, 1, DESK)
