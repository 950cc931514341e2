# Made by bitjack for a micro:bit V2 (6b2fac40).
# Your game is at the end: look for "Your game". Before it come the parts of the kit that it uses.
# To use more of the kit: bitjack build --game THIS_FILE --script -o NEW_FILE
# pyright: reportSelfClsParameterName=false, reportMissingImports=false

# ======== The kit ========
class _cards:
    """What cards are called."""
    # Bytes, because a board keeps for good each letter that is picked out of a string.
    RANKS = b"A23456789TJQK"
    SUITS = b"HSDC"  # hearts, spades, diamonds, clubs
    JOKER = 52

    def name(card):
        """Two characters, such as "AH", "TC" or, for a joker, "JK"."""
        return "JK" if card >= _cards.JOKER else "%c%c" % (_cards.RANKS[card % 13], _cards.SUITS[card // 13])


class _art:
    """The lettering and the pictures. A hex keeps these in files."""
    from struct import pack_into
    FONT = (
        b'\x00\x00\x00\x00\x00\x00\x00_\x00\x00\x00\x03\x00\x03\x00\x14>\x14>\x14$*\x7f*\x12'
        b'#\x13\x08db\x15\n\x15\n\x15\x00\x00\x03\x00\x00\x00\x00>A\x00\x00A>\x00\x00'
        b'\x12\x0e\x07\x0e\x12\x08\x08>\x08\x08\x00@ \x00\x00\x00\x08\x08\x08\x00\x00\x00@\x00\x00'
        b'@0\x08\x06\x01>AIA>\x00B\x7f@\x00bQIIFAIII6'
        b'\x0f\x08\x08\x7f\x08GEEE9>EEE8\x01\x01q\r\x036III6'
        b'\x0eQQQ>\x00\x00$\x00\x00\x07\x0f\x1e\x0f\x07\x0c\x0e\x1f\x0e\x0c\x04\n\x11\n\x04'
        b'\x0c\x0f\x1b\x0f\x0c\x02\x01Y\t\x06\x7f\x00\x7fA\x7f~\t\t\t~\x7fIII6'
        b'>AAAA\x7fAAA>\x7fIIIA\x7f\t\t\t\x01>AAIy'
        b'\x7f\x08\x08\x08\x7f\x00A\x7fA\x00 @AA?\x7f\x08\x08\x14c\x7f@@@@'
        b'\x7f\x02\x04\x02\x7f\x7f\x02\x04\x08\x7f>AAA>\x7f\t\t\t\x06>AQ!^'
        b'\x7f\t\t\x19fFIII1\x01\x01\x7f\x01\x01?@@@?\x0f0@0\x0f'
        b'\x7f \x10 \x7fc\x14\x08\x14c\x07\x08x\x08\x07aQIEC6IU"P'
        b'*\x1c>\x1c*\x00@4\x00\x00\x08\x14"A\x00\x14\x14\x14\x14\x14\x00A"\x14\x08'
        b'>A]U\x1e\x00\x7fAA\x00\x00AA\x7f\x00\x04\x02\x01\x02\x04@@@@@'
        b'\x7fAAA\x7f'
    )

    class File:
        def __init__(self, data):
            self.data = data
            self.place = 0

        def read(self, count):
            self.place += count
            return self.data[self.place - count : self.place]

        def readinto(self, buffer):
            _art.pack_into("%ds" % len(buffer), buffer, 0, self.read(len(buffer)))


class _settings:
    """What a build can choose. Edit a value here, or override it with an option of `bitjack`."""
    STACK = b'\x0c\x10'
    COLUMN_OFFSET = 0
    FULL = True
    BOARD = 'v2'


class _oled:
    """An SSD1306 or SH1106 display on the I2C bus. It knows nothing of cards."""
    from microbit import i2c
    from struct import pack_into
    WIDTH = 128
    PAGES = 8
    PIXELS = 0x40  # a write that starts with this is pixels; with 0, commands
    COMMAND = 0x80  # one command follows, and then another of these three bytes
    FROM_THE_LEFT = bytes((COMMAND, _settings.COLUMN_OFFSET, COMMAND, 0x10, PIXELS))
    FIRST_COLUMN = 7
    BUS_HZ = 400000
    # The panel keeps its settings when the micro:bit resets, so nothing is left to a default.
    SETUP = (
        b"\x00"
        b"\x2e\xd6\x00\x23\x00"  # no scrolling, zoom or fading
        b"\xd5\x80\xa8\x3f\xd3\x00\x40"  # the usual clock; 64 rows, from the first
        b"\x20\x02"  # page addressing, the only kind that an SH1106 has
        b"\xa1\xc8\xda\x12"  # upright, on the usual wiring
        b"\x81\xcf\xd9\xf1\xdb\x30"  # contrast and drive levels
        b"\xa4\xa6"  # show the memory, not inverted
        b"\x8d\x14"  # the charge pump, without which it stays dark
    )
    address = 0  # 0 while there is no display
    # Made once: late in a game, a V1's free memory may be in pieces too small for it.
    message = bytearray(FIRST_COLUMN + WIDTH)
    # On import, because a board's bus starts at a quarter of this speed, which is too slow to draw.
    i2c.init(freq=BUS_HZ)

    def connect(tries):
        """Find the display and set it up. Each try that fails costs a V1 58 ms."""
        if _settings.BOARD == "v2" and _oled.address:
            tries *= 2  # it was there, so one unanswered write is not enough to give it up
        for attempt in range(tries):
            _oled.address = 0x3C + attempt % 2
            try:
                _oled.i2c.write(_oled.address, _oled.SETUP)
                if _settings.BOARD == "v2":
                    _oled.i2c.init(freq=_oled.BUS_HZ)  # its runtime slows the bus down after an error
                return
            except OSError:
                _oled.address = 0

    def disconnect():
        """After a write has failed, draw nothing until connect() finds the display again."""
        _oled.address = 0

    def start_page(page):
        """Blank `message`, and address it to a page. Its columns are message[FIRST_COLUMN:]."""
        _oled.pack_into("BB133s", _oled.message, 0, _oled.COMMAND, 0xB0 + page, _oled.FROM_THE_LEFT)  # "s" pads with zeros

    def send_page():
        _oled.i2c.write(_oled.address, _oled.message)

    def switch_on():
        """Do this after drawing, since the display's memory starts full of noise."""
        _oled.i2c.write(_oled.address, b"\x00\xaf")


class _draw:
    """Lines of text and rows of cards on the OLED, for any card game."""
    LETTERS = 21  # in a line
    FACE_DOWN = 255
    # art/font.oled.txt runs from space to Z, and keeps the cards' signs in place of some punctuation.
    SPACE = 32
    RANK_SIGNS = b"A23456789@JQK"
    FIRST_SUIT = 59  # ord(";")
    BACK_SIGN = 38  # ord("&")
    JOKER_SIGN = 42  # ord("*")
    font = _art.File(_art.FONT).read(295)
    # The rest of the font, which only text() needs: that punctuation, a little more, and a box.
    EXTRAS = (38, 42, 59, 60, 61, 62, 64, 91, 93, 94, 95)  # & * ; < = > @ [ ] ^ _
    FIRST_EXTRA = 91
    BOX = 102
    WHOLE_FONT = 355  # bytes
    SUITS_IN_UTF8 = (0xE299A5, 0xE299A0, 0xE299A6, 0xE299A3)
    PRIME = 999999937  # a board keeps any smaller number without using the heap
    shown = [0] * _oled.PAGES  # the fingerprint of each page

    def connect(tries=6):
        """Look for the display, and draw everything afresh. Some panels miss their first writes."""
        _oled.connect(tries)
        for page in range(_oled.PAGES):
            _draw.shown[page] = 0

    def fingerprint(content):
        """A number that stands for what a page shows.

        Keeping the content itself would scatter it over a V1's heap, until no gap was left for a call.
        The last byte lets a trailing 0, the ace of hearts, count. hash() makes a long number short.
        """
        return hash(int.from_bytes(content + b"!", "little") % _draw.PRIME)

    def stamp(x, code, down):
        """Flip the pixels of one character, so that it is light on dark or dark on light."""
        start = code * 5 - 160
        for column in _draw.font[start : start + 5]:
            x += 1
            _oled.message[x] ^= column << down

    def send(page, mark):
        try:
            _oled.send_page()
            _draw.shown[page] = mark
            if page == _oled.PAGES - 1:  # it is drawn last
                _oled.switch_on()
        except OSError:
            _oled.disconnect()

    def text(page, left, right=""):
        """Write any text, or a number, from each end of a page."""
        start = bytes(_draw.signs(bytes(str(left), "utf-8")))
        end = bytes(_draw.signs(bytes(str(right), "utf-8")))
        _draw.write(page, start + b" " * (_draw.LETTERS - len(start) - len(end)) + end)

    def signs(words):
        """Where the font has each character: a small letter's capital, or a box if it has nothing.

        It takes UTF-8, since uflash's MicroPython knows no other text. The caller converts it, because
        a V1 could not do so this many calls deep.
        """
        if len(_draw.font) < _draw.WHOLE_FONT:
            _draw.font = _art.File(_art.FONT).read(_draw.WHOLE_FONT)
        found = bytearray()
        last = 0
        for code in words[: 4 * _draw.LETTERS]:  # a character takes up to four bytes
            if code >> 6 != 2:  # the first byte of a character, or the only one
                last = 0
                sign = code - 32 if 97 <= code <= 122 else code
                if _draw.EXTRAS.count(sign):  # `in` would need more of a V1's stack
                    sign = _draw.FIRST_EXTRA + _draw.EXTRAS.index(sign)
                elif not _draw.SPACE <= sign < _draw.FIRST_EXTRA:
                    sign = _draw.BOX
                found.append(sign)
            last = (last & 0xFFFF) << 8 | code
            if _draw.SUITS_IN_UTF8.count(last):
                found[-1] = _draw.FIRST_SUIT + _draw.SUITS_IN_UTF8.index(last)
        return found[:_draw.LETTERS]

    def write(page, line):
        mark = _draw.fingerprint(line)
        if _oled.address and _draw.shown[page] != mark:
            _oled.start_page(page)
            x = _oled.FIRST_COLUMN
            for code in line[:_draw.LETTERS]:
                if code > _draw.SPACE:
                    _draw.stamp(x, code, 0)
                x += 6
            _draw.send(page, mark)

    def cards(page, hand):
        """Lay out cards over two pages, ranks above suits. Only the last 16 fit."""
        hand = hand[-16:]
        step = _oled.WIDTH // max(9, len(hand))
        mark = _draw.fingerprint(bytes(hand))
        for lower in range(2):
            mark += lower
            if _oled.address and _draw.shown[page] != mark:
                _oled.start_page(page)
                x = _oled.FIRST_COLUMN
                for card in hand:
                    for column in range(x + 1, x + step - 2):
                        _oled.message[column] = 0xFF >> lower
                    _oled.message[x] = _oled.message[x + step - 2] = 0x3F if lower else 0xFE  # round corners
                    sign = _draw.FIRST_SUIT + card // 13 if lower else _draw.RANK_SIGNS[card % 13]
                    if card >= 52:
                        sign = _draw.BACK_SIGN if card == _draw.FACE_DOWN else _draw.JOKER_SIGN
                    _draw.stamp(x + step // 2 - 4, sign, 1)
                    x += step
                _draw.send(page, mark)
            page += 1


class _buttons:
    """Presses of A, B and both together."""
    from microbit import button_a, button_b, running_time, sleep
    from utime import ticks_diff
    B = 2
    INTERRUPTED = 4  # not a press: `chore` cut the wait short
    POLL_MS = 10  # the runtime's debouncing makes every press last 40 ms or more
    # A job to keep doing all through every wait. If it returns True, wait() gives up.
    chore = None

    def held():
        return _buttons.button_a.is_pressed() + _buttons.B * _buttons.button_b.is_pressed()  # True is 1, which is A

    def wait(ms):
        """Wait up to `ms` for a press to start, and then for it to end. Returns it, or 0."""
        began = _buttons.running_time()
        press = 0
        while True:
            down = _buttons.held()
            press |= down
            if _settings.FULL and _buttons.chore and _buttons.chore() and not press:
                return _buttons.INTERRUPTED
            if not down and (press or _buttons.ticks_diff(_buttons.running_time(), began) >= ms):
                return press
            _buttons.sleep(_buttons.POLL_MS)

    def start_question(what):
        """Call this once a question is on show. The log line lets `--keys` answer it."""
        _buttons.wait(0)  # a button that is already down must not answer
        print("ask what=" + what)

    def next_press():
        press = 0
        while not press:
            press = _buttons.wait(1000)
        return press


class _kit:
    """Ask, tell and play sounds, with or without an OLED. docs/kit.md lists the whole kit."""

    def connect():
        """If no OLED is in use, look for one and blank it. Call this before drawing a screen."""
        if not _oled.address:
            _draw.connect(4)
            _kit.clear()

    def clear():
        """Blank the OLED."""
        for page in range(_oled.PAGES):
            _draw.text(page, "")

    def ask(what, ms=None):
        """Wait for a press, and return A, B or BOTH; or 0, if `ms` milliseconds pass first."""
        _buttons.start_question(what)  # its log line lets `--keys` play your game
        return _buttons.next_press() if ms is None else _buttons.wait(ms)


class _stacked:
    """A rigged deal, for tests and demonstrations. An ordinary build leaves all of this out."""
    from random import randrange
    dealt = 0

    def pick(cards, first):
        """Find the stack's next card at or after `first`; once the stack is used up, play fair."""
        for place in range(first, len(cards)):
            if _stacked.dealt < len(_settings.STACK) and cards[place] == _settings.STACK[_stacked.dealt]:
                _stacked.dealt += 1
                return place
        return _stacked.randrange(first, len(cards))


class _main:
    """A deck of cards, and the rules of blackjack. There is no input or output here."""
    from random import randrange

    class Deck:
        """Packs of cards for any game, in order until they are shuffled.

        cards[:discards] have left the table, cards[discards:cursor] are on it, the rest are to come.
        """

        def __init__(self, packs=1, jokers=False):
            pack = 54 if jokers else 52
            self.size = packs * pack
            self.cards = bytearray(bytes(range(pack)) * packs)
            self.fixed = self.size  # cards[:fixed] are in their final order
            self.cursor = self.discards = self.shuffles = 0

        def shuffle(self):
            """Take back every card."""
            # Nothing is mixed yet! Each time a card is needed, peek() picks one at random from those
            # left and swaps it to the top. That is the Fisher-Yates shuffle, done one step at a time:
            # every order is equally likely, and the player never waits for 312 cards to be mixed.
            self.cursor = self.discards = self.fixed = 0
            self.shuffles += 1

        def peek(self):
            """Look at the top card without taking it."""
            if self.cursor == self.size:
                self.recycle()
            if self.cursor == self.fixed:
                self.swap(self.cursor, self.pick())
                self.fixed += 1
            return self.cards[self.cursor]

        def draw(self):
            """Take the top card. It is on the table until discard()."""
            card = self.peek()
            self.cursor += 1
            return card

        def discard(self):
            """Clear the table, so that its cards can come round again."""
            self.discards = self.cursor

        def recycle(self):
            """Shuffle the discards alone, leaving the cards on the table where they are."""
            if not self.discards:
                raise IndexError("no cards")
            held = self.size - self.discards
            for place in range(held):
                self.swap(place, self.discards + place)
            self.shuffle()
            self.cursor = self.fixed = held

        def pick(self):
            """Choose the next card's place. The top card must have its chance too, or it is unfair."""
            return _stacked.pick(self.cards, self.cursor) if _settings.STACK else _main.randrange(self.cursor, self.size)

        def swap(self, one, other):
            self.cards[one], self.cards[other] = self.cards[other], self.cards[one]


# An import looks here before it looks for a file.
import sys as _sys
import __main__ as _script
_sys.modules["cards"] = _cards
_sys.modules["draw"] = _draw
_sys.modules["kit"] = _kit
_sys.modules["main"] = _main
_sys.modules["verdict"] = _script


# ======== Your module verdict ========
__name__ = "verdict"
def winner(a, b):
    return "A" if a % 13 > b % 13 else "B"  # a tie goes to B

__name__ = "__main__"
# ======== Your game ========
"""War, with its words in a module of its own."""

import cards
import draw
import kit
import verdict
from main import Deck

deck = Deck()
deck.shuffle()

while True:
    kit.connect()
    kit.ask("deal")
    print("kit", "edited")
    deck.discard()
    a = deck.draw()
    b = deck.draw()
    draw.cards(2, [a, b])
    print("kit", cards.name(a), cards.name(b), verdict.winner(a, b))
