"""The moment when the last chips go, and the house stakes the player again."""

import buttons
import led_view
import leds
import oled
import save_fields
import sound
import sprites
import table_scene
from main import Table

LAMENT = "g4:14 f# f e:6 f:3 e f e:20"
LAMENT_MS = 1600
COUNT_FRAMES = 25


def show(table: Table) -> None:
    """The table already has the new chips, and the statistics count this time."""
    bank, times = table.bank, save_fields.get(save_fields.BROKE)
    buttons.take_press()
    sound.play(LAMENT)
    table_scene.set_mood(sprites.SMUG)
    table_scene.set_stake(0)
    table_scene.announce("BROKE!", "THAT MAKES %d TIMES" % times if times > 1 else "", False)
    table_scene.show()
    led_view.hold(leds.named("lose"), LAMENT_MS)
    if oled.address:
        sound.play(sound.SHUFFLE)
        table_scene.set_mood(sprites.CALM)
        table_scene.announce("HAVE %d" % bank, "ON THE HOUSE", True)
        for step in table_scene.frames(COUNT_FRAMES):
            table_scene.set_bank(bank * step // COUNT_FRAMES)
        table_scene.hold(led_view.MOMENT_MS)
        buttons.pause(led_view.GUARD_MS)
    else:
        led_view.show_restake(table)
