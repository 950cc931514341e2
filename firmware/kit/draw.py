"""Lines of text and rows of cards on the OLED, for any card game.

A V1 has no room for a frame buffer, so each page is made, sent and forgotten. A page is sent only
if what it shows has changed. A missing display is no error: nothing is drawn.
"""

import oled
from oled import message as pixels

LETTERS = 21  # in a line
FACE_DOWN = 255

# art/font.oled.txt runs from space to Z, and keeps the cards' signs in place of some punctuation.
SPACE = 32
RANK_SIGNS = b"A23456789@JQK"
FIRST_SUIT = 59  # ord(";")
BACK_SIGN = 38  # ord("&")
JOKER_SIGN = 42  # ord("*")
font = open("font", "rb").read(295)

# The rest of the font, which only text() needs: that punctuation, a little more, and a box.
EXTRAS = (38, 42, 59, 60, 61, 62, 64, 91, 93, 94, 95)  # & * ; < = > @ [ ] ^ _
FIRST_EXTRA = 91
BOX = 102
WHOLE_FONT = 355  # bytes
SUITS_IN_UTF8 = (0xE299A5, 0xE299A0, 0xE299A6, 0xE299A3)

PRIME = 999999937  # numbers below this fit in a word, and so take no heap
shown = [0] * oled.PAGES  # the fingerprint of each page


def connect(tries: int = 6) -> None:
    """Look for the display, and draw everything afresh. Some panels miss their first writes."""
    oled.connect(tries)
    for page in range(oled.PAGES):
        shown[page] = 0


def fingerprint(content: bytes) -> int:
    """A number that stands for what a page shows.

    Keeping the content itself would fragment a V1's heap. The "!" is added so that a trailing zero
    byte (the ace of hearts) changes the number. hash() makes MicroPython's big int a small one.
    """
    return hash(int.from_bytes(content + b"!", "little") % PRIME)


def stamp(x: int, code: int, down: int) -> None:
    """Flip the pixels of one character, so that it is light on dark or dark on light."""
    start = code * 5 - 160
    for column in font[start : start + 5]:
        x += 1
        pixels[x] ^= column << down


def send(page: int, mark: int) -> None:
    try:
        oled.send_page()
        shown[page] = mark
        if page == oled.PAGES - 1:  # it is drawn last
            oled.switch_on()
    except OSError:
        oled.disconnect()


def capitals(page: int, left: str, right: str = "") -> None:
    """A smaller text(), for blackjack on a V1: it takes only capitals, digits and a few signs."""
    # Joined as bytes, because a V1 is slow to make each new str.
    line = bytes(left, "utf-8") + b" " * (LETTERS - len(left) - len(right)) + bytes(right, "utf-8")
    write(page, line)


def text(page: int, left: object, right: object = "") -> None:
    """Write any text, or a number, from each end of a page."""
    start = bytes(signs(bytes(str(left), "utf-8")))
    end = bytes(signs(bytes(str(right), "utf-8")))
    write(page, start + b" " * (LETTERS - len(start) - len(end)) + end)


def signs(words: bytes) -> bytearray:
    """The font's code for each character. Small letters become capitals, and unknown ones a box.

    `words` is UTF-8. The caller encodes it, since doing so here would nest too deeply for a V1.
    """
    global font
    if len(font) < WHOLE_FONT:
        font = open("font", "rb").read(WHOLE_FONT)
    found = bytearray()
    last = 0
    for code in words[: 4 * LETTERS]:  # a character takes up to four bytes
        if code >> 6 != 2:  # the first byte of a character, or the only one
            last = 0
            sign = code - 32 if 97 <= code <= 122 else code
            if EXTRAS.count(sign):  # `in` would need more of a V1's stack
                sign = FIRST_EXTRA + EXTRAS.index(sign)
            elif not SPACE <= sign < FIRST_EXTRA:
                sign = BOX
            found.append(sign)
        last = (last & 0xFFFF) << 8 | code
        if SUITS_IN_UTF8.count(last):
            found[-1] = FIRST_SUIT + SUITS_IN_UTF8.index(last)
    return found[:LETTERS]


def write(page: int, line: bytes) -> None:
    mark = fingerprint(line)
    if oled.address and shown[page] != mark:
        oled.start_page(page)
        x = oled.FIRST_COLUMN
        for code in line[:LETTERS]:
            if code > SPACE:
                stamp(x, code, 0)
            x += 6
        send(page, mark)


def cards(page: int, hand: "list[int] | bytearray") -> None:
    """Lay out cards over two pages, ranks above suits. Only the last 16 fit."""
    hand = hand[-16:]
    step = oled.WIDTH // max(9, len(hand))
    mark = fingerprint(bytes(hand))
    for lower in range(2):
        mark += lower
        if oled.address and shown[page] != mark:
            oled.start_page(page)
            x = oled.FIRST_COLUMN
            for card in hand:
                for column in range(x + 1, x + step - 2):
                    pixels[column] = 0xFF >> lower
                pixels[x] = pixels[x + step - 2] = 0x3F if lower else 0xFE  # round corners
                sign = FIRST_SUIT + card // 13 if lower else RANK_SIGNS[card % 13]
                if card >= 52:
                    sign = BACK_SIGN if card == FACE_DOWN else JOKER_SIGN
                stamp(x + step // 2 - 4, sign, 1)
                x += step
            send(page, mark)
        page += 1
