"""The moment when the last chips go, and the house stakes the player again."""

import buttons
import led_view
import leds
import motion
import oled
import sound
import sprites
import table_scene
import texts
from main import Table
from moves import BETS

LAMENT = "g4:14 f# f e:6 f:3 e f e:20"
LAMENT_MS = 1600
STEP_MS = 150
COUNT_FRAMES = 25


def show(table: Table, bank: int, times: int) -> None:
    """`bank` is the new bankroll. `times` counts this one."""
    motion.stop_skipping()
    sound.play(LAMENT)
    table_scene.set_mood(sprites.SMUG)
    table_scene.set_stake(0)
    table_scene.announce("BROKE!", "THAT MAKES %d TIMES" % times if times > 1 else "", False)
    table_scene.show()
    for place in range(len(BETS), 0, -1):
        led_view.pause_on(leds.FIRST_BET + place - 1, STEP_MS)
    led_view.pause_on(leds.named("broke"), LAMENT_MS - len(BETS) * STEP_MS)
    if oled.address:
        sound.play(sound.SHUFFLE)
        table_scene.set_mood(sprites.CALM)
        table_scene.announce("HAVE %d" % bank, "ON THE HOUSE", True)
        for step in table_scene.frames(COUNT_FRAMES):
            table_scene.set_bank(bank * step // COUNT_FRAMES)
        table_scene.hold(led_view.MOMENT_MS)
        buttons.pause(led_view.GUARD_MS)
    else:
        led_view.show_message(table, texts.NO_CHIPS)
    led_view.scroll_later("")
