"""A picture of every card, drawn by the firmware itself on the shim."""

from PIL import Image

from bitjack.build.gather import program
from bitjack.source.settings import Settings
from host_sim.driver import LineReader
from host_sim.shim import ShimBoard

SCALE = 8
PAPER, CLEAR = (255, 255, 255, 255), (0, 0, 0, 0)
RED, BLACK = (200, 16, 32, 255), (16, 16, 16, 255)

# Prints a blank card and then 0 to 52, a line each. Blackjack has no joker, so it is made here.
PAINTER = b"""
import card_art, sprites

def show(picture):
    print(" ".join([",".join([str(bits) for bits in strip]) for strip in picture]))

paper = sprites.panel(card_art.WIDTH - 1, card_art.HEIGHT)
show(card_art.edged(paper))
for card in range(52):
    show(card_art.card(card))
sprites.stamp_centred(paper, 2, sprites.bold("JK"))
show(card_art.edged(sprites.stamp_centred(paper, 13, sprites.get(sprites.SPARKLE + 2))))
"""


def card_pictures() -> list[Image.Image]:
    """The 52 cards in order, and then the joker."""
    rom = program(Settings()).files() | {"painter.py": PAINTER}
    with ShimBoard({}, rom=rom, entry="painter.py") as board:
        board.run(60_000)
        lines = LineReader(board.hardware.serial).read()
    blank, *faces = map(_lit_pixels, lines[:54])
    return [
        _colour(blank, face, RED if card // 13 in (0, 2) else BLACK)
        for card, face in enumerate(faces)
    ]


def _lit_pixels(line: str) -> set[tuple[int, int]]:
    return {
        (x, page * 8 + bit)
        for page, strip in enumerate(line.split())
        for x, bits in enumerate(map(int, strip.split(",")))
        for bit in range(8)
        if bits >> bit & 1
    }


def _colour(
    blank: set[tuple[int, int]], face: set[tuple[int, int]], ink: tuple[int, ...]
) -> Image.Image:
    """Ink is whatever is lit on the blank card and dark on this one."""
    columns, rows = zip(*blank, strict=True)
    picture = Image.new("RGBA", (max(columns) + 1, max(rows) + 1), CLEAR)
    for pixel in blank:
        picture.putpixel(pixel, PAPER if pixel in face else ink)
    picture = picture.crop(picture.getbbox())
    size = picture.width * SCALE, picture.height * SCALE
    return picture.resize(size, Image.Resampling.NEAREST)
