"""Read the pictures that firmware/art/ draws as text, and pack them for the board.

A sheet holds blocks. A block is a line of names after `=`, then the pictures' rows side by side.
NAME.leds.txt packs to a byte a pixel, and NAME.oled.txt to the OLED's pages of columns.
NAME.sprites.txt is the same, with each picture's height in pages and its width in front of it.
"""

from pathlib import Path

from bitjack.game.loader import FIRMWARE

ART = FIRMWARE / "art"
Picture = list[list[int]]  # rows of brightness, 0 to 9


def read_sheet(path: Path) -> dict[str, Picture]:
    pictures: dict[str, Picture] = {}
    names: list[str] = []
    for line in path.read_text(encoding="utf-8").splitlines():
        if line.startswith("= "):
            names = line.split()[1:]
        elif line and not line.startswith("--"):
            for name, row in zip(names, line.split(), strict=True):
                levels = row.replace("#", "9").replace(".", "0")
                pictures.setdefault(name, []).append([int(level) for level in levels])
    return pictures


def pack_leds(picture: Picture) -> bytes:
    return bytes(level for row in picture for level in row)


def pack_oled(picture: Picture) -> bytes:
    return bytes(
        sum(bool(level) << bit for bit, level in enumerate(column))
        for top in range(0, len(picture), 8)
        for column in zip(*picture[top : top + 8], strict=True)
    )


def pack_sprite(picture: Picture) -> bytes:
    return bytes(((len(picture) + 7) // 8, len(picture[0]))) + pack_oled(picture)


def packed_files() -> dict[str, bytes]:
    """Every sheet, under the name by which the firmware opens it."""
    files = {}
    for path in sorted(ART.glob("*.*.txt")):
        name, kind, _ = path.name.split(".")
        pack = {"leds": pack_leds, "oled": pack_oled, "sprites": pack_sprite}[kind]
        files[name] = b"".join(map(pack, read_sheet(path).values()))
    return files
