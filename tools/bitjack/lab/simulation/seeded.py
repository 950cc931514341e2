"""The firmware's Deck and Table with two changes: a seeded shuffle, and no journal of cards."""

from typing import TYPE_CHECKING

from bitjack.source.loader import load

if TYPE_CHECKING:
    from main import Deck as Deck
    from main import Table as Table
    from main import value as value
else:
    Deck, Table, value = load("main").Deck, load("main").Table, load("main").value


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
        """A short cut for a card that `mix` has put in place already, as it has nearly all."""
        return self.cards[self.cursor] if self.cursor < self.fixed else self.peek_unmixed()

    peek_unmixed = Deck.peek  # compiled code has no super()

    def mix(self, count: int) -> None:
        """Shuffle the first `count` cards in one go, which is faster than one at each draw."""
        cursor = self.cursor
        for place in range(self.fixed, count):
            self.cursor = place
            self.swap(place, self.pick())
        self.fixed = max(self.fixed, count)
        self.cursor = cursor


class QuietTable(Table):
    deck: SeededDeck

    def note(self, hand: int, card: int) -> None:
        """The lab never reads the journal, but `split` writes to its last entry, so keep one."""
        self.noted = 1
