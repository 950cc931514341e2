"""Choosing from a list, on the OLED and on the LEDs: A is next, B chooses, A+B goes back."""

from microbit import Image, display

import buttons
import frame
import idle
import led_help
import led_view
import leds
import oled
import serial_log
import sound
import sprites
from main import Table

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from led_view import Sign
    from sprites import Picture

ROWS = 6
LEFT = 30  # the emblem and the heading, of up to five letters, are to the left of this
ROW_WIDTH = 89  # of the words
NONE = -1
PLAIN = leds.named("item")  # for an item with no picture of its own


class Item:
    """One row of a list.

    action   what the key bar says that B does; with none, the item cannot be chosen
    led      its picture on the LEDs, which comes before its words
    emblem   its picture on the OLED, if not the list's
    run      in the menu, what choosing it does; if that returns True, the menu closes
    """

    def __init__(
        self,
        word: str,
        value: str = "",
        note: str = "",
        action: str = "OK",
        led: "int | Image" = PLAIN,
        emblem: "Picture | None" = None,
        run: "Callable[[Table], bool | None]" = lambda table: None,
    ) -> None:
        self.word = word
        self.value = value
        self.note = note
        self.action = action
        self.led = led
        self.emblem = emblem
        self.run = run

    def keys(self) -> str:
        return "A:NEXT %sAB:BACK" % ("B:%s " % self.action if self.action else "")


def choose(
    what: str, items: list[Item], emblem: "Picture", place: int = 0, heading: str = ""
) -> int:
    """Returns the place of the item chosen, or NONE. `what` is the log's name for the question."""
    items = items + [Item("BACK", led=leds.named("back"))]

    def show_question() -> int:
        item = items[place]
        show_sign(item)
        paint(heading or what.upper(), items, place, item.emblem or emblem)
        serial_log.offer_item(item.word, item.value)
        return place

    while True:
        press = idle.ask(
            what, show_question, lambda shown: answer(items[shown], items[shown].keys())
        )
        sound.play(sound.CLICK)
        if press == buttons.A:
            place = (place + 1) % len(items)
        elif press == buttons.BOTH or place == len(items) - 1:
            return NONE
        elif items[place].action:
            return place


def show_sign(item: Item, brightness: float = 1) -> None:
    image = leds.image(item.led) if isinstance(item.led, int) else item.led
    display.show(image * brightness)  # type: ignore[arg-type, operator]


def answer(item: Item, keys: str) -> int:
    """The item's picture takes turns with its words, and with any help on the buttons."""
    signs: list[Sign] = [(item.led, item.word + " " + item.value)]
    for lesson in led_help.lessons(led_help.LIST, keys):
        signs += [item.led, lesson]
    press = led_view.take_turns(signs)
    led_help.learn(led_help.LIST, press)
    return press


def paint(heading: str, items: list[Item], place: int, emblem: "Picture") -> None:
    """Each page is sent as soon as it is ready, so that the answer to a press shows at once."""
    side = [b""] + list(emblem) + sprites.small(heading) + [b""]
    first = place // ROWS * ROWS
    for page in range(ROWS):
        line = sprites.padded(side[page], LEFT) + row(items, first + page, place)
        if len(items) > ROWS:
            line += b"\0\0\0\xff\xff" if page // 3 == first // ROWS else b"\0\0\0\0\x55"
        frame.put(0, page, [line + bytes(oled.WIDTH - len(line))])
        frame.send()
    note = sprites.bits(sprites.padded(sprites.small(items[place].note)[0], oled.WIDTH))
    dotted_line = sprites.bits(b"\1\0" * 64)
    frame.put(0, ROWS, [(note << 1 | dotted_line).to_bytes(oled.WIDTH, "little")])
    frame.put(0, 7, sprites.key_bar(items[place].keys()))
    frame.send()


def row(items: list[Item], place: int, chosen: int) -> bytes:
    strip = bytes(ROW_WIDTH)
    if place < len(items):
        word, value = sprites.small(items[place].word)[0], sprites.small(items[place].value)[0]
        strip = word + strip[len(word) + len(value) :] + value
    return sprites.lozenge(strip)[0] if place == chosen else b"\0\0" + strip + b"\0\0"
