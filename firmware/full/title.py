"""Importing this puts the title on show, so that it is there while the rest of the game loads."""

from microbit import Image, display, running_time

import faces
import frame
import marquee
import motion
import sprites

SHOWN_UNTIL_MS = 1200  # after power-on; loading takes longer than this on a real board
JACK_OF_HEARTS = 10


def show(count: int) -> None:
    ace, jack = faces.card(faces.ACE_OF_SPADES), faces.card(JACK_OF_HEARTS)
    marquee.play(count, [ace, sprites.dealer(sprites.CALM), jack], sprites.get(sprites.LOGO))


def linger() -> None:
    if running_time() < SHOWN_UNTIL_MS:
        show((SHOWN_UNTIL_MS - running_time()) // motion.FRAME_MS)
    motion.relax()


display.show(Image.DIAMOND)
frame.connect()
show(1)
