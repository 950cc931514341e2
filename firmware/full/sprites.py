"""The full edition's art and lettering, from the sheets in art/, and ways to combine them."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from frame import Picture

# Where each run of pictures starts in art/scenery.sprites.txt.
SUIT = 0  # + 0 to 3
SMALL_SUIT = 4
COURT = 8  # + 0 to 2: jack, queen, king
BACK_PATTERN = 11
SPARKLE = 12  # + 0 to 2, growing
CHIP_TOP = 15
CHIP_EDGE = 16
PORTRAIT = 17
TROPHY = 18
ROBOT = 19
NOTES = 20
CALM = 21  # this and the next six are the dealer's moods
BLINKING = 22
WATCHFUL = 23
SMUG = 24
GLUM = 25
SHOCKED = 26
STERN = 27
LOGO = 28

# The order of both fonts; the bold one stops at Z. Some signs stand in for pictures:
# @ is a narrow 10, / a tick, * a cross, and < and > are the buttons A and B.
LETTERS = " !+-0123456789@ABCDEFGHIJKLMNOPQRSTUVWXYZ$%,.:=/*<>?"


class Sheet:
    """Pictures end to end, each after two bytes: its height in pages and its width."""

    def __init__(self, name: str) -> None:
        self.data = data = open(name, "rb").read()
        self.starts = []
        start = 0
        while start < len(data):
            self.starts.append(start)
            start += 2 + data[start] * data[start + 1]

    def picture(self, number: int) -> "Picture":
        data = self.data
        start = self.starts[number] + 2
        width = data[start - 1]
        end = start + data[start - 2] * width
        return [data[strip : strip + width] for strip in range(start, end, width)]

    def write(self, text: str, pages: int) -> "Picture":
        """Letters side by side. One that the font lacks comes out as the font's last."""
        letters = [self.picture(LETTERS.find(letter)) for letter in text]
        return [b"\0".join([letter[page] for letter in letters]) for page in range(pages)]


scenery = Sheet("scenery")
small_font = Sheet("small")
bold_font = Sheet("bold")


def get(number: int) -> "Picture":
    return scenery.picture(number)


def small(text: str) -> "Picture":
    return small_font.write(text, 1)


def bold(text: str) -> "Picture":
    return bold_font.write(text, 2)


def dealer(mood: int) -> "Picture":
    top, _, bottom = get(PORTRAIT)
    return top, get(mood)[0], bottom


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


def label(text: str) -> "Picture":
    """Dark letters on a white lozenge."""
    letters = small(text)
    return stamp_centred(panel(len(letters[0]) + 6, 7), 0, letters)


def banner(text: str, white: bool) -> "Picture":
    """Bold letters across the whole screen, on white or between two lines."""
    edges = (b"\xfe", b"\xff") if white else (b"\x02", b"\x80")
    return stamp_centred([bytearray(edge * 128) for edge in edges], 4, bold(text))


def key_bar(keys: str) -> "Picture":
    """Lay out "A:HIT B:STAND AB:MORE" as the board does: A on the left and B on the right."""
    paper = blank(128, 1)
    for key in keys.split():
        name, action = key.split(":")
        if name == "A":
            stamp(paper, 0, 1, small("< " + action))
        elif name == "B":
            letters = small(action + " >")
            stamp(paper, 128 - len(letters[0]), 1, letters)
        else:
            letters = small("<> " + action)
            stamp(paper, 61 - len(letters[0]) // 2, 1, letters)
    return paper
