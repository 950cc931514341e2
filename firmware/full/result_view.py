"""How the full edition shows the result of a round."""

from microbit import running_time
from utime import ticks_diff

import buttons
import celebration
import led_view
import leds
import long_texts
import oled
import sound
import sprites
import table_scene
import texts
from main import Table
from moves import BLACKJACK, BUSTED, DEALER
from rules import BET_ON_FIRST

RESULT_MS = 600  # after the chips have been counted
COUNT_FRAMES = 10


def show(table: Table, chips: bool = True) -> None:
    """Without `chips`, the LEDs stop at the face."""
    net = table.net
    natural = table.outcome(1) == BLACKJACK and net > 0
    mood = sprites.GLUM if net > 0 else sprites.SMUG if net else sprites.CALM
    table_scene.set_mood(
        sprites.SHOCKED if net > 0 and (natural or table.outcome(DEALER) == BUSTED) else mood
    )
    if natural and oled.address:
        emblems = table_scene.yours.pictures
        celebration.play(sound.BLACKJACK, emblems, "BLACKJACK!", leds.named("star"))
    elif natural:
        sound.play(sound.BLACKJACK)  # the LEDs have had their firework
    else:
        sound.play(sound.WIN if net > 0 else sound.LOSE if net else sound.PUSH)
    if oled.address:
        pay(table)
    else:
        led_view.show_result(table, chips)


def pay(table: Table) -> None:
    """Announce the result, and count the chips."""
    leds.show(led_view.face(table.net))
    headline = texts.result(table)
    led_view.end_round()
    table_scene.announce(headline, long_texts.reason(table), table.net > 0)
    table_scene.set_stake(table.staked + table.net)
    table_scene.show()
    shown_at = running_time()
    count = min(COUNT_FRAMES, abs(table.net)) or COUNT_FRAMES  # so that every frame moves on
    for step in table_scene.frames(count):
        table_scene.set_bank(table.bank - table.net * (count - step) // count)
    # Where the first card comes before the bet, it sweeps this round away: leave time to read.
    table_scene.hold(2 * RESULT_MS if table.rules[BET_ON_FIRST] else RESULT_MS)
    buttons.pause(led_view.GUARD_MS // 2 - ticks_diff(running_time(), shown_at))
