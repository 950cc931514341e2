"""Reads the full edition's OLED as a person would: by looking for known shapes in its pixels."""

from bitjack.source import art

SMALL, BOLD, SCENERY = (
    art.read_sheet(art.ART / f"{name}.sprites.txt") for name in ("small", "bold", "scenery")
)
SIGNS = {" ": "space", "✓": "tick", "✗": "cross", "Ⓐ": "button-a", "Ⓑ": "button-b", "⑩": "ten"}
SUITS = {"H": "heart", "S": "spade", "D": "diamond", "C": "club"}
MOODS = ("calm", "blinking", "watchful", "smug", "glum", "shocked", "stern")
SWAP = str.maketrans("01", "10")
DEALERS_PAGE, PLAYERS_PAGE = 0, 4


def shape(picture):
    return ["".join("1" if level else "0" for level in row) for row in picture]


def lettering(text, font):
    letters = [shape(font[SIGNS.get(letter, letter)]) for letter in text]
    return ["0".join(rows) for rows in zip(*letters, strict=False)]  # some signs have a tail


class OledText:
    def __init__(self, hardware):
        pixels = "".join(map(str, hardware.oled.picture()))
        self.rows = [pixels[start : start + 128] for start in range(0, len(pixels), 128)]

    def __repr__(self):
        return "\n" + "\n".join(self.rows).replace("0", " ").replace("1", "#")

    def find(self, rows, dark=False):
        """Every x and y at which the shape is, whole."""
        rows = [row.translate(SWAP) for row in rows] if dark else rows
        found = []
        for y in range(len(self.rows) - len(rows) + 1):
            x = self.rows[y + 2].find(rows[2])
            while x >= 0:
                if all(self.rows[y + n].startswith(row, x) for n, row in enumerate(rows)):
                    found.append((x, y))
                x = self.rows[y + 2].find(rows[2], x + 1)
        return found

    def says(self, text, font=SMALL):
        rows = lettering(text, font)
        return bool(self.find(rows) or self.find(rows, dark=True))

    def shouts(self, text):
        return self.says(text, BOLD)

    def highlights(self, text):
        return bool(self.find(lettering(text, SMALL), dark=True))

    def shows(self, name):
        return bool(self.find(shape(SCENERY[name])))

    def mood(self):
        return next((mood for mood in MOODS if self.shows(mood)), None)

    def total(self, page):
        """The large number to the right of a hand."""
        for total in range(30, 1, -1):
            places = self.find(lettering(str(total), BOLD))
            if any(x > 110 and y // 8 == page for x, y in places):
                return total
        return None

    def hand(self, page):
        """The cards in a row, such as "AH TS ??"."""
        ranks = {
            name: [lettering(sign, font) for font in (BOLD, SMALL)]
            for name, sign in zip("A23456789TJQK", "A23456789⑩JQK", strict=True)
        }
        suits = {
            letter: [shape(SCENERY[size + name]) for size in ("", "small-")]
            for letter, name in SUITS.items()
        }
        pairs = zip(self._inked(ranks, page), self._inked(suits, page), strict=True)
        cards = [rank + suit for rank, suit in pairs]
        backs = [y for _, y in self.find(shape(SCENERY["card-back"])) if y == page * 8]
        return " ".join(cards + ["??"] * len(backs))

    def _inked(self, shapes, page):
        """The names of the shapes that are on the cards with white all round, left to right."""
        found = []
        for name, sizes in shapes.items():
            for rows in sizes:
                edge = ["0" * (len(rows[0]) + 2)]
                framed = edge + [f"0{row}0" for row in rows if "1" in row] + edge
                places = self.find(framed, dark=True)
                found += [(x, name) for x, y in places if 0 <= y - page * 8 < 16]
        return [name for _, name in sorted(found)]
