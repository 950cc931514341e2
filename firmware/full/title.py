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
    marquee.play(count, emblem, sprites.get(sprites.LOGO))


def linger() -> None:
    show((SHOWN_UNTIL_MS - running_time()) // motion.FRAME_MS)


display.show(Image.DIAMOND)
emblem = marquee.side_by_side(
    [faces.card(faces.ACE_OF_SPADES), sprites.dealer(sprites.CALM), faces.card(JACK_OF_HEARTS)]
)
frame.connect()
show(1)
