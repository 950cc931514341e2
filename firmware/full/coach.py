"""The best move at this table: as a hint, or as a correction in coach mode.

A chart has a row of ten cells, for the dealer's ace to ten, for each hard total from 4 to 21, each
soft total from 12 to 21, and each pair. It is stored in runs: a count, then the cell to repeat.
A cell lists three moves in order of preference, as the digits of a number in base 5.
"""

import animated_view
import led_view
import leds
import oled
import presets
import save_fields
import serial_log
import sound
import sprites
import table_scene
import texts
from main import Table
from moves import DEALER, DECLINE, NAMES, SPLIT, STAND

HARD_ROWS = -4  # + the total
SOFT_ROWS = 6
PAIR_ROWS = 27  # + the value of one card
CORRECTION_MS = 1500
NO_CHART = "NO CHART HERE"  # the table has a rule that the lab cannot calculate


def best_move(table: Table, chart: bytes) -> int:
    if table.allows(DECLINE):
        return DECLINE  # insurance is a bad bet unless you count the cards
    if table.allows(SPLIT):
        row = PAIR_ROWS + table.first
    else:
        row = (SOFT_ROWS if table.soft(table.turn) else HARD_ROWS) + table.total(table.turn)
    cell = look_up(chart, row * 10 + table.hard[DEALER] - 1)
    for move in (cell % 5, cell // 5 % 5, cell // 25):
        if table.allows(move):
            return move
    return STAND


def look_up(runs: bytes, place: int) -> int:
    at = 0
    while place >= runs[at] - presets.OFFSET:
        place -= runs[at] - presets.OFFSET
        at += 2
    return runs[at + 1] - presets.OFFSET


def hint(table: Table) -> None:
    if not presets.current.chart:
        animated_view.advise(NO_CHART)
        led_view.scroll_later("NO CHART")
        return
    best = best_move(table, presets.current.chart)
    print(serial_log.HINT % NAMES[best])
    animated_view.advise("BEST: " + NAMES[best].upper())
    led_view.scroll_later(texts.short_name(best))


def judge(table: Table, move: int) -> None:
    """In coach mode, keep score and point out a mistake. The move is still the player's."""
    if presets.current.chart:
        best = best_move(table, presets.current.chart)
        save_fields.add(save_fields.COACHED_MOVES)
        if move == best:
            save_fields.add(save_fields.RIGHT_MOVES)
        else:
            print(serial_log.MISTAKE % (NAMES[move], NAMES[best]))
            correct(best)


def correct(best: int) -> None:
    sound.play(sound.MISTAKE)
    leds.show(leds.named("mistake"))
    if oled.address:
        table_scene.set_mood(sprites.STERN)
        table_scene.announce("OOPS!", "THE BEST MOVE: " + NAMES[best].upper(), False)
        table_scene.hold(CORRECTION_MS)
    else:
        led_view.explain(leds.named("mistake"), texts.short_name(best))
