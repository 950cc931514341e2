"""A count of your own: bitjack lab sim --bet docs/lab-examples/counter.py --rounds 20M

Fives help the dealer most, and aces help you. Is it enough to count only those?
"""

from bitjack.lab import SIT_OUT
from bitjack.lab.seen import Seen


def bet(seen: Seen) -> int:
    """Watch until two more fives than aces have gone."""
    return 10 if seen.shown[5] - seen.shown[11] >= 2 else SIT_OUT
