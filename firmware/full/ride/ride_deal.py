"""Dealing a hand of the Ride. Its cards come from the ride's number. No hardware is here."""

import stacked
from cards import RANKS
from main import Deck, Table
from moves import DECLINE
from perks import REMOVES, RULE
from ride_rules import MISSING_RANKS, Ride, scramble
from rules import DEFAULTS, ORIGINAL_RULES
from settings import STACK

TYPE_CHECKING = False
if TYPE_CHECKING:
    from perks import Perk

PACKS = 2
MOST_CARDS = 32  # two hands and the dealer's cannot take more from two packs
# decks=2 cut=0 dealer=17 soft=stand payout=3:2 double=no das=no hands=1 ... peek=yes bet=before
PLAIN_RULES = bytes((PACKS, 0, 17, 0, 15, 12, 0, 1, 0, 0, 1, 0))


def rules_for(perks: "list[Perk]") -> bytes:
    rules = bytearray(PLAIN_RULES + bytes(len(DEFAULTS) - ORIGINAL_RULES))
    for perk in perks:
        if perk[RULE]:
            rules[perk[RULE][0]] = perk[RULE][1]
    return bytes(rules)


def missing_ranks(route: int, perks: "list[Perk]") -> str:
    return MISSING_RANKS[route] + "".join([perk[REMOVES] for perk in perks])


def fill(deck: Deck, ride: Ride) -> None:
    """Each hand has a deck of its own, so that no move changes the cards of a later hand."""
    missing = missing_ranks(ride.route, ride.in_force())
    pack = [card for card in range(52) if chr(RANKS[card % 13]) not in missing]
    deck.cards = bytearray(pack * PACKS)
    deck.size = len(deck.cards)
    if ride.first in pack:
        deck.swap(0, pack.index(ride.first))
        deck.fixed = 1
    seed = scramble(ride.number, ride.stop, ride.hand)
    while deck.fixed < MOST_CARDS and not (STACK and stacked.dealt < len(STACK)):
        deck.swap(deck.fixed, deck.fixed + scramble(seed, deck.fixed) % (deck.size - deck.fixed))
        deck.fixed += 1


def chips_to_play(ride: Ride) -> int:
    """The conductor makes up a bet, so nobody is stuck."""
    return max(ride.chips, ride.stake())


def deal(ride: Ride) -> Table:
    """This leaves `ride` as it is, since a hand that is broken off is dealt again."""
    table = Table(Deck(0), rules_for(ride.in_force()), chips_to_play(ride))
    table.prepare()
    fill(table.deck, ride)
    table.deck.shuffles = 0  # every hand has a fresh deck, so the log need not say so
    table.deal(ride.stake())
    table.act(DECLINE)  # no insurance: a look at the hole card would make it a sure thing
    return table
