"""The menu, which A+B opens at the bet. docs/play.md describes it for players."""

import animated_view
import conductor
import led_view
import leds
import lists
import presets
import ride_entry
import save_fields
import sound
import sprites
from lists import Item
from main import Table
from settings import MUTE

LOADING = 0.3  # an item dims on the LEDs while the board loads its module


def items() -> list[Item]:
    """The whole menu, in order. It is made afresh after each choice, so its values are current."""
    preset = presets.wanted()
    return [
        Item(
            "RIDE",
            note="A BUS RIDE TO WIN OR LOSE",
            action="OPEN",
            led=leds.named("ride"),
            emblem=conductor.picture(),
            run=lambda table: ride_entry.want(True),
        ),
        Item(
            "COACH",
            "ON" if save_fields.get(save_fields.COACHING) else "OFF",
            "POINTS OUT MISTAKES",
            "SWITCH",
            led=leds.named("coach"),
            emblem=sprites.dealer(sprites.STERN),
            run=lambda table: save_fields.toggle(save_fields.COACHING),
        ),
        Item(
            "TABLE",
            preset.name,
            preset.note,
            "OPEN",
            led=leds.named("table"),
            emblem=sprites.get(sprites.CARDS),
            run=choose_table,
        ),
        Item(
            "STATS",
            note="YOUR RECORD SO FAR",
            action="OPEN",
            led=leds.named("stats"),
            emblem=sprites.get(sprites.TROPHY),
            run=show_stats,
        ),
        Item(
            "AUTOPLAY",
            note="WATCH 1000 ROUNDS",
            action="OPEN",
            led=leds.named("autoplay"),
            emblem=sprites.get(sprites.ROBOT),
            run=set_up_autoplay,
        ),
        Item(
            "SOUND",
            "ON" if sound.is_on() else "OFF",
            "MUTED BY THE BUILD" if MUTE else "TUNES AND CLICKS",
            "" if MUTE else "SWITCH",
            led=leds.named("sound"),
            emblem=sprites.get(sprites.NOTES),
            run=lambda table: save_fields.toggle(save_fields.QUIET),
        ),
        Item(
            "NEW PLAYER",
            note="START AFRESH. ASKS FIRST",
            action="OPEN",
            led=leds.named("new-player"),
            emblem=sprites.dealer(sprites.WATCHFUL),
            run=start_new_player,
        ),
    ]


def run(table: Table) -> None:
    place = 0
    while True:
        offers = items()
        place = lists.choose("menu", offers, sprites.dealer(sprites.CALM), place)
        if place == lists.NONE:
            break
        lists.show_sign(offers[place], LOADING)
        chosen = offers[place].run
        offers.clear()  # a board needs their memory for what it opens
        if chosen(table):
            break
    presets.move_if_wanted(table)
    if presets.wanted() is not presets.current:
        animated_view.advise("PLAY THIS CARD FIRST")
        led_view.scroll_later(animated_view.advice)


def show_stats(table: Table) -> None:
    import stats_list

    stats_list.show(table)


def set_up_autoplay(table: Table) -> None:
    import autoplay

    autoplay.set_up(table)


def start_new_player(table: Table) -> bool:
    import new_player

    return new_player.ask(table)


def choose_table(table: Table) -> bool:
    offers = [
        Item(preset.name, "HERE" if preset is presets.current else "", preset.note, "SIT")
        for preset in presets.offered
    ]
    place = lists.choose("table", offers, sprites.get(sprites.CARDS))
    if place != lists.NONE:
        presets.choose(place)
    return place != lists.NONE
