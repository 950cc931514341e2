"""Lines of text and small cards on the OLED, for any card game.

A V1 has no room for a frame buffer, so each page is made, sent and forgotten. A missing display
is no error. Blackjack on a V1 draws with this too.
"""

import oled
from oled import message as pixels
from settings import BOARD, KIT_GAME

# A V2 has room to keep the picture, for an OLED that is plugged in later.
REMEMBERS = KIT_GAME and BOARD == "v2"

LETTERS = 21  # in a line
FACE_DOWN = 255
CARD_WIDTH = 15  # for card()

# art/font.oled.txt runs from space to Z, and keeps the cards' signs in place of some punctuation.
SPACE = 32
RANK_SIGNS = b"A23456789@JQK"
FIRST_SUIT = 59  # ord(";")
BACK_SIGN = 38  # ord("&")
JOKER_SIGN = 42  # ord("*")
# The end of the font, which blackjack does without: that punctuation, a little more, and a box.
font = open("font", "rb").read(355 if KIT_GAME else 295)
EXTRAS = (38, 42, 59, 60, 61, 62, 64, 91, 93, 94, 95)  # & * ; < = > @ [ ] ^ _
FIRST_EXTRA = 91
BOX = 102
SUITS_IN_UTF8 = (0xE299A5, 0xE299A0, 0xE299A6, 0xE299A3)

PRIME = 999999937  # numbers below this fit in a word, and so take no heap
# The fingerprint of each page, by which blackjack sends only those that change. Other games need
# the room more than the speed.
shown = [0] * oled.PAGES
if REMEMBERS:
    picture = [bytes(oled.WIDTH)] * oled.PAGES


def connect(tries: int) -> None:
    """Look for the display, and draw everything afresh. Some panels miss their first writes."""
    oled.connect(tries)
    for page in range(oled.PAGES):
        shown[page] = 0


def restore() -> None:
    """Send the picture that a V2 has kept to a display that has just been set up."""
    if oled.address:
        try:
            for page in range(oled.PAGES):
                oled.write_columns(page, 0, picture[page])
            oled.switch_on()
        except OSError:
            oled.disconnect()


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
    """Send the page that has been drawn in `pixels`."""
    if REMEMBERS:
        before, picture[page] = picture[page], bytes(pixels[oled.FIRST_COLUMN :])
        if not oled.address or picture[page] == before:
            return
    try:
        oled.send_page()
        if not KIT_GAME:
            shown[page] = mark
        if not REMEMBERS and page == oled.PAGES - 1:  # it is drawn last
            oled.switch_on()
    except OSError:
        oled.disconnect()


def capitals(page: int, left: str, right: str) -> None:
    """A smaller text(), for blackjack on a V1: it takes only capitals, digits and a few signs."""
    # Joined as bytes, because a V1 is slow to make each new str.
    line = bytes(left, "utf-8") + b" " * (LETTERS - len(left) - len(right)) + bytes(right, "utf-8")
    write(page, line)


def text(page: int, left: object, right: object = "") -> None:
    """Write text or a number from each end of a page, 0 to 7. A page holds 21 characters."""
    start = bytes(signs(bytes(str(left), "utf-8")))
    end = bytes(signs(bytes(str(right), "utf-8")))
    write(page, start + b" " * (LETTERS - len(start) - len(end)) + end)


def signs(words: bytes) -> bytearray:
    """The font's code for each character. Small letters become capitals, and unknown ones a box.

    `words` is UTF-8. The caller encodes it, since doing so here would nest too deeply for a V1.
    """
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
    mark = 0 if KIT_GAME else fingerprint(line)
    if REMEMBERS or oled.address and (KIT_GAME or shown[page] != mark):
        oled.start_page(page)
        x = oled.FIRST_COLUMN
        for code in line[:LETTERS]:
            if code > SPACE:
                stamp(x, code, 0)
            x += 6
        send(page, mark)


def cards(page: int, hand: "list[int] | bytearray") -> None:
    """Draw a list of cards, small, on `page` and the page below. Only the last 16 fit."""
    hand = hand[-16:]
    step = oled.WIDTH // max(9, len(hand))
    mark = 0 if KIT_GAME else fingerprint(bytes(hand))
    for lower in range(2):
        mark += lower
        if REMEMBERS or oled.address and (KIT_GAME or shown[page] != mark):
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


def card(page: int, x: int, card: "int | None", marked: bool = False) -> None:
    """Draw one card on `page` and the page below, from column `x`, 0 to 113. None rubs one out.

    The rest of the screen stays as it is. A card is 15 columns wide, and its rank and suit are on
    its upper page, so the next card of a pile can go one page down. A marked card is dark.
    """
    if not (0 <= x <= oled.WIDTH - CARD_WIDTH and 0 <= page < oled.PAGES):
        raise ValueError("that is off the screen")
    for lower in range(min(2, oled.PAGES - page)):
        oled.start_page(page)  # only to blank `pixels`, of which the card borrows the start
        if card is not None:
            paint(card, lower, marked)
        send_columns(
            page + lower, x, bytes(pixels[oled.FIRST_COLUMN : oled.FIRST_COLUMN + CARD_WIDTH])
        )


def paint(card: int, lower: int, marked: bool) -> None:
    """Put the upper or the lower half of a card at the start of `pixels`."""
    left = oled.FIRST_COLUMN
    for column in range(1, CARD_WIDTH - 1):
        chequers = 0xAA >> column % 2 & 0xFC >> 3 * lower if card == FACE_DOWN else 0
        pixels[left + column] = (0xFF >> lower) ^ chequers
        if marked:
            pixels[left + column] = chequers | 0x40 * lower
    pixels[left] = pixels[left + CARD_WIDTH - 1] = 0x3F if lower else 0xFE  # round corners
    if not lower and card != FACE_DOWN:
        stamp(left + 1, RANK_SIGNS[card % 13] if card < 52 else JOKER_SIGN, 1)
        stamp(left + 7, FIRST_SUIT + card // 13 if card < 52 else JOKER_SIGN, 1)


def send_columns(page: int, x: int, columns: bytes) -> None:
    if REMEMBERS:
        picture[page] = picture[page][:x] + columns + picture[page][x + len(columns) :]
    if oled.address:
        try:
            oled.write_columns(page, x, columns)
        except OSError:
            oled.disconnect()
