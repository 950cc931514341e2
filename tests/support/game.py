"""The game on the shim, played through its buttons and read from its pixels."""

from bitjack.build import gather
from bitjack.build.pack import launcher
from bitjack.log.events import parse_line
from bitjack.source import art
from bitjack.source.cards import parse_cards
from bitjack.source.rules import Rules
from bitjack.source.settings import Settings
from host_sim.board import Hardware
from host_sim.driver import Driver
from host_sim.shim import ShimBoard

LED_PICTURES = art.read_sheet(art.ART / "pictures.leds.txt")
FONT = {
    art.pack_oled(glyph): " " if name == "space" else name
    for name, glyph in art.read_sheet(art.ART / "font.oled.txt").items()
}


def saved(sequence, bank=500, *more):
    """The files of a board that has saved `sequence` times."""
    record = [1, sequence, bank, *more]
    check = 0
    for number in record:
        check = (check * 251 + number) % 65521
    return {f"save{sequence % 2}": " ".join(map(str, [check, *record])).encode()}


class Game(Driver):
    """A board that has started, and is at its first question."""

    def __init__(
        self,
        stack="",
        rules="",
        *,
        full=False,
        display=None,
        files=None,
        hardware=None,
        **options,
    ):
        table = Rules.parse(rules)
        settings = Settings(rules=table, stack=parse_cards(stack, table.code[0]), **options)
        program = gather.program(settings, full=full, display=display or "either")
        rom = program.files()
        if not full and not display:  # as a V1 does at every start, look for an OLED and choose
            rom["settings.py"] += f"\n{launcher.V1_CHOICE}\nDISPLAY = f\n".encode()
        self.hardware = hardware or Hardware.create(seed=1, panel=settings.panel)
        entry = f"{program.entry}.py"
        super().__init__(ShimBoard(files or {}, self.hardware, rom=rom, entry=entry))
        self.asked = self.wait_for("ask")

    def events(self, *words):
        return [line for line in self.lines if line.split(" ")[0] in words]

    def last(self, word):
        return parse_line(self.events(word)[-1]).values

    def restart(self):
        self.press("")
        self.board.reset()
        return self.wait_for("ask")

    def leds(self):
        """The name of the picture on the LEDs, or None."""
        rows = self.hardware.leds.rows()
        return next((name for name, picture in LED_PICTURES.items() if picture == rows), None)

    def watch_leds(self, ms):
        """The pictures that come and go in the next `ms`."""
        seen = [self.leds()]
        for _ in range(ms // 10):
            self.run(10)
            if self.leds() != seen[-1]:
                seen.append(self.leds())
        return seen

    def columns(self, page):
        lit = self.hardware.oled.lit
        return bytes(sum(lit(x, page * 8 + y) << y for y in range(8)) for x in range(128))

    def text(self, page):
        """A line written by draw.text, with single spaces."""
        columns = self.columns(page)
        return " ".join("".join(FONT[columns[x : x + 5]] for x in range(1, 127, 6)).split())

    def cards(self, page):
        """The cards drawn by draw.cards, such as ["A hearts", "back back"]."""
        ranks, suits = self.columns(page), self.columns(page + 1)
        found = []
        start = 0
        while ranks[start]:
            width = ranks.index(0, start) - start
            x = start + (width + 1) // 2 - 3
            rank = bytes((0xFF ^ column) >> 1 for column in ranks[x : x + 5])
            suit = bytes((0x7F ^ column) >> 1 for column in suits[x : x + 5])
            found.append(f"{FONT[rank]} {FONT[suit]}")
            start = min(start + width + 1, 127)
        return found
