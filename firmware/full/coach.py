"""The best move at this table: as a hint, or as a correction in coach mode.

A chart has a row of ten cells, for the dealer's ace to ten, for each hard total from 4 to 21, each
soft total from 12 to 21, and each pair. It is stored in runs: a count, then the cell to repeat.
A cell lists three moves in order of preference, as the digits of a number in base 5.
"""

import felt
import leds
import motion
import oled
import saved
import sound
import sprites
import stage
import tables
import view
from moves import DEALER, DECLINE, HINT, NAMES, SPLIT, STAND

TYPE_CHECKING = False
if TYPE_CHECKING:
    from main import Table

HARD_ROWS = -4  # + the total
SOFT_ROWS = 6
PAIR_ROWS = 27  # + the value of one card
CORRECTION_MS = 1500

cells = b""
cells_from = b""  # the chart that they were unpacked from

stage.extra_offers.insert(0, HINT)


def best_move(table: "Table") -> int:
    if table.allows(DECLINE):
        return DECLINE  # insurance is a bad bet unless you count the cards
    if table.allows(SPLIT):
        row = PAIR_ROWS + table.first
    else:
        row = (SOFT_ROWS if table.soft(table.turn) else HARD_ROWS) + table.total(table.turn)
    cell = chart()[row * 10 + table.hard[DEALER] - 1]
    for move in (cell % 5, cell // 5 % 5, cell // 25):
        if table.allows(move):
            return move
    return STAND


def chart() -> bytes:
    global cells, cells_from
    runs = tables.current.chart
    if runs is not cells_from:
        cells = b"".join([runs[at + 1 : at + 2] * runs[at] for at in range(0, len(runs), 2)])
        cells_from = runs
    return cells


def hint(table: "Table") -> None:
    best = NAMES[best_move(table)]
    print("hint move=" + best)
    stage.advice = "BEST: " + best.upper()
    view.news = best.upper()
    leds.show(leds.MOVE + HINT)


def judge(table: "Table", move: int) -> None:
    """In coach mode, keep score and point out a mistake. The move is still the player's."""
    if saved.get(saved.COACHING):
        best = best_move(table)
        saved.add(saved.COACHED_MOVES)
        if move == best:
            saved.add(saved.RIGHT_MOVES)
        else:
            print("mistake move=%s best=%s" % (NAMES[move], NAMES[best]))
            correct(NAMES[best].upper())


def correct(best: str) -> None:
    sound.play(sound.MISTAKE)
    leds.show(leds.MISTAKE)
    if oled.address:
        felt.mood = sprites.STERN
        felt.say(["THE BEST MOVE WAS"])
        felt.set_banner(best, False)
        felt.show()
        motion.pause(CORRECTION_MS)
    elif not view.hold(leds.MISTAKE, view.BEAT_MS):
        view.scroll("BEST " + best)


def accuracy() -> str:
    moves = saved.get(saved.COACHED_MOVES)
    return "%d%%" % (100 * saved.get(saved.RIGHT_MOVES) // moves) if moves else "-"
