"""The radio game's menu, which A+B opens at the bet: the table number, and sound.

It does not use lists.py, for which there is no room, and which would stop the radio: other boards
may be depending on this one.
"""

import buttons
import frame
import led_view
import leds
import radio_link
import save_fields
import serial_log
import sound
import sprites
from settings import MUTE, TABLES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    Item = tuple[str, str, str, int, Callable[[], None] | None]

COLUMNS = 3  # how many items fit across the top of the screen

number = 0  # the table to move to on leaving, so that counting up to 5 does not visit 2, 3 and 4


def items() -> "list[Item]":
    """The whole menu. Each item is a word, a value, a note, an LED picture, and what B does."""
    return [
        ("TABLE", str(number), "FRIENDS PICK THE SAME NUMBER", leds.NUMBER + number, next_table),
        ("SOUND", "ON" if sound.is_on() else "OFF", "", leds.named("sound"), switch_sound),
        ("BACK", "", "", leds.named("back"), None),
    ]


def next_table() -> None:
    global number
    number = number % TABLES + 1


def switch_sound() -> None:
    if not MUTE:
        save_fields.toggle(save_fields.QUIET)
        save_fields.keep_choices()


def run() -> None:
    global number
    number = radio_link.node.number
    place = 0
    while True:
        offers = items()
        press = ask(offers, place)
        action = offers[place][-1]
        if press == buttons.A:
            place = (place + 1) % len(offers)
        elif press == buttons.BOTH or not action:
            break
        else:
            action()
        sound.play(sound.CLICK)
    if number != radio_link.node.number:
        radio_link.change_table(number)


def ask(offers: "list[Item]", place: int) -> int:
    word, value, note, picture, _ = offers[place]
    heading = word + " " + value
    frame.clear()
    first = place - place % COLUMNS
    for column, item in enumerate(offers[first : first + COLUMNS]):
        write = sprites.label if first + column == place else sprites.small
        frame.centre(0, write(item[0]), 24 + 40 * column)
    frame.centre(3, sprites.bold(heading))
    frame.centre(5, sprites.small(note))
    frame.put(0, 7, sprites.key_bar("A:NEXT B:%s AB:BACK" % ("CHANGE" if value else "OK")))
    frame.send()
    serial_log.offer_item(word, value)
    buttons.start_question("menu")
    return led_view.take_turns((picture, heading))
