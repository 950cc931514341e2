"""The fanfare for a blackjack or a record."""

import led_view
import leds
import marquee
import motion
import oled
import sound
import sprites

TYPE_CHECKING = False
if TYPE_CHECKING:
    from sprites import Picture

FRAMES = 40
HOLD_MS = 100  # on the last frame, before the cut to another screen


def play(tune: str, emblems: list["Picture"], heading: str) -> None:
    sound.play(tune)
    leds.show(leds.named("star"))
    if not oled.address:
        led_view.flash(leds.named("star"), 0.3)
    elif not motion.skipping:
        marquee.play(FRAMES, emblems, sprites.bold(heading))
        motion.pause(HOLD_MS)
