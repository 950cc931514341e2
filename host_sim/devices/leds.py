"""The 5x5 LED matrix."""

SIZE = 5


class Leds:
    """Each LED's brightness, 0 to 9, row by row from the top left."""

    def __init__(self) -> None:
        self.pixels = bytearray(SIZE * SIZE)
        self.caption = ""  # the text or the picture's name that was last shown; only the shim knows

    def rows(self) -> list[list[int]]:
        return [list(self.pixels[y * SIZE : (y + 1) * SIZE]) for y in range(SIZE)]

    def clear(self) -> None:
        self.pixels[:] = bytes(SIZE * SIZE)

    def __str__(self) -> str:
        """Spell the picture as `Image` does: "09090:99999:..."."""
        return ":".join("".join(map(str, row)) for row in self.rows())
