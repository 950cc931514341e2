"""Reads the 5x5 pictures in font.txt and images.txt.

Both files are paragraphs: a line of names, then five lines with the pictures side by side.
"""

from importlib.resources import files

BRIGHTNESS = bytes.maketrans(b".#", bytes([0, 9]))


def read_pictures(filename: str) -> dict[str, bytes]:
    """Return each picture's 25 brightness values, row by row."""
    pictures = {}
    for paragraph in files("host_sim.shim.api").joinpath(filename).read_text().split("\n\n"):
        lines = [line.split() for line in paragraph.splitlines()]
        for name, *rows in zip(*lines, strict=True):
            pictures[name] = "".join(rows).encode().translate(BRIGHTNESS)
    return pictures


# The drawings are our own, but each glyph spans the same columns as the board's, so that text
# takes just as long to scroll.
FONT = {ord(name): pixels for name, pixels in read_pictures("font.txt").items()}
FONT[ord(" ")] = bytes(25)


def glyph(code: int) -> bytes:
    return FONT.get(code) or FONT[ord("?")]
