"""The game on the shim, played through its buttons and read from its pixels."""

import ast

from bitjack import testing
from bitjack.build import gather
from bitjack.build.pack import launcher
from bitjack.source import art
from bitjack.source.cards import parse_cards
from bitjack.source.rules import Rules
from bitjack.source.settings import Settings
from host_sim.board import Hardware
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


V1_LAUNCHER = ast.parse((launcher.LAUNCHERS / "v1.py").read_text(encoding="utf-8"))
V1_CHOICE = next(ast.unparse(node.body) for node in V1_LAUNCHER.body if isinstance(node, ast.If))


class Game(testing.Game):
    """It can also start the lean edition on the shim, and lets the game recover from a crash."""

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
            rom["settings.py"] += f"\n{V1_CHOICE}\nDISPLAY = name[1:]\n".encode()
        hardware = hardware or Hardware.create(seed=1, panel=settings.panel)
        entry = f"{program.entry}.py"
        self._start(ShimBoard(files or {}, hardware, rom=rom, entry=entry))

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
