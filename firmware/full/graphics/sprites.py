"""The full edition's art and lettering, from the sheets in art/, and ways to combine them.

A picture is a list of strips: one for each 8-pixel page, with a byte for each column.
"""

from array import array

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    Picture = Sequence[bytes | bytearray]


def named(*names: str) -> int:
    """The number of a picture in art/scenery.sprites.txt. Any further names get the next numbers.

    `bitjack` puts the number in the place of each call, so names take no memory.
    """
    raise ValueError('write sprites.named("NAME")')


SUIT = named("heart", "spade", "diamond", "club")
SMALL_SUIT = named("small-heart", "small-spade", "small-diamond", "small-club")
COURT = named("jack", "queen", "king")
BLANK_CARD = named("blank-card")
CARD_BACK = named("card-back")
SPARKLE = named("sparkle1", "sparkle2", "sparkle3")
PILE = named("each-pile")  # + a place in BETS; the picture for a bet of 50 is pile50
PORTRAIT = named("dealer")
CARDS = named("cards")
TROPHY = named("trophy")
ROBOT = named("robot")
NOTES = named("notes")
LOGO = named("logo")

# The dealer's moods.
CALM = named("calm")
BLINKING = named("blinking")
WATCHFUL = named("watchful")
SMUG = named("smug")
GLUM = named("glum")
SHOCKED = named("shocked")
STERN = named("stern")

# The letters of both fonts; the bold one stops at Z. Some signs stand in for pictures:
# @ is a narrow 10, / a tick, * a cross, and < and > are the buttons A and B.
LETTERS = b" !+-0123456789@ABCDEFGHIJKLMNOPQRSTUVWXYZ$%,.:=/*<>?"
# For each character code, its index in LETTERS, or that of `?`. A dict would be five times larger.
PLACES = bytes([LETTERS.find(bytes((code,))) % len(LETTERS) for code in range(92)])
KEY_SIGNS = {"A": "< %s", "B": "%s >", "AB": "<> %s"}


class SpriteSheet:
    """Pictures end to end, each after two bytes: its height in pages and its width."""

    def __init__(self, name: str) -> None:
        self.data = data = open(name, "rb").read()
        self.starts = array("H")
        start = 0
        while start < len(data):
            self.starts.append(start + 2)
            start += 2 + data[start] * data[start + 1]

    def picture(self, number: int) -> list[bytes]:
        data = self.data
        start = self.starts[number]
        width = data[start - 1]
        end = start + data[start - 2] * width
        return [data[strip : strip + width] for strip in range(start, end, width)]

    def write(self, text: str, page: int) -> bytes:
        """One page of letters side by side. One that the font lacks comes out as its last."""
        data = self.data
        letters = []
        for code in text.encode():  # bytes, because a board is slow to make each one-letter str
            start = self.starts[PLACES[code if code < 91 else 91]]
            width = data[start - 1]
            start += page * width
            letters.append(data[start : start + width])
        return b"\0".join(letters)


scenery = SpriteSheet("scenery")
small_font = SpriteSheet("small")
bold_font = SpriteSheet("bold")


def get(number: int) -> list[bytes]:
    return scenery.picture(number)


def small(text: str) -> list[bytes]:
    return [small_font.write(text, 0)]


def bold(text: str) -> "Picture":
    return [bold_font.write(text, 0), bold_font.write(text, 1)]


def dealer(mood: int) -> "Picture":
    face = get(PORTRAIT)
    face[1] = get(mood)[0]
    return face


def blank(width: int, pages: int) -> list[bytearray]:
    return [bytearray(width) for _ in range(pages)]


def panel(width: int, height: int, top: int = 0) -> list[bytearray]:
    """A white box with round corners, `top` pixels down."""
    inside, near_edge, edge = [(1 << height - 2 * cut) - 1 << top + cut for cut in range(3)]
    strips = []
    for shift in range(0, top + height, 8):
        corner = bytes((edge >> shift & 255, near_edge >> shift & 255))
        middle = bytes((inside >> shift & 255,)) * (width - 4)
        strips.append(bytearray(corner + middle + corner[1:] + corner[:1]))
    return strips


def stamp(paper: list[bytearray], x: int, y: int, picture: "Picture") -> None:
    """Flip the pixels of `paper` under a picture. Unlike frame.put it takes any y, but is slow."""
    page, down = divmod(y, 8)
    for strip in picture:
        column = x
        for bits in strip:
            if bits:
                bits <<= down
                paper[page][column] ^= bits & 255
                if bits > 255:
                    paper[page + 1][column] ^= bits >> 8
            column += 1
        page += 1


def stamp_centred(paper: list[bytearray], y: int, picture: "Picture") -> list[bytearray]:
    stamp(paper, (len(paper[0]) - len(picture[0]) + 1) // 2, y, picture)
    return paper


def bits(strip: "bytes | bytearray") -> int:
    """A strip as one long number. The board works on that far faster than byte by byte."""
    return int.from_bytes(strip, "little")


def padded(strip: "bytes | bytearray", width: int) -> bytes:
    spare = max(0, width - len(strip))
    return bytes(spare // 2) + bytes(strip) + bytes(spare - spare // 2)


def lozenge(strip: "bytes | bytearray") -> list[bytes]:
    """Small letters, turned dark on white."""
    white = bits(b"\x7f" * len(strip))
    return [b"\x3e\x7f" + (bits(strip) ^ white).to_bytes(len(strip), "little") + b"\x7f\x3e"]


def label(text: str) -> list[bytes]:
    return lozenge(small_font.write(text, 0))


def plaque(text: str, white: bool) -> "Picture":
    """Bold letters on white or in an outline. It is three pages high, and fills the middle one."""
    letters = bold(text)
    width = len(letters[0]) + 8
    paper = panel(width, 13, 3)
    if not white:
        stamp(paper, 1, 0, panel(width - 2, 11, 4))
    return edged(stamp_centred(paper, 5, letters), b"\0")


def edged(paper: "Picture", right: bytes = b"") -> "Picture":
    """With a dark column on the left, to part it from whatever is beneath."""
    return [b"\0" + bytes(strip) + right for strip in paper]


def key_bar(keys: str) -> "Picture":
    """Lay out "A:HIT B:STAND AB:MORE" as the board does: A on the left and B on the right."""
    bar = 0
    for key in keys.split():
        name, action = key.split(":")
        strip = small_font.write(KEY_SIGNS[name] % action, 0)
        spare = 128 - len(strip)
        x = 0 if name == "A" else spare if name == "B" else spare // 2 - 3
        bar |= bits(strip) << 8 * x + 1  # and a pixel down, clear of the cards
    return [bar.to_bytes(128, "little")]
