"""Importing this puts the title on show, so that it is there while the rest of the game loads."""

from microbit import Image, display, running_time

import buttons
import card_art
import frame
import marquee
import motion
import sprites

SHOWN_UNTIL_MS = 1200  # after power-on; loading takes longer than this on a real board
JACK = 10  # of hearts


def show(count: int) -> None:
    emblems = [
        card_art.card(card_art.ACE_OF_SPADES),
        sprites.dealer(sprites.CALM),
        card_art.card(JACK),
    ]
    marquee.play(count, emblems, sprites.get(sprites.LOGO))


def finish() -> None:
    """Keep the title on show for the rest of its time, where loading was quick."""
    if running_time() < SHOWN_UNTIL_MS:
        show((SHOWN_UNTIL_MS - running_time()) // motion.FRAME_MS)
    buttons.take_press()


# A board takes seconds to compile the rest of the game, and would be dark all that time.
display.show(Image.DIAMOND)
frame.connect()
show(1)
