"""The words that only the full edition has room for."""

import texts
from main import Table
from moves import BLACKJACK, BUSTED, DEALER, SURRENDERED
from rules import DEALER_STANDS, HITS_SOFT, PAYOUT

PAYOUT_NAMES = {15: "3:2", 12: "6:5", 10: "1:1"}


def house_rules(table: Table) -> list[str]:
    """The two rules that an empty table shows."""
    dealer = "DEALER HITS SOFT %d" if table.rules[HITS_SOFT] else "DEALER STANDS ON %d"
    return [
        "BLACKJACK PAYS " + PAYOUT_NAMES[table.rules[PAYOUT]],
        dealer % table.rules[DEALER_STANDS],
    ]


def totals(table: Table, shown: int) -> list[str]:
    """After a split, each hand's number and total. Those still to be shown have one card."""
    hands = range(1, table.hands + 1) if table.hands > 1 else range(0)
    first = "A" if table.first == 1 else table.first
    return ["%d:%s" % (hand, table.total(hand) if hand <= shown else first) for hand in hands]


def under_total(table: Table, hand: int) -> str:
    outcome = table.outcome(hand)
    if outcome == BUSTED:
        return "BUST"
    if outcome == BLACKJACK:
        return "BJ"
    return "SOFT" if table.soft(hand) else ""


def marks(table: Table) -> list[str]:
    """Each hand's total, with a tick, a cross or an equals sign."""
    words = []
    for hand in range(1, table.hands + 1):
        gain = table.gain(hand)
        words.append("%d%s" % (table.total(hand), "/" if gain > 0 else "*" if gain else "="))
    return words


def reason(table: Table) -> str:
    """Why the round ended as it did."""
    if table.hands > 1:
        return "   ".join(marks(table))
    yours, theirs = table.outcome(1), table.outcome(DEALER)
    if yours == SURRENDERED:
        return "HALF YOUR BET BACK"
    if yours > BLACKJACK:
        return texts.winning_hand(yours)
    if theirs == BLACKJACK:
        return "INSURANCE PAYS" if table.insurance else "DEALER HAS BLACKJACK"
    if yours == BLACKJACK:
        return house_rules(table)[0]
    if yours == BUSTED:
        return "YOU BUST"
    if theirs == BUSTED:
        return "DEALER BUSTS"
    return "%d AGAINST %d" % (yours, theirs)
