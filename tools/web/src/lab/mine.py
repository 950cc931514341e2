from bitjack.lab import DOUBLE, HIT, STAND

# seen has total, soft, up (the dealer's card; 11 is an ace), can_double, can_split,
# bank, last_bet, last_net, true_count, and more: see "Your own function" in the guide.


def play(seen):
    if seen.can_double and seen.total == 11:
        return DOUBLE
    return HIT if seen.total < 15 else STAND


def bet(seen):
    """Bet more after a win."""
    return 30 if seen.last_net > 0 else 10
