"""The radio game's menu, which A+B opens at the bet: the table number, and sound."""

import buttons
import faces
import leds
import link
import lists
import saved
import sprites
from lists import Item
from settings import MUTE, TABLES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

TABLE = 0  # places in the menu
SOUND = 1


def run() -> None:
    """The table changes only on leaving, so that counting up to 5 does not visit 2, 3 and 4."""
    emblems = [faces.card(faces.ACE_OF_SPADES), sprites.get(sprites.NOTES)]
    emblems.append(faces.card(faces.FACE_DOWN))
    number = link.station.number
    place = TABLE
    while place != lists.NONE:
        place = lists.choose("menu", items(number), emblems, place, ask)
        if place == TABLE:
            number = number % TABLES + 1
        elif place == SOUND:
            saved.choose(saved.QUIET, int(not saved.get(saved.QUIET)))
            saved.keep_choices()
    if number != link.station.number:
        link.change_table(number)


def items(number: int) -> list[Item]:
    noise = "OFF" if MUTE or saved.get(saved.QUIET) else "ON"
    return [
        Item("TABLE", str(number), "FRIENDS CHOOSE THE SAME", "CHANGE", leds.NUMBER + number),
        Item("SOUND", noise, "", "" if MUTE else "SWITCH", leds.MENU + 4),
    ]


def ask(what: str, pose: "Callable[[], int]", answer: "Callable[[int], int]") -> int:
    """Unlike the solo game's, this never dozes off: other boards may depend on this one."""
    shown = pose()
    buttons.wait(0)
    print("ask what=" + what)
    return answer(shown)
