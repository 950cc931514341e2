"""A hand history: one seat's round, as a few bytes that any board can play through the rules.

A history is a list of steps. Each is a verb, and then the cards that it takes from the shoe:

    DEAL 9H 6S 4C   HIT 5D   STAND   TURN KD   TURN 8D   PAY

The dealing board writes it and the seat reads it, each through a `Table` of its own, so they cannot
disagree. The hole card is in nobody's history until it is turned.
"""

from main import Deck, Table
from moves import BETTING, DEALER, NO_CARD, PLAYING, SETTLED, SHOWDOWN
from rules import BET_ON_FIRST, DEALER_STANDS
from settings import RULES

# Verbs. 0 to 6 are the player's moves, from moves.py.
FIRST = 16  # the card that is seen before the bet, if the rules have one
DEAL = 17
TURN = 18  # a card for the dealer
PAY = 19
MISDEAL = 20  # the shoe ran dry, and the round is void


class History(Deck):
    """A history is also its table's deck: a card that the rules draw is read from the steps.

    On the dealing board, a card that is not there yet is drawn from `shoe` and added.
    """

    def __init__(self, bank: int, shoe: "Deck | None" = None) -> None:
        super().__init__(0)
        self.table = Table(self, RULES, bank)
        self.shoe = shoe
        self.bet = 0
        self.tokens = b""  # the verbs and cards, a byte each
        self.position = 0  # how many tokens have been played
        self.dealt = self.over = False

    def draw(self) -> int:
        if self.table.phase == BETTING and self.table.noted == 3:
            return NO_CARD  # a stand-in for the hole card, which only the dealing board knows
        if self.shoe and self.position == len(self.tokens):
            self.tokens += bytes((self.shoe.draw(),))
        card = self.read()
        require(card < 52)
        return card

    def read(self) -> int:
        require(self.position < len(self.tokens))
        self.position += 1
        return self.tokens[self.position - 1]

    def write(self, *tokens: int) -> None:
        """Add a step and play it. If the shoe cannot finish the step, none of it is kept."""
        before = self.tokens
        self.tokens += bytes(tokens)
        try:
            self.step()
        except IndexError:
            self.tokens = before
            self.position = len(before)
            raise

    def play_through(self, tokens: bytes) -> bool:
        """Play on to the end of `tokens`. False if they break the rules: then drop this history."""
        self.tokens = tokens
        try:
            while self.position < len(tokens):
                self.step()
        except (ValueError, IndexError):  # IndexError: more cards than a table can hold
            return False
        return True

    def step(self) -> int:
        """Play the next step and return its verb. ValueError if the rules do not allow it."""
        table = self.table
        verb = self.read()
        require(not self.over)
        if verb == FIRST:
            require(RULES[BET_ON_FIRST] and table.phase == SETTLED)
            table.prepare()
        elif verb == DEAL:
            require(not self.dealt and table.noted == RULES[BET_ON_FIRST])
            table.prepare()
            table.deal(self.bet)
            require(table.phase != BETTING)
            self.dealt = True
        elif verb == TURN:
            self.turn_card(self.draw())
        elif verb == PAY:
            require(table.phase == SHOWDOWN and not table.dealer_draws())
            table.play_dealer()
            table.settle()
        elif verb != MISDEAL:
            require(table.allows(verb))
            table.act(verb)
        self.over = verb >= PAY
        return verb

    def turn_card(self, card: int) -> None:
        table = self.table
        if table.phase == PLAYING and table.length[DEALER] == 1:
            table.hole = card  # only a dealer's blackjack is turned this early
            table.peek()
        require(table.phase == SHOWDOWN and table.hard[DEALER] < RULES[DEALER_STANDS])
        table.give(DEALER, card)


def require(condition: int) -> None:
    if not condition:
        raise ValueError("against the rules")
