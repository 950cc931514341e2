"""The fanfare for a blackjack or a record."""

import animated_view
import leds
import marquee
import motion
import oled
import sound
import sprites

TYPE_CHECKING = False
if TYPE_CHECKING:
    from frame import Picture

FRAMES = 40
HOLD_MS = 100  # on the last frame, before the cut to another screen


def play(tune: str, emblems: list["Picture"], heading: str) -> None:
    sound.play(tune)
    leds.show(leds.STAR)
    if not oled.address:
        animated_view.flash(leds.STAR, 0.3)
    elif not motion.skipping:
        marquee.play(FRAMES, emblems, sprites.bold(heading))
        motion.pause(HOLD_MS)
