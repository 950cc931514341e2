"""The one shoe from which every seat is dealt."""

from main import Deck, Table
from settings import RULES


class SharedShoe(Deck):
    def open_round(self) -> None:
        """Clear the table, and shuffle if the rules say so."""
        Table(self, RULES).prepare()
        self.cursor = self.discards  # with bet=first, prepare() dealt a card: put it back

    def hold(self, card: int) -> None:
        """Put a card back on the table after open_round(), so that it cannot be dealt twice."""
        place = 0 if self.discards else self.cursor
        while self.cards[place] != card:
            place += 1
        if self.discards:
            self.discards -= 1
            self.swap(place, self.discards)
        else:  # the shoe has just been shuffled, so the card is among those to come
            self.swap(place, self.cursor)
            self.cursor = self.fixed = self.cursor + 1
