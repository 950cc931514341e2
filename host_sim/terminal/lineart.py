"""Turns white panels with dark writing into outlines with light writing.

In braille a lit area is only a thin spray of dots, and a dark letter in it cannot be made out.
The same letter in lit dots can.

A set of pixels is one big integer here, so that a whole picture is shifted or masked in one step.
"""

from collections.abc import Iterator
from typing import NamedTuple

from host_sim.devices.oled import HEIGHT, WIDTH

ROW = 2 * WIDTH  # bits; the spare half keeps a sideways shift out of the next row
ON_SCREEN = sum(((1 << WIDTH) - 1) << (y * ROW) for y in range(HEIGHT))
MOSTLY_LIT = 0.55
RECTANGULAR = 0.9  # the least share of its box that a panel with round corners fills
MOST_HOLES_IN_A_LETTER = 2
LABEL_HEIGHT = 9

_TO_DIGITS = bytes.maketrans(b"\0\1", b"01")
_FROM_DIGITS = bytes.maketrans(b"01", b"\0\1")


class LineArt(NamedTuple):
    """Three pictures, each a byte a pixel."""

    ink: bytes
    outlines: bytes  # of the tall panels, such as cards
    labels: bytes  # the panels that are one line of writing high, with no room for an outline


def line_art(pixels: bytes) -> LineArt:
    lit = ink = _pack(pixels)
    panels = outlines = labels = 0
    two_thick = lit & lit << 1 & lit << ROW & lit << ROW + 1  # strokes of small text are one thick
    for patch in _groups(lit, seeds=two_thick):
        panel = _span(patch, 1, WIDTH) & _span(patch, ROW, HEIGHT)
        writing = panel & ~lit
        # A patch inside a panel, such as a king's face, was inverted along with the panel.
        if patch & ~panels and _is_panel(patch, panel, writing):
            panels |= panel
            ink = ink & ~panel | writing
            if _height(panel) <= LABEL_HEIGHT:
                labels |= panel
            else:
                outlines |= _edge(panel)
    return LineArt(_unpack(ink), _unpack(outlines), _unpack(labels))


def _is_panel(patch: int, panel: int, writing: int) -> bool:
    """Whether it is a card, a label or a face, and not just a bold letter."""
    if not 0 < writing.bit_count() <= (1 - MOSTLY_LIT) * panel.bit_count():
        return False
    if panel.bit_count() >= RECTANGULAR * _width(panel) * _height(panel):
        # A bold 0 fills its box too, but is nowhere three thick, and has nothing in its hole.
        return bool(_inner(_inner(patch, 1), ROW) or panel & ~patch & ~writing)
    enclosed = not writing & _edge(panel)
    return enclosed and len(list(_groups(writing, seeds=writing))) > MOST_HOLES_IN_A_LETTER


def _groups(pixels: int, seeds: int) -> Iterator[int]:
    """Each group of touching pixels that holds a seed, from the top down."""
    while seeds:
        group, grown = 0, seeds & -seeds  # the lowest bit
        while grown != group:
            group = grown
            grown = pixels & (_widened(group, 1) | _widened(group, ROW))
        yield group
        seeds &= ~group


def _edge(pixels: int) -> int:
    return pixels & ~(_inner(pixels, 1) & _inner(pixels, ROW))


def _width(pixels: int) -> int:
    columns = 0
    for y in range(HEIGHT):
        columns |= pixels >> y * ROW
    return (columns % (1 << WIDTH)).bit_count()


def _height(pixels: int) -> int:
    first, last = (pixels & -pixels).bit_length() - 1, pixels.bit_length() - 1
    return last // ROW - first // ROW + 1


def _inner(pixels: int, step: int) -> int:
    """Those with a neighbour on both sides: a step of 1 looks across, and one of ROW down."""
    return pixels & pixels << step & pixels >> step


def _widened(pixels: int, step: int) -> int:
    return pixels | pixels << step | pixels >> step


def _span(pixels: int, step: int, length: int) -> int:
    """Fill each row, or each column, from its first pixel to its last."""
    after = before = pixels
    reach = 1
    while reach < length:
        after |= after << reach * step & ON_SCREEN
        before |= before >> reach * step & ON_SCREEN
        reach *= 2
    return after & before


def _pack(pixels: bytes) -> int:
    rows = (pixels[y * WIDTH : (y + 1) * WIDTH].ljust(ROW, b"\0") for y in range(HEIGHT))
    return int(b"".join(rows).translate(_TO_DIGITS)[::-1], 2)


def _unpack(picture: int) -> bytes:
    padded = f"{picture:0{ROW * HEIGHT}b}"[::-1].encode().translate(_FROM_DIGITS)
    return b"".join(padded[y * ROW : y * ROW + WIDTH] for y in range(HEIGHT))
