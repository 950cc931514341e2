"""What a player who watches every card knows about the shoe."""

from bitjack.lab import DEALER
from bitjack.lab.simulation.seeded import Deck, Table, value
from bitjack.source.loader import load

NO_CARD: int = load("moves").NO_CARD
PACK = 52


def hi_lo(card: int) -> int:
    """Low cards leaving the shoe help the player, and tens and aces leaving help the dealer."""
    points = value(card)
    return int(2 <= points <= 6) - int(points == 1 or points == 10)


def hole_is_hidden(table: Table) -> bool:
    return table.hole != NO_CARD and table.length[DEALER] == 1


class Dealt:
    """How many cards of each value have left the shoe since the shuffle."""

    def __init__(self) -> None:
        self.shuffles = self.counted = 0
        self.by_value = bytearray(11)

    def update(self, deck: Deck) -> None:
        if self.shuffles != deck.shuffles:
            self.shuffles = deck.shuffles
            self.counted = 0
            for points in range(11):
                self.by_value[points] = 0
        while self.counted < deck.cursor:
            self.by_value[value(deck.cards[self.counted])] += 1
            self.counted += 1


class Count:
    """The Hi-Lo count of every card that has been face up since the shuffle."""

    def __init__(self) -> None:
        self.shuffles = self.counted = self.dealt = 0  # `dealt` is the count of cards[:counted]
        self.running = self.unseen = 0

    def update(self, table: Table) -> None:
        deck = table.deck
        if self.shuffles != deck.shuffles:
            self.shuffles = deck.shuffles
            self.counted = self.dealt = 0
        while self.counted < deck.cursor:
            self.dealt += hi_lo(deck.cards[self.counted])
            self.counted += 1
        self.running = self.dealt
        self.unseen = deck.size - deck.cursor
        if hole_is_hidden(table):
            self.running -= hi_lo(table.hole)
            self.unseen += 1

    def true(self) -> float:
        """The running count for each pack that has not been seen."""
        return self.running * PACK / self.unseen if self.unseen else 0.0
