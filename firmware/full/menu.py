"""The menu, which A+B opens at the bet. docs/menu.md describes it for players."""

import autoplay
import career
import leds
import lists
import saved
import sprites
import stage
import tables
import view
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
            toggle(saved.COACHING)
        elif place == STATS:
            show_statistics(table)
        elif place == AUTOPLAY:
            autoplay.set_up(table)
        elif place == SOUND:
            toggle(saved.QUIET)
    tables.move_if_wanted(table)
    if tables.wanted() is not tables.current:
        stage.advice = view.news = "PLAY THIS CARD FIRST"


def items() -> list[Item]:
    coaching = "ON" if saved.get(saved.COACHING) else "OFF"
    noise = "OFF" if MUTE or saved.get(saved.QUIET) else "ON"
    house = tables.wanted()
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
    saved.choose(place, int(not saved.get(place)))


def choose_table() -> bool:
    offers = [
        Item(house.name, "HERE" if house is tables.current else "", house.note, "SIT")
        for house in tables.houses
    ]
    place = lists.choose("table", offers, [sprites.get(sprites.CARDS)])
    if place != lists.NONE:
        tables.choose(place)
    return place != lists.NONE


def show_statistics(table: "Table") -> None:
    trophy: list[Picture] = [sprites.get(sprites.TROPHY)]
    while True:
        rows = [Item(name, figure, note, "") for name, figure, note in career.figures(table.bank)]
        if lists.choose("stats", rows + [Item("RESET", "", "ASKS FIRST")], trophy) == lists.NONE:
            return
        answers = [
            Item("KEEP STATS", "", "ERASE THE STATISTICS?"),
            Item("ERASE STATS", "", "YOUR CHIPS ARE KEPT"),
        ]
        if lists.choose("reset", answers, trophy) == 1:
            career.forget()
