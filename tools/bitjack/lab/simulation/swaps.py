"""The two things that the lab swaps in the firmware's classes, and a count of the cards shown."""

from typing import TYPE_CHECKING

from bitjack.lab import DEALER
from bitjack.source.loader import load

if TYPE_CHECKING:
    from main import Deck as Deck
    from main import Table as Table
    from main import value as value
else:
    Deck, Table, value = load("main").Deck, load("main").Table, load("main").value

NO_CARD: int = load("moves").NO_CARD
PACK = 52

# The generator is Wang Yi's wyrand: a counter, scrambled by one wide multiplication.
STEP = 0x2D358DCCAA6C78A5
MIX = 0x8BB84B93962EACC9 - 2**64  # as a signed number, which is what compiled code uses


def scramble(one: int, other: int) -> int:
    """Multiply two 64-bit words, fold the product's halves together, and keep the top 32 bits."""
    product = (one % 2**64) * (other % 2**64)
    return (product >> 64 ^ product % 2**64) >> 32


class SeededDeck(Deck):
    def __init__(self, packs: int, seed: int = 0) -> None:
        super().__init__(packs)
        self.state = seed

    def pick(self) -> int:
        self.state += STEP
        fraction = scramble(self.state, self.state ^ MIX)
        return self.cursor + (fraction * (self.size - self.cursor) >> 32)

    def peek(self) -> int:
        """Nearly every card has been mixed already, and one test is enough to tell."""
        return self.cards[self.cursor] if self.cursor < self.fixed else self.peek_unmixed()

    peek_unmixed = Deck.peek  # compiled code has no super()

    def mix(self, count: int) -> None:
        """Mix the first `count` cards now, as peek() would. That is faster than between moves."""
        cursor = self.cursor
        for place in range(self.fixed, count):
            self.cursor = place
            self.swap(place, self.pick())
        self.fixed = max(self.fixed, count)
        self.cursor = cursor


class QuietTable(Table):
    deck: SeededDeck

    def note(self, hand: int, card: int) -> None:
        """Nobody reads the journal. It keeps one blank entry, for a split to correct."""
        self.noted = 1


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
