"""The OLED's 128x64 pixels as lines of text."""

from host_sim.devices.oled import HEIGHT, WIDTH

HALF_BLOCKS = " ▀▄█"
BRAILLE = 0x2800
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
        cells = [0] * (WIDTH // 2)
        for row, bits in zip(rows[top:], DOTS, strict=False):
            for x, lit in enumerate(row):
                if lit:
                    cells[x // 2] |= bits[x % 2]
        # Some fonts draw the empty pattern as eight hollow dots, so it becomes a space.
        lines.append("".join(chr(BRAILLE + cell) if cell else " " for cell in cells))
    return lines


def _rows(pixels: bytes) -> list[bytes]:
    return [pixels[y * WIDTH : (y + 1) * WIDTH] for y in range(HEIGHT)]
