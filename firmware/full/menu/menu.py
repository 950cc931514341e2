"""The menu, which A+B opens at the bet. docs/menu.md describes it for players."""

import animated_view
import autoplay
import led_view
import leds
import lists
import presets
import save_fields
import sprites
import stats
from lists import Item
from settings import MUTE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from frame import Picture
    from main import Table

# Places in the menu.
TABLE = 0
COACH = 1
STATS = 2
AUTOPLAY = 3
SOUND = 4


def run(table: "Table") -> None:
    place = 0
    while place != lists.NONE:
        place = lists.choose("menu", items(), emblems(), place)
        if place == TABLE:
            if choose_table():
                break
        elif place == COACH:
            toggle(save_fields.COACHING)
        elif place == STATS:
            show_statistics(table)
        elif place == AUTOPLAY:
            autoplay.set_up(table)
        elif place == SOUND:
            toggle(save_fields.QUIET)
    presets.move_if_wanted(table)
    if presets.wanted() is not presets.current:
        animated_view.advice = led_view.pending_scroll = "PLAY THIS CARD FIRST"


def items() -> list[Item]:
    coaching = "ON" if save_fields.get(save_fields.COACHING) else "OFF"
    noise = "OFF" if MUTE or save_fields.get(save_fields.QUIET) else "ON"
    house = presets.wanted()
    return [
        Item("TABLE", house.name, house.note, "OPEN", leds.MENU + TABLE),
        Item("COACH", coaching, "POINTS OUT MISTAKES", "SWITCH", leds.MENU + COACH),
        Item("STATS", "", "YOUR RECORD SO FAR", "OPEN", leds.MENU + STATS),
        Item("AUTOPLAY", "", "WATCH 1000 ROUNDS", "OPEN", leds.MENU + AUTOPLAY),
        Item("SOUND", noise, "MUTED BY THE BUILD", "", leds.MENU + SOUND)
        if MUTE
        else Item("SOUND", noise, "TUNES AND CLICKS", "SWITCH", leds.MENU + SOUND),
    ]


def emblems() -> list["Picture"]:
    return [
        sprites.get(sprites.CARDS),
        sprites.dealer(sprites.STERN),
        sprites.get(sprites.TROPHY),
        sprites.get(sprites.ROBOT),
        sprites.get(sprites.NOTES),
        sprites.dealer(sprites.CALM),
    ]


def toggle(place: int) -> None:
    save_fields.choose(place, int(not save_fields.get(place)))


def choose_table() -> bool:
    offers = [
        Item(house.name, "HERE" if house is presets.current else "", house.note, "SIT")
        for house in presets.houses
    ]
    place = lists.choose("table", offers, [sprites.get(sprites.CARDS)])
    if place != lists.NONE:
        presets.choose(place)
    return place != lists.NONE


def show_statistics(table: "Table") -> None:
    trophy: list[Picture] = [sprites.get(sprites.TROPHY)]
    while True:
        rows = [Item(name, figure, note, "") for name, figure, note in stats.figures(table.bank)]
        if lists.choose("stats", rows + [Item("RESET", "", "ASKS FIRST")], trophy) == lists.NONE:
            return
        answers = [
            Item("KEEP STATS", "", "ERASE THE STATISTICS?"),
            Item("ERASE STATS", "", "YOUR CHIPS ARE KEPT"),
        ]
        if lists.choose("reset", answers, trophy) == 1:
            stats.forget()
