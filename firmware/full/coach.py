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
import sound
import sprites
import table_scene
from moves import DEALER, DECLINE, HINT, NAMES, SPLIT, STAND

TYPE_CHECKING = False
if TYPE_CHECKING:
    from main import Table

HARD_ROWS = -4  # + the total
SOFT_ROWS = 6
PAIR_ROWS = 27  # + the value of one card
CORRECTION_MS = 1500

animated_view.extra_offers.insert(0, HINT)


def best_move(table: "Table") -> int:
    if table.allows(DECLINE):
        return DECLINE  # insurance is a bad bet unless you count the cards
    if table.allows(SPLIT):
        row = PAIR_ROWS + table.first
    else:
        row = (SOFT_ROWS if table.soft(table.turn) else HARD_ROWS) + table.total(table.turn)
    cell = look_up(row * 10 + table.hard[DEALER] - 1)
    for move in (cell % 5, cell // 5 % 5, cell // 25):
        if table.allows(move):
            return move
    return STAND


def look_up(place: int) -> int:
    runs = presets.current.chart
    at = 0
    while place >= runs[at] - presets.OFFSET:
        place -= runs[at] - presets.OFFSET
        at += 2
    return runs[at + 1] - presets.OFFSET


def hint(table: "Table") -> None:
    best = NAMES[best_move(table)]
    print("hint move=" + best)
    animated_view.advice = "BEST: " + best.upper()
    led_view.pending_scroll = best.upper()
    leds.show(leds.MOVE + HINT)


def judge(table: "Table", move: int) -> None:
    """In coach mode, keep score and point out a mistake. The move is still the player's."""
    if save_fields.get(save_fields.COACHING):
        best = best_move(table)
        save_fields.add(save_fields.COACHED_MOVES)
        if move == best:
            save_fields.add(save_fields.RIGHT_MOVES)
        else:
            print("mistake move=%s best=%s" % (NAMES[move], NAMES[best]))
            correct(NAMES[best].upper())


def correct(best: str) -> None:
    sound.play(sound.MISTAKE)
    leds.show(leds.MISTAKE)
    if oled.address:
        table_scene.set_mood(sprites.STERN)
        table_scene.announce("OOPS!", "THE BEST MOVE: " + best, False)
        animated_view.linger(CORRECTION_MS)
    elif not led_view.hold(leds.MISTAKE, led_view.BEAT_MS):
        led_view.scroll("BEST " + best)


def accuracy() -> tuple[str, str]:
    """A figure, and a note on it."""
    moves, right = (
        save_fields.get(save_fields.COACHED_MOVES),
        save_fields.get(save_fields.RIGHT_MOVES),
    )
    if not moves:
        return "-", "THE COACH KEEPS THIS"
    return "%d%%" % (100 * right // moves), "%d OF %d MOVES" % (right, moves)
