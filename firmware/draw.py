"""Lines of text and rows of cards on the OLED, for any card game.

A V1 has no room for a frame buffer, so each page is made, sent and forgotten. A page is sent only
if what it shows has changed. A missing display is no error: nothing is drawn.
"""

import oled

LETTERS = 21  # in a line
FACE_DOWN = 255

# art/font.oled.txt runs from space to Z, and keeps the cards' signs in place of some punctuation.
RANK_SIGNS = "A23456789@JQK"
FIRST_SUIT = 59  # ord(";")
BACK_SIGN = 38  # ord("&")
JOKER_SIGN = 42  # ord("*")
font = open("font", "rb").read(295)

shown: list[object] = [0] * oled.PAGES


def connect(tries: int = 6) -> None:
    """Look for the display, and draw everything afresh. Some panels miss their first writes."""
    oled.connect(tries)
    for page in range(oled.PAGES):
        shown[page] = 0


def stamp(pixels: bytearray, x: int, code: int, down: int) -> None:
    """Flip the pixels of one character, so that it is light on dark or dark on light."""
    start = code * 5 - 160
    for column in font[start : start + 5]:
        x += 1
        pixels[x] ^= column << down


def send(page: int, pixels: bytearray, content: object) -> None:
    try:
        oled.write_page(page, pixels)
        shown[page] = content
        if 0 not in shown:
            oled.switch_on()
    except OSError:
        oled.address = 0


def text(page: int, left: str, right: str = "") -> None:
    """Write capitals and digits from each end of a page."""
    line = (left + " " * (LETTERS - len(left + right)) + right)[:LETTERS]
    if oled.address and shown[page] != line:
        pixels = bytearray(oled.WIDTH + 1)
        x = 1
        for letter in line:
            if letter != " ":
                stamp(pixels, x, ord(letter), 0)
            x += 6
        send(page, pixels, line)


def cards(page: int, hand: list[int]) -> None:
    """Lay out cards over two pages, ranks above suits. Only the last 16 fit."""
    hand = hand[-16:]
    step = min(14, oled.WIDTH // max(1, len(hand)))
    for lower in range(2):
        if oled.address and shown[page + lower] != hand:
            pixels = bytearray(oled.WIDTH + 1)
            x = 0
            for card in hand:
                for column in range(1, step):
                    pixels[x + column] = 0xFF >> lower
                pixels[x + 1] = pixels[x + step - 1] = 0x3F if lower else 0xFE  # round corners
                sign = FIRST_SUIT + card // 13 if lower else ord(RANK_SIGNS[card % 13])
                if card >= 52:
                    sign = BACK_SIGN if card == FACE_DOWN else JOKER_SIGN
                stamp(pixels, x + step // 2 - 3, sign, 1)
                x += step
            send(page + lower, pixels, hand)
