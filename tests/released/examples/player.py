"""A player of your own: bitjack lab sim --play docs/lab-examples/player.py

These four rules fit on the back of a hand. How close can you get to `--play basic`?
"""

from bitjack.lab import DOUBLE, HIT, SPLIT, STAND
from bitjack.lab.seen import Seen


def play(seen: Seen) -> int:
    if seen.can_split and seen.first in (8, 11):  # 11 is an ace
        return SPLIT
    if seen.can_double and seen.total in (10, 11) and seen.total > seen.up:
        return DOUBLE
    if seen.soft:
        return HIT if seen.total < 18 else STAND
    enough = 12 if seen.up <= 6 else 17  # a dealer who shows a low card often busts
    return HIT if seen.total < enough else STAND
