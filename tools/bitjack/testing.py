"""Test a card game on your computer. docs/your-own-game.md shows how.

with Game("war.py", stack="KH 4S") as game:
    game.answer("A")
    assert game.text(5) == "A WINS"
"""

import sys
from collections.abc import Callable, Mapping
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from bitjack.errors import UserError, require_extra
from bitjack.log.events import parse_line
from bitjack.play.options import ENGINES
from bitjack.play.programs import GameSource
from bitjack.play.transcript import Transcript
from bitjack.source import art
from bitjack.source.cards import parse_cards
from bitjack.source.loader import load
from bitjack.source.rules import Rules
from bitjack.source.settings import Settings
from host_sim.board import Board, Hardware
from host_sim.devices.oled import PAGES, WIDTH
from host_sim.driver import Driver

if TYPE_CHECKING:
    from main import Deck

__tracebackhide__ = True  # pytest then shows the line in the test, and none of this file

MOST_PACKS = 8
LETTER_WIDTH = 5
# The font's signs that are not named by the character itself.
SIGNS = {"hearts": "♥", "spades": "♠", "diamonds": "♦", "clubs": "♣", "ten": "10", "box": "□"}


def hand(names: str) -> list[int]:
    """The cards with these names, such as "AH 10S JK"."""
    return list(parse_cards(names, MOST_PACKS, jokers=True))


def stacked_deck(names: str, packs: int = 1, jokers: bool = False) -> "Deck":
    """A deck that deals these cards first, even after a shuffle, and then deals at random."""
    waiting = list(parse_cards(names, packs, jokers))

    class StackedDeck(load("main").Deck):  # type: ignore[misc]
        def pick(self) -> Any:
            if waiting and waiting[0] in self.cards[self.cursor :]:
                return self.cards.index(waiting.pop(0), self.cursor)
            return super().pick()

    deck = StackedDeck(packs, jokers)
    deck.fixed = 0  # a new deck is in order, and would never call pick()
    return deck


class Crashed(AssertionError):
    """The game stopped with an error."""


class Game(Driver):
    """A game on a simulated board, run as far as its first question.

    `game` is a file, or the name of one of bitjack's games. `stack` and `rules` are as for
    `bitjack play`, and `files` are what the board has saved already. For a game that never
    calls the kit to ask, give `asks=False`, and time the presses with run().
    """

    def __init__(
        self,
        game: str | Path = "blackjack",
        stack: str = "",
        *,
        engine: str = "shim",
        oled: bool = True,
        seed: int = 1,
        rules: str = "",
        files: Mapping[str, bytes] | None = None,
        asks: bool = True,
    ) -> None:
        if engine not in ENGINES:
            raise UserError(f"there is no engine {engine!r}: give one of {', '.join(ENGINES)}")
        try:
            if engine != "shim":
                require_extra("emulator", "unicorn")
            cards = parse_cards(stack, MOST_PACKS, jokers=True)
            settings = Settings(Rules.parse(rules), stack=cards, game=_find(game))
            program = GameSource.read(settings)
            board = program.start(engine, Hardware.create(oled, seed=seed), files or {})
        except UserError as error:
            raise UserError(str(error)) from None  # without the build's own traceback
        transcript = Transcript(board.hardware.serial, engine)
        transcript.begin(program)

        def run(ms: float) -> None:
            board.run(ms)
            transcript.read()
            if crash := transcript.crashes.crash:
                transcript.crashes.crash = None
                raise Crashed(str(crash))

        self._start(board, run, asks)

    def _start(
        self, board: Board, run: Callable[[float], None] | None = None, asks: bool = True
    ) -> None:
        super().__init__(board, run)
        self.hardware = board.hardware
        self._asks = asks
        try:
            self.asked = self.wait_for("ask") if asks else ""
        except BaseException:
            board.close()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.board.close()

    def restart(self) -> str:
        """Press the reset button, and return the first question, if the game asks any."""
        self.press("")
        self.board.reset()
        return self.wait_for("ask") if self._asks else ""

    def events(self, *words: str) -> list[str]:
        """The lines of the log that start with one of these words."""
        return [line for line in self.lines if line.split(" ")[0] in words]

    def last(self, word: str) -> dict[str, str]:
        """The `key=value` pairs of the latest line that starts with this word."""
        lines = self.events(word)
        if not (event := parse_line(lines[-1]) if lines else None):
            raise AssertionError(f"no line `{word} key=value`: the log ends {self.lines[-5:]}")
        return event.values

    def led_image(self) -> str:
        """The LEDs, spelt as for `Image`: "09090:99999:99999:09990:00900"."""
        return str(self.hardware.leds)

    def leds(self) -> str | None:
        """The name of the picture on the LEDs, such as "21" or "win", if it is one of bitjack's."""
        rows = self.hardware.leds.rows()
        return next((name for name, picture in _pictures().items() if picture == rows), None)

    def watch_leds(self, ms: int) -> list[str | None]:
        """What leds() gives in the next `ms`, each time that it changes."""
        seen = [self.leds()]
        for _ in range(ms // 10):
            self.run(10)
            if self.leds() != seen[-1]:
                seen.append(self.leds())
        return seen

    def columns(self, page: int) -> bytes:
        """A page of the OLED: a byte for each column, with bit 0 on top."""
        if page not in range(PAGES):
            raise UserError(f"the OLED has no page {page!r}: give 0 to {PAGES - 1}")
        pixels = self.hardware.oled.picture()[page * 8 * WIDTH :]
        return bytes(sum(pixels[y * WIDTH + x] << y for y in range(8)) for x in range(WIDTH))

    def text(self, page: int) -> str:
        """The words that the kit has written on a page of the OLED, with single spaces."""
        columns, words, x, gap = self.columns(page), "", 0, 0
        while x < WIDTH:
            if letter := _letters().get(columns[x : x + LETTER_WIDTH]):
                words += " " * (gap > 1) + letter
                x, gap = x + LETTER_WIDTH, 0
            else:
                x, gap = x + 1, gap + 1
        return words.strip()


def _find(game: str | Path) -> str:
    """Look for a file where `import` would look, so that pytest can be run from any folder."""
    paths = (Path(folder, game) for folder in ("", *sys.path))
    is_file = str(game).endswith(".py")
    return str(next((path for path in paths if is_file and path.is_file()), game))


@cache
def _pictures() -> dict[str, list[list[int]]]:
    return art.read_sheet(art.ART / "pictures.leds.txt")


@cache
def _letters() -> dict[bytes, str]:
    font = art.read_sheet(art.ART / "font.oled.txt")
    letters = {name: SIGNS.get(name, name) for name in font if len(name) == 1 or name in SIGNS}
    return {art.pack_oled(font[name]): letter for name, letter in letters.items()}
