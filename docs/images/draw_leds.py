"""Draws leds.png, the key to the LEDs: python docs/images/draw_leds.py"""

from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from bitjack.source.art import ART, Picture, read_sheet

DIM = 3  # the dealer's brightness, of 9

# Each row: a heading, and the caption of each picture by its name in the art sheet.
ROWS: list[tuple[str, dict[str, str]]] = [
    (
        "Bright is yours: cards rise from below, and then comes your total",
        {"ace": "ace", "7": "7", "queen": "queen", "18": "18", "20": "20", "bust": "bust"}
        | {"star": "blackjack"},
    ),
    (
        "Dim is the dealer's: cards drop from above",
        {f"dim {name}": name for name in ("ace", "7", "queen", "18", "20", "bust")}
        | {"dim star": "blackjack"},
    ),
    (
        "Your bet, your chips, and how the round ended",
        {"bet10": "bet 10", "bet50": "bet 50", "bet200": "bet 200", "chips": "chips"}
        | {"win": "won", "push": "tie", "lose": "lost"},
    ),
    (
        "Now and then",
        {"point-both": "A+B", "split": "pair, split"}
        | {name: name for name in ("double", "surrender", "insure")}
        | {"hand2": "2nd hand", "stats": "a record"},
    ),
]
LED, CELL, MARGIN, HEADING = 16, 120, 16, 38
FONT = ImageFont.load_default(22)


def draw_picture(pen: ImageDraw.ImageDraw, left: int, top: int, picture: Picture) -> None:
    """Red on white, to spare a printer's ink."""
    for y, row in enumerate(picture):
        for x, level in enumerate(row):
            pale = 200 - 200 * level // 9
            corner = left + x * LED, top + y * LED
            box = *corner, corner[0] + LED - 4, corner[1] + LED - 4
            pen.rounded_rectangle(box, 3, (210, pale, pale) if level else (236, 236, 236))


def main() -> None:
    pictures = read_sheet(ART / "pictures.leds.txt")
    for name, picture in list(pictures.items()):
        pictures[f"dim {name}"] = [[round(level * DIM / 9) for level in row] for row in picture]
    width = CELL * max(len(row) for _, row in ROWS)
    height = sum(CELL + HEADING * bool(heading) for heading, _ in ROWS) + MARGIN
    page = Image.new("RGB", (width, height), "white")
    pen = ImageDraw.Draw(page)
    top = MARGIN
    for heading, row in ROWS:
        if heading:
            pen.text((MARGIN, top), heading, "black", FONT)
            top += HEADING
        for column, (name, caption) in enumerate(row.items()):
            left = MARGIN + column * CELL
            draw_picture(pen, left, top, pictures[name])
            pen.text((left + 5 * LED // 2 - 2, top + 5 * LED), caption, "#444", FONT, anchor="ma")
        top += CELL
    page.quantize(64).save(Path(__file__).with_name("leds.png"), optimize=True)


if __name__ == "__main__":
    main()
