"""Pictures of the device: `photograph(board.hardware).save("device.png")`."""

from collections.abc import Sequence
from functools import cache
from math import ceil

from PIL import Image, ImageChops, ImageDraw, ImageFilter, ImageFont

from host_sim.board import Hardware
from host_sim.colours import (
    ACCENT,
    BUTTON_UP,
    CIRCUIT_BOARD,
    DESK,
    GOLD,
    LED_DARK,
    MODULE,
    OLED_DARK,
    OLED_LIT,
    STEEL,
    WHITE,
    Colour,
    led_colour,
    mix,
)
from host_sim.devices.neopixels import as_seen
from host_sim.devices.oled import HEIGHT, WIDTH
from host_sim.snapshot import Snapshot

Box = tuple[float, float, float, float]  # left, top, width, height

SHADOW = (14, 60, 44)
WIRE_COLOURS = {
    "GND": (30, 30, 34),
    "VCC": (226, 66, 58),
    "SCL": (250, 208, 70),
    "SDA": (84, 160, 240),
}

ALONE = (348, 292)  # the picture's size without the OLED
WITH_OLED = (924, 376)
MICROBIT: Box = (24, 24, 300, 244)
LED_PITCH = 28
FIRST_LED = (104, 76)  # the top left corner of the first LED's square
BUTTON_SIZE = 40
BUTTONS = {"A": (38, 126), "B": (270, 126)}
OLED_SCALE = 4
FIRST_PIXEL = (372, 70)
NEOPIXEL_PITCH = 18
NEOPIXELS_ACROSS = 16
SMOOTHING = 3  # Pillow draws hard edges, so shapes are drawn this much larger and then shrunk


def photograph(*hardware: Hardware) -> Image.Image:
    """One board as it looks now, or several together."""
    snapshots = [Snapshot.of(one) for one in hardware]
    return draw_boards(snapshots, *room_for(snapshots))


def room_for(snapshots: Sequence[Snapshot]) -> tuple[bool, int]:
    """Whether any of them has an OLED, and the most rows of NeoPixels that any has."""
    with_oled = any(one.oled is not None for one in snapshots)
    return with_oled, max(len(_neopixel_rows(one)) for one in snapshots)


def draw_boards(snapshots: Sequence[Snapshot], with_oled: bool, rows: int = 0) -> Image.Image:
    """Lay out the boards, each with room for an OLED beside it and `rows` of NeoPixels below."""
    width, board_height = WITH_OLED if with_oled else ALONE
    height = board_height + ((rows + 1) * NEOPIXEL_PITCH if rows else 0)
    across = (1 if len(snapshots) < 4 else 2) if with_oled else min(len(snapshots), 4)
    down = ceil(len(snapshots) / across)
    picture = Image.new("RGB", (across * width, down * height), DESK)
    for place, snapshot in enumerate(snapshots):
        row, column = divmod(place, across)
        picture.paste(_draw_board(snapshot, with_oled), (column * width, row * height))
        _draw_neopixels(
            picture, snapshot, column * width + MICROBIT[0], row * height + board_height
        )
    return picture


def draw_oled(pixels: bytes, scale: int = OLED_SCALE) -> Image.Image:
    """The screen alone, from `Ssd1306.picture()`."""
    screen = Image.frombytes("P", (WIDTH, HEIGHT), pixels)
    screen.putpalette(OLED_DARK + OLED_LIT)
    return screen.resize((WIDTH * scale, HEIGHT * scale), Image.Resampling.NEAREST).convert("RGB")


def _draw_board(snapshot: Snapshot, with_oled: bool) -> Image.Image:
    picture = _still_parts(with_oled, wired=snapshot.oled is not None).copy()
    for place, brightness in enumerate(snapshot.leds):
        y, x = divmod(place, 5)
        corner = (FIRST_LED[0] + x * LED_PITCH, FIRST_LED[1] + y * LED_PITCH)
        picture.paste(_led(brightness), corner)
    picture.paste(_button(snapshot.a), BUTTONS["A"])
    picture.paste(_button(snapshot.b), BUTTONS["B"])
    if with_oled and snapshot.oled is not None:
        picture.paste(draw_oled(snapshot.oled), FIRST_PIXEL)
    return picture


def _neopixel_rows(snapshot: Snapshot) -> list[tuple[Colour, ...]]:
    return [
        strip[first : first + NEOPIXELS_ACROSS]
        for strip in snapshot.neopixels
        for first in range(0, len(strip), NEOPIXELS_ACROSS)
    ]


def _draw_neopixels(picture: Image.Image, snapshot: Snapshot, left: float, top: float) -> None:
    pen, pitch = ImageDraw.Draw(picture), NEOPIXEL_PITCH
    for row, colours in enumerate(_neopixel_rows(snapshot)):
        for column, colour in enumerate(colours):
            x, y = left + column * pitch, top + row * pitch
            seen = as_seen(colour) if any(colour) else LED_DARK
            pen.rectangle((x, y, x + pitch - 1, y + pitch - 1), seen, CIRCUIT_BOARD, width=3)


class _Sketch:
    """A canvas for shapes with smooth edges."""

    def __init__(self, size: tuple[int, int], colour: Colour) -> None:
        self._image = Image.new("RGB", (size[0] * SMOOTHING, size[1] * SMOOTHING), colour)
        self._pen = ImageDraw.Draw(self._image)

    def box(self, box: Box, colour: Colour, radius: float = 0) -> None:
        left, top, width, height = (length * SMOOTHING for length in box)
        corners = (left, top, left + width - 1, top + height - 1)
        self._pen.rounded_rectangle(corners, radius * SMOOTHING, colour)

    def disc(self, x: float, y: float, radius: float, colour: Colour) -> None:
        self._pen.circle((x * SMOOTHING, y * SMOOTHING), radius * SMOOTHING, colour)

    def polygon(self, points: Sequence[tuple[float, float]], colour: Colour) -> None:
        self._pen.polygon([(x * SMOOTHING, y * SMOOTHING) for x, y in points], colour)

    def wire(self, points: Sequence[tuple[float, float]], colour: Colour) -> None:
        path = [(x * SMOOTHING, y * SMOOTHING) for x, y in points]
        self._pen.line(path, colour, width=4 * SMOOTHING, joint="curve")

    def text(self, x: float, y: float, text: str, size: int, colour: Colour) -> None:
        font = ImageFont.load_default(size * SMOOTHING)
        self._pen.text((x * SMOOTHING, y * SMOOTHING), text, colour, font, anchor="mm")

    def finish(self) -> Image.Image:
        return self._image.reduce(SMOOTHING)


@cache
def _still_parts(with_oled: bool, wired: bool) -> Image.Image:
    sketch = _Sketch(WITH_OLED if with_oled else ALONE, DESK)
    _draw_microbit(sketch)
    _draw_edge_connector(sketch)
    if with_oled:
        _draw_module(sketch, wired)
    if with_oled and wired:
        _draw_wires(sketch)
    return sketch.finish()


def _draw_microbit(sketch: _Sketch) -> None:
    left, top, width, height = MICROBIT
    sketch.box((left + 3, top + 5, width, height), SHADOW, radius=18)
    sketch.box((left + width / 2 - 22, top - 6, 44, 12), STEEL, radius=2)  # the USB socket
    sketch.box(MICROBIT, CIRCUIT_BOARD, radius=18)
    for x, size in ((left + 16, 44), (left + 56, 28), (left + 84, 16)):
        sketch.polygon([(x, top), (x + size, top), (x, top + size)], ACCENT)
    middle = left + width / 2
    sketch.box((middle - 22, top + 16, 44, 22), GOLD, radius=11)  # the touch pad
    for name, (x, y) in BUTTONS.items():
        sketch.text(x + BUTTON_SIZE / 2, y + BUTTON_SIZE + 17, name, 20, ACCENT)


def _draw_edge_connector(sketch: _Sketch) -> None:
    left, top, width, height = MICROBIT
    pads_top = top + height - 30
    for strip in range(39):
        sketch.box((left + 15 + strip * 7, pads_top + 8, 4, 22), GOLD)
    for place, name in enumerate(("0", "1", "2", "3V", "GND")):
        x = left + 24 + place * 63
        sketch.box((x - 15, pads_top + 6, 30, 24), CIRCUIT_BOARD)
        sketch.box((x - 12, pads_top + 1, 24, 29), GOLD, radius=2)
        sketch.disc(x, pads_top + 2, 12, GOLD)
        sketch.disc(x, pads_top + 2, 8, DESK)
        sketch.text(x, pads_top + 21, name, 10, CIRCUIT_BOARD)


def _draw_module(sketch: _Sketch, wired: bool) -> None:
    x, y = FIRST_PIXEL
    width, height = WIDTH * OLED_SCALE, HEIGHT * OLED_SCALE
    sketch.box((x - 13, y - 41, width + 32, height + 72), SHADOW, radius=12)
    sketch.box((x - 16, y - 46, width + 32, height + 72), MODULE, radius=12)
    sketch.box((x - 10, y - 12, width + 20, height + 24), OLED_DARK, radius=3)
    for hole in (x + 2, x + width - 2):
        sketch.disc(hole, y - 29, 9, GOLD)
        sketch.disc(hole, y - 29, 6, DESK)
    sketch.text(x + width / 2, y - 29, "OLED 128x64", 14, mix(MODULE, WHITE, 0.7))
    if not wired:
        sketch.text(x + width / 2, y + height / 2, "unplugged", 20, mix(OLED_DARK, WHITE, 0.35))


def _draw_wires(sketch: _Sketch) -> None:
    """Each runs from its pin on the edge connector to the module's side."""
    _, top, _, height = MICROBIT
    pins = {"GND": 300, "SDA": 279, "SCL": 265, "VCC": 237}
    for place, (name, x) in enumerate(pins.items()):
        y = top + height + 24 + place * 11
        route = [(x, top + height - 2), (x, y - 10), (x + 3, y - 3), (x + 10, y), (350, y)]
        sketch.wire(route, WIRE_COLOURS[name])
    sketch.box((342, top + height + 16, 16, 49), CIRCUIT_BOARD, radius=2)


@cache
def _led(brightness: int) -> Image.Image:
    size = (LED_PITCH, LED_PITCH)
    sketch = _Sketch(size, CIRCUIT_BOARD)
    sketch.box((9, 6, 10, 16), led_colour(brightness), radius=2)
    if not brightness:
        return sketch.finish()
    sketch.box((12, 10, 4, 8), mix(led_colour(brightness), WHITE, brightness / 20), radius=2)
    glow = _Sketch(size, (0, 0, 0))
    glow.box((6, 4, 16, 20), (brightness * 20, 0, 0), radius=6)
    return ImageChops.screen(sketch.finish(), glow.finish().filter(ImageFilter.GaussianBlur(2)))


@cache
def _button(pressed: bool) -> Image.Image:
    sketch = _Sketch((BUTTON_SIZE, BUTTON_SIZE), CIRCUIT_BOARD)
    sketch.box((0, 0, BUTTON_SIZE, BUTTON_SIZE), STEEL, radius=4)
    for x in (6, BUTTON_SIZE - 6):
        for y in (6, BUTTON_SIZE - 6):
            sketch.disc(x, y, 2.5, CIRCUIT_BOARD)
    sketch.disc(BUTTON_SIZE / 2, BUTTON_SIZE / 2, 13, CIRCUIT_BOARD)
    sketch.disc(BUTTON_SIZE / 2, BUTTON_SIZE / 2, 11, ACCENT if pressed else BUTTON_UP)
    return sketch.finish()
