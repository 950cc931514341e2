"""A bettor of your own: bitjack lab sim --bet docs/lab-examples/bettor.py

This one believes in winning streaks. Does that change the house edge, or only the swings?
"""

from bitjack.lab.seen import Seen


def bet(seen: Seen) -> int:
    """Double the bet after a win, twice at most."""
    if seen.last_net > 0 and seen.last_bet < 40:
        return 2 * seen.last_bet
    return 10


def insure(seen: Seen) -> bool:
    """Without this function, you would never insure."""
    return seen.true_count >= 3
