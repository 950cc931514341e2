"""Draws leds.png, the key to every LED picture: python docs/images/draw_leds.py"""

from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from bitjack.source.art import ART, Picture, read_sheet

# Each row: a heading, and the caption of each picture by its name in the art sheet.
ROWS: list[tuple[str, dict[str, str]]] = [
    ("Digits are your total. It pulses if it is soft", {f"{n}": f"{n}" for n in range(1, 12)}),
    ("", {f"{n}": f"{n}" for n in range(12, 22)} | {"bust": "bust"}),
    (
        "Dots are the dealer's total",
        {f"dots{n}": f"{n}" for n in range(2, 13)} | {"dots11": "11, ace"},
    ),
    ("", {f"dots{n}": f"{n}" for n in range(13, 22)} | {"dealer-bust": "bust"}),
    (
        "Your bet, and how the round ended",
        {f"bet{n}": f"bet {n}" for n in (10, 20, 50, 100, 200)}
        | {"win": "won", "push": "tie", "lose": "lost", "star": "hooray"},
    ),
    (
        "Other moves, and which split hand is next",
        {name: name for name in ("insure", "double", "split", "surrender", "hint", "back")}
        | {f"hand{n}": f"hand {n}" for n in range(1, 5)},
    ),
    (
        "A pair, which button to press, and no chips left",
        {
            "pair": "a pair",
            "point-a": "A",
            "point-b": "B",
            "point-both": "A and B",
            "broke": "broke",
        },
    ),
    (
        "The menu and the coach, on a V2",
        {name: name for name in ("table", "coach", "stats", "autoplay", "sound", "mistake")},
    ),
    (
        "The Ride, on a V2: the hands to a stop, and three perks",
        {"ride": "the bus"}
        | {f"road{n}": f"{4 - n} to go" for n in (1, 2, 3)}
        | {"next": "next card", "hole": "hole card", "first": "first card"},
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
    missing = pictures.keys() - {name for _, row in ROWS for name in row} - {"blank"}
    if missing:
        raise SystemExit(f"add these to ROWS: {', '.join(sorted(missing))}")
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
