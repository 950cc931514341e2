"""A rigged deal, for tests and demonstrations. An ordinary build leaves all of this out."""

from random import randrange

from settings import STACK

dealt = 0


def pick(cards: bytearray, first: int) -> int:
    """Find the stack's next card at or after `first`; once the stack is used up, play fair."""
    global dealt
    for place in range(first, len(cards)):
        if dealt < len(STACK) and cards[place] == STACK[dealt]:
            dealt += 1
            return place
    return randrange(first, len(cards))
