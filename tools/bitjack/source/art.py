"""Pack firmware/art/ for the board, and turn the names of pictures into their numbers.

An LED picture packs to a byte a pixel for a V1. A V2 has less room, so there it is the numbers of
its five rows, and the different rows end the file, last first. A letter of font.oled.txt packs to a
byte a column. A sprite packs to the OLED's pages of columns, after its height in pages and width.
"""

import ast
import re
from difflib import get_close_matches
from functools import lru_cache
from pathlib import Path

from bitjack.files import read_text
from bitjack.source.bets import bad_bets, read_bets
from bitjack.source.loader import FIRMWARE, LARGEST_SOURCE, error_at, module_paths, shown
from bitjack.source.sheets import Picture as Picture
from bitjack.source.sheets import Sheet

ART = FIRMWARE / "art"
FIRST_ROW = 40  # the first row's number: a printable character, so that a script stays short
MOST_ROWS = 256 - FIRST_ROW

# The pictures that take the places of some characters in the fonts.
OLED_SIGNS = {" ": "space", "&": "back", "*": "joker", "@": "ten"}
OLED_SIGNS |= {";": "hearts", "<": "spades", "=": "diamonds", ">": "clubs"}
OLED_EXTRAS = [*"&*;<=>@[]^_", "box"]  # they follow Z, in the order of draw.EXTRAS
SPRITE_SIGNS = {" ": "space", "@": "ten", "/": "tick", "*": "cross"}
SPRITE_SIGNS |= {"<": "button-a", ">": "button-b"}


def read_sheet(path: Path) -> dict[str, Picture]:
    return Sheet(path).pictures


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


class Numbering:
    """The order in which a sheet's pictures are packed."""

    def __init__(self, sheet: Sheet) -> None:
        self.sheet = sheet
        self.order = list(sheet.pictures)
        self.numbers = {name: number for number, name in enumerate(self.order)}

    def run(self, names: list[str]) -> int:
        """Where these pictures follow one another. If they do nowhere, they are packed again."""
        for start in range(len(self.order)):
            if self.order[start : start + len(names)] == names:
                return start
        self.order += names
        return len(self.order) - len(names)

    def pictures(self) -> list[Picture]:
        return [self.sheet.pictures[name] for name in self.order]


class Art:
    """Give every module to `with_numbers`, and then take the `files`."""

    def __init__(self) -> None:
        self.leds = Numbering(Sheet(ART / "pictures.leds.txt", range(5, 6), range(5, 6)))
        self.scenery = Numbering(Sheet(ART / "scenery.sprites.txt"))
        self.ride = Numbering(Sheet(ART / "ride.sprites.txt"))
        bets = read_bets()
        for bet in bets:
            if f"bet{bet}" not in self.leds.numbers:
                sheet = shown(self.leds.sheet.path)
                raise bad_bets(f"a bet of {bet} has no picture: draw bet{bet} in {sheet}")
        self.leds.numbers["each-bet"] = self.leds.run([f"bet{bet}" for bet in bets])
        self.scenery.numbers["each-pile"] = self.scenery.run(list(map(self._pile, bets)))

    def _pile(self, bet: int) -> str:
        """A bet with no pile of its own has the next smaller one. Its value is written below."""
        self.scenery.sheet.require(["pile10"])
        piles = (f"pile{chips}" for chips in range(bet, 0, -10))
        return next(name for name in piles if name in self.scenery.numbers)

    def with_numbers(self, source: str, path: Path, modules: set[str]) -> str:
        """Put a number for each `leds.named("win")`, where `leds` is among our `modules`."""
        if "named" not in source:
            return source
        sheets = {"leds": self.leds, "sprites": self.scenery, "ride_art": self.ride}
        calls = {f"{name}.named": sheets[name] for name in sheets.keys() & modules}
        if path.stem in sheets.keys() & modules and path.is_relative_to(FIRMWARE):
            calls["named"] = sheets[path.stem]
        try:
            found = [call for call in _calls_of_named(source) if ast.unparse(call.func) in calls]
        except SyntaxError as error:
            raise error_at(path, error.lineno or 1, error.msg) from None
        lines = source.encode().split(b"\n")  # the parser's columns count bytes
        for call in sorted(found, key=lambda call: (call.lineno, call.col_offset), reverse=True):
            number = self._number(calls[ast.unparse(call.func)], call, path)
            first, last = call.lineno - 1, (call.end_lineno or 0) - 1
            text = b"(%d%s)" % (number, b"\n" * (last - first))  # tracebacks keep their lines
            text = lines[first][: call.col_offset] + text + lines[last][call.end_col_offset :]
            lines[first : last + 1] = text.split(b"\n")
        return b"\n".join(lines).decode()

    def _number(self, numbering: Numbering, call: ast.Call, path: Path) -> int:
        names = [str(arg.value) for arg in call.args if isinstance(arg, ast.Constant)]
        if not names or len(names) != len(call.args):
            raise error_at(path, call.lineno, 'give named() a name in quotes, like named("win")')
        sheet = numbering.sheet
        for name in names:
            if name not in (sheet.pictures if names[1:] else numbering.numbers):
                problem = f"there is no picture {name[:40]!r} in {shown(sheet.path)}"
                near = get_close_matches(name, sheet.pictures, 1)
                cure = f"line {sheet.lines[near[0]]} there has {near[0]!r}" if near else "draw it"
                raise error_at(path, call.lineno, f"{problem}: {cure}")
        return numbering.run(names) if names[1:] else numbering.numbers[names[0]]

    def _led_pictures(self, board: str) -> bytes:
        if board == "v1":
            return b"".join(map(pack_leds, self.leds.pictures()))
        rows = [b"%d%d%d%d%d" % tuple(row) for picture in self.leds.pictures() for row in picture]
        different = list(dict.fromkeys(rows))
        if len(different) > MOST_ROWS:
            problem = (
                f"these pictures have {len(different)} different rows, and a V2 holds {MOST_ROWS}"
            )
            raise self.leds.sheet.error(1, f"{problem}: remove some")
        return bytes(FIRST_ROW + different.index(row) for row in rows) + b"".join(
            reversed(different)
        )

    def files(self, board: str = "v1") -> dict[str, bytes]:
        """Every sheet, under the name by which the firmware opens it."""
        ascii_order = [OLED_SIGNS.get(chr(code), chr(code)) for code in range(32, ord("Z") + 1)]
        letters = [SPRITE_SIGNS.get(letter, letter) for letter in _sprite_letters()]
        font = Sheet(ART / "font.oled.txt", range(5, 6), range(7, 9))
        small = Sheet(ART / "small.sprites.txt", heights=range(6, 9))
        bold = Sheet(ART / "bold.sprites.txt", heights=range(9, 17))
        bold_letters = letters[: letters.index("Z") + 1]
        return {
            "pictures": self._led_pictures(board),
            "scenery": b"".join(map(pack_sprite, self.scenery.pictures())),
            "font": b"".join(map(pack_oled, _letters(font, ascii_order + OLED_EXTRAS))),
            "bus": b"".join(map(pack_sprite, self.ride.pictures())),
            "small": b"".join(map(pack_sprite, _letters(small, letters))),
            "bold": b"".join(map(pack_sprite, _letters(bold, bold_letters))),
        }


@lru_cache(maxsize=64)  # the editions have most modules in common
def _calls_of_named(source: str) -> list[ast.Call]:
    calls = (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call))
    return [c for c in calls if getattr(c.func, "attr", getattr(c.func, "id", "")) == "named"]


def _letters(font: Sheet, names: list[str]) -> list[Picture]:
    font.require(names)
    for name, line in font.lines.items():
        if name not in names:
            raise font.error(line, f"{name!r} is not a letter of this font: remove it")
    return [font.pictures[name] for name in names]


def _sprite_letters() -> str:
    path = module_paths("full")["sprites"]
    found = re.search(r"^LETTERS = (.*)", read_text(path, LARGEST_SOURCE), re.MULTILINE)
    if not found:
        raise error_at(path, 1, "LETTERS is missing: put it back")
    return str(ast.literal_eval(found[1]), "ascii")
