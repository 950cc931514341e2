"""The radio game's menu, which A+B opens at the bet: the table number, and sound.

It does not use lists.py, for which there is no room, and which dozes off: other boards may be
depending on this one.
"""

import buttons
import frame
import led_view
import leds
import link
import save_fields
import sound
import sprites
from settings import MUTE, TABLES

TABLE = 0  # places in the menu
SOUND = 1
BACK = 2
ITEMS = ("table", "sound", "back")
NOTES = ("FRIENDS PICK THE SAME NUMBER", "", "")
SOUND_SIGN = leds.MENU + 4


def run() -> None:
    """The table changes only on leaving, so that counting up to 5 does not visit 2, 3 and 4."""
    number = link.station.number
    place = TABLE
    while True:
        quiet = MUTE or save_fields.get(save_fields.QUIET)
        value = (str(number), "off" if quiet else "on", "")[place]
        press = ask(place, value, (leds.NUMBER + number, SOUND_SIGN, leds.BACK)[place])
        if press == buttons.A:
            place = (place + 1) % len(ITEMS)
        elif press == buttons.BOTH or place == BACK:
            break
        elif place == TABLE:
            number = number % TABLES + 1
        elif not MUTE:
            save_fields.choose(save_fields.QUIET, int(not quiet))
            save_fields.keep_choices()
        sound.play(sound.CLICK)
    if number != link.station.number:
        link.change_table(number)


def ask(place: int, value: str, sign: int) -> int:
    heading = (ITEMS[place] + " " + value).upper()
    frame.clear()
    for column, item in enumerate(ITEMS):
        write = sprites.label if column == place else sprites.small
        frame.centre(0, write(item.upper()), 24 + 40 * column)
    frame.centre(3, sprites.bold(heading))
    frame.centre(5, sprites.small(NOTES[place]))
    frame.put(0, 7, sprites.key_bar("A:NEXT B:%s AB:BACK" % ("CHANGE" if value else "OK")))
    frame.send()
    buttons.wait(0)  # a button that is already down must not answer
    print("offer item=" + ITEMS[place] + (value and " value=" + value))
    print("ask what=menu")
    press = 0
    while not press:
        press = led_view.hold(sign, 2 * led_view.BEAT_MS) or led_view.scroll(heading)
    return press
