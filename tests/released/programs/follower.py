"""A lab player who follows the chart, unless something that it is told cannot be true."""

from bitjack.lab import DOUBLE, SPLIT, STAND, SURRENDER


def play(seen):
    cards = 2 <= seen.first <= 11 and 2 <= seen.up <= 11 and 4 <= seen.total <= 21
    hand = seen.cards >= 2 and (seen.total >= 12 or not seen.soft)
    count = 0 < seen.unseen <= 312 and seen.running_count * seen.true_count >= 0
    chips = seen.bank > 0 and seen.last_bet in (0, 10) and abs(seen.last_net) <= 100
    allowed = (
        (seen.best != DOUBLE or seen.can_double)
        and (seen.best != SPLIT or seen.can_split)
        and (seen.best != SURRENDER or seen.can_surrender)
    )
    return seen.best if cards and hand and count and chips and allowed else STAND
