"""The rules of crazy eights, and the board's way of playing.

Nothing here shows or asks anything, so it can be tested on a computer, as test_eights.py does.
"""

from cards import EIGHT, rank, suit
from main import Deck

HAND_SIZE = 5
WILD = [EIGHT, EIGHT + 13, EIGHT + 26, EIGHT + 39]  # the eight of each suit


class Eights:
    def __init__(self, deck: Deck) -> None:
        """Deal to you and the board in turn, and turn up a card to start the pile."""
        deck.shuffle()
        self.deck = deck
        self.yours: list[int] = []
        self.boards: list[int] = []
        for _ in range(HAND_SIZE):
            self.yours.append(deck.draw())
            self.boards.append(deck.draw())
        self.top = deck.draw()  # the card to follow; an eight counts as one of the suit called
        self.pile = [self.top]

    def fits(self, card: int) -> bool:
        """An eight is wild. Any other card must match the top card's rank or suit."""
        return rank(card) in (EIGHT, rank(self.top)) or suit(card) == suit(self.top)

    def play(self, hand: list[int], card: int, called: int) -> None:
        """`called` is the suit that must follow, if the card is an eight."""
        hand.remove(card)
        self.pile.append(card)
        self.top = WILD[called] if card in WILD else card

    def pick_up(self, hand: list[int]) -> None:
        """An empty deck takes back the pile, but for its top card. With no card left, pass."""
        if not self.deck.left():
            self.deck.give_back(self.pile[:-1])
            self.pile = self.pile[-1:]
        if self.deck.left():
            hand.append(self.deck.draw())

    def boards_turn(self) -> None:
        """Play a card, keeping eights for last, or else pick one up."""
        choice = None
        counts = [0, 0, 0, 0]  # of each suit, so as to call the commonest
        for card in self.boards:
            counts[suit(card)] += card not in WILD
            if self.fits(card) and (choice is None or choice in WILD):
                choice = card
        if choice is None:
            self.pick_up(self.boards)
        else:
            self.play(self.boards, choice, counts.index(max(counts)))
