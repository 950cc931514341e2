"""The OLED's 128x64 pixels as lines of text."""

from host_sim.devices.oled import HEIGHT, WIDTH

HALF_BLOCKS = " ▀▄█"
# Some fonts draw the empty braille pattern as eight hollow dots, so it becomes a space.
PATTERNS = " " + "".join(chr(0x2800 + dots) for dots in range(1, 256))
# A braille character is 2 dots across and 4 down. These are their bits, row by row.
DOTS = ((0x01, 0x08), (0x02, 0x10), (0x04, 0x20), (0x40, 0x80))


def half_blocks(pixels: bytes) -> list[str]:
    """32 lines of 128 characters, true to the pixel."""
    rows = _rows(pixels)
    return [
        "".join(HALF_BLOCKS[top + 2 * bottom] for top, bottom in zip(*pair, strict=True))
        for pair in zip(rows[::2], rows[1::2], strict=True)
    ]


def braille(pixels: bytes) -> list[str]:
    """16 lines of 64 characters, a dot for each lit pixel."""
    rows = _rows(pixels)
    lines = []
    for top in range(0, HEIGHT, len(DOTS)):
        # As a number with a byte for each character, a whole line of dots is added at once.
        cells = sum(
            int.from_bytes(row[side::2]) * bit
            for row, bits in zip(rows[top:], DOTS, strict=False)
            for side, bit in enumerate(bits)
        )
        lines.append("".join(PATTERNS[cell] for cell in cells.to_bytes(WIDTH // 2)))
    return lines


def _rows(pixels: bytes) -> list[bytes]:
    return [pixels[y * WIDTH : (y + 1) * WIDTH] for y in range(HEIGHT)]
