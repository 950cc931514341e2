"""The caption of a game made with the kit: what it has drawn on the OLED and the LEDs, in words.

The shim lets us watch the game's calls to the kit, so this works with the OLED unplugged too.
"""

from collections import defaultdict
from collections.abc import Callable, Container, Iterable
from types import ModuleType
from typing import Any

from bitjack.source.cards import pretty
from host_sim.devices import Leds
from host_sim.shim.language.objects import Function

FACE_DOWN = 255
SELECT_BUTTONS = "A next card  B choose it  A+B none"


class KitCaption:
    """A method named `draw_text` is called after each call of `draw.text`, and so on."""

    def __init__(self, leds: Leds, kit_modules: Container[str]) -> None:
        self._leds = leds
        self._kit_modules = kit_modules
        self._pages: dict[int, dict[int, str]] = defaultdict(dict)  # phrases by their column
        self._first_number = 0

    def watch(self, module: ModuleType) -> None:
        if module.__name__ in self._kit_modules:
            self._first_number = getattr(module, "NUMBER", self._first_number)
            for name, function in list(vars(module).items()):
                if listener := getattr(self, f"{module.__name__}_{name}", None):
                    setattr(module, name, _followed_by(function, listener))

    def lines(self, question: str) -> list[list[str]]:
        """The OLED from top to bottom, and then the LEDs."""
        pages = (sorted(self._pages[page].items()) for page in sorted(self._pages))
        screen = [phrase for page in pages for _, phrase in page if phrase]
        leds = [f"LEDs: {self._leds.caption}"] if self._leds.caption.strip() else []
        if question == "card" and not any("B:" in phrase.upper() for phrase in screen):
            leds.append(SELECT_BUTTONS)
        return [screen, leds] if screen or leds else []

    def _fill(self, page: int, height: int, *phrases: object) -> None:
        for covered in range(page, page + height):
            self._pages[covered].clear()
        self._pages[page] |= enumerate(" ".join(str(phrase).split()) for phrase in phrases)

    def draw_text(self, page: int, left: object, right: object = "") -> None:
        self._fill(page, 1, left, right)

    draw_capitals = draw_text

    def draw_cards(self, page: int, hand: Iterable[int]) -> None:
        self._fill(page, 2, " ".join(map(_card, hand)))

    def draw_card(self, page: int, x: int, card: int | None, marked: bool = False) -> None:
        self._pages[page + 1].pop(x, None)
        self._pages[page][x] = "" if card is None else _card(card, marked)

    def row_show(self, page: int, hand: Iterable[int], marked: Container[int] = ()) -> None:
        self._fill(page, 3, " ".join(_card(card, n in marked) for n, card in enumerate(hand)))

    def row_label(self, page: int, labels: list[object]) -> None:
        words = [str(label) or "-" for label in labels]
        self._fill(page, 1, " ".join(words) if any(labels) else "")

    def kit_show_card(self, card: int, marked: bool = False) -> None:
        self._leds.caption = _card(card, marked)

    def leds_show(self, picture: int, brightness: float = 1) -> None:
        number = picture - self._first_number
        self._leds.caption = str(number) if 1 <= number <= 21 else ""


def _followed_by(function: Callable[..., Any], listener: Callable[..., None]) -> Any:
    def watched(*arguments: Any, **keywords: Any) -> Any:
        result = function(*arguments, **keywords)
        listener(*arguments, **keywords)
        return result

    return Function(watched)


def _card(card: int, marked: bool = False) -> str:
    name = "??" if card == FACE_DOWN else pretty(card) if 0 <= card < 52 else "Joker"
    return f"[{name}]" if marked else name
