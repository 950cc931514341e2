"""The fanfare for a blackjack or a record."""

import buttons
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

CUP = leds.named("stats")
FRAMES = 40
HOLD_MS = 100  # on the last frame, before the cut to another screen


def play(tune: str, emblems: list["Picture"], heading: str, sign: int = CUP) -> None:
    sound.play(tune)
    if not oled.address:
        led_view.hold(sign, led_view.MOMENT_MS)
    elif not buttons.pressed:
        leds.show(sign)
        marquee.play(FRAMES, emblems, sprites.bold(heading))
        motion.pause(HOLD_MS)
