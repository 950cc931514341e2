"""What the perks make of a hand that `Table` has settled. No hardware is here."""

from cards import RANKS
from main import Table
from moves import NO_CARD
from perks import ADDS, GETS_ACES, TIMES, Hand
from ride_rules import Ride, has

TYPE_CHECKING = False
if TYPE_CHECKING:
    from perks import Perk

HAND_POINTS = 10
ACE = 13  # of spades


def finished_hand(table: Table, hand: int, streak: int) -> Hand:
    ranks = ""
    for entry in range(table.noted):
        if table.holders[entry] == hand:
            ranks += "%c" % RANKS[table.journal[entry] % 13]
    move = "split" if table.hands > 1 else {1: "surrender", 4: "double"}.get(table.halves[1], "")
    return Hand(ranks, table.total(hand), table.gain(hand) / table.bet, move, streak)


def effects(perks: "list[Perk]", hand: Hand) -> "list[tuple[Perk, float]]":
    """How many bets each perk adds to a hand's gain. Those that multiply come last."""
    added = [(perk, perk[ADDS](hand)) for perk in perks if perk[ADDS]]
    gain = hand.gain + sum([bets for _, bets in added])
    for perk in perks:
        if perk[TIMES] and gain > 0:
            added.append((perk, gain * (perk[TIMES](hand) - 1)))
            gain += added[-1][1]
    return added


def count(ride: Ride, table: Table) -> "list[tuple[Perk, int]]":
    """Move the ride on by a hand. Returns each perk that paid or took chips, and how many."""
    bonuses = []
    before, chips = table.bank - table.net, table.bank
    for hand in range(1, table.hands + 1):
        for perk, bets in effects(ride.in_force(), finished_hand(table, hand, ride.streak)):
            bonus = max(-chips, int(bets * table.bet))
            if bonus:
                chips += bonus
                bonuses.append((perk, bonus))
    net = chips - before
    ride.chips = chips
    ride.hand += 1
    ride.points += HAND_POINTS + max(0, net)
    ride.streak = net > 0
    ride.first = ACE if net < 0 and has(ride, GETS_ACES) else NO_CARD
    return bonuses
