"""Turns white panels with dark writing into outlines with light writing.

In braille a lit area is only a thin spray of dots, and a dark letter in it cannot be made out.
The same letter in lit dots can.

A set of pixels is one big integer here, so that a whole picture is shifted or masked in one step.
"""

from collections.abc import Iterator

from host_sim.devices.oled import HEIGHT, WIDTH

ROW = 2 * WIDTH  # bits; the spare half keeps a sideways shift out of the next row
GLASS = sum(((1 << WIDTH) - 1) << (y * ROW) for y in range(HEIGHT))
MOSTLY_LIT = 0.55

_TO_DIGITS = bytes.maketrans(b"\0\1", b"01")
_FROM_DIGITS = bytes.maketrans(b"01", b"\0\1")


def line_art(pixels: bytes) -> bytes:
    lit = picture = _pack(pixels)
    for patch in _solid_patches(lit):
        panel = _span(patch, 1, WIDTH) & _span(patch, ROW, HEIGHT)
        writing = panel & ~lit
        if writing and writing.bit_count() <= (1 - MOSTLY_LIT) * panel.bit_count():
            outline = panel & ~(_inner(panel, 1) & _inner(panel, ROW))
            outline &= ~_widened(_widened(writing, 1), ROW)  # it must not run into the letters
            picture = picture & ~panel | outline | writing
    return _unpack(picture)


def _solid_patches(lit: int) -> Iterator[int]:
    """Each group of touching pixels that is somewhere three thick, which writing never is."""
    cores = _inner(_inner(lit, 1), ROW)
    while cores:
        patch, grown = 0, cores & -cores  # the lowest bit
        while grown != patch:
            patch = grown
            grown = lit & (_widened(patch, 1) | _widened(patch, ROW))
        yield patch
        cores &= ~patch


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
        after |= after << reach * step & GLASS
        before |= before >> reach * step & GLASS
        reach *= 2
    return after & before


def _pack(pixels: bytes) -> int:
    rows = (pixels[y * WIDTH : (y + 1) * WIDTH].ljust(ROW, b"\0") for y in range(HEIGHT))
    return int(b"".join(rows).translate(_TO_DIGITS)[::-1], 2)


def _unpack(picture: int) -> bytes:
    padded = f"{picture:0{ROW * HEIGHT}b}"[::-1].encode().translate(_FROM_DIGITS)
    return b"".join(padded[y * ROW : y * ROW + WIDTH] for y in range(HEIGHT))
