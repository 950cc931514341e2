from bitjack.lab import DOUBLE, HIT, STAND

# Try seen.total, seen.soft, seen.up (the dealer's card), seen.bank,
# seen.last_bet and seen.true_count. The lab's guide lists them all.


def play(seen):
    if seen.can_double and seen.total == 11:
        return DOUBLE
    return HIT if seen.total < 15 else STAND


def bet(seen):
    """Bet more after a win."""
    return 30 if seen.last_net > 0 else 10
