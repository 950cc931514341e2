"""A deck of cards, and the rules of blackjack. There is no input or output here.

card    a number: rank is card % 13 (ace 0 ... king 12), suit is card // 13; 52 and 53 are jokers
hand    a number too: 0 is the dealer's, and 1 to 4 are the player's
hard    a hand's total with every ace worth 1
soft    a hand in which one ace is worth 11

All state is whole numbers and fixed bytearrays, so it fits a V1 and the lab can compile it.
"""

# ruff: noqa: F403, F405
from random import randrange

# This file needs the rest of the game. If it is flashed alone, the board scrolls what to do.
try:
    import stacked
except ImportError:
    raise ImportError("not the whole game: use bitjack build --script")
from moves import *  # HIT, STAND, the phases, and so on
from rules import *  # the name of each house rule
from settings import BANK, RULES, STACK


class Deck:
    """Packs of cards for any game, in order until they are shuffled.

    cards[:discards] have left the table, cards[discards:cursor] are on it, the rest are to come.
    """

    def __init__(self, packs: int = 1, jokers: bool = False) -> None:
        pack = 54 if jokers else 52
        self.size = packs * pack
        self.cards = bytearray(bytes(range(pack)) * packs)
        self.fixed = self.size  # cards[:fixed] are in their final order
        self.cursor = self.discards = self.shuffles = 0

    def shuffle(self) -> None:
        """Take back every card."""
        # Nothing is mixed yet! Each time a card is needed, peek() picks one at random from those
        # left and swaps it to the top. That is the Fisher-Yates shuffle, done one step at a time:
        # every order is equally likely, and the player never waits for 312 cards to be mixed.
        self.cursor = self.discards = self.fixed = 0
        self.shuffles += 1

    def peek(self) -> int:
        """Look at the top card without taking it."""
        if self.cursor == self.size:
            self.recycle()
        if self.cursor == self.fixed:
            self.swap(self.cursor, self.pick())
            self.fixed += 1
        return self.cards[self.cursor]

    def draw(self) -> int:
        """Take the top card. It is on the table until discard()."""
        card = self.peek()
        self.cursor += 1
        return card

    def discard(self) -> None:
        """Clear the table, so that its cards can come round again."""
        self.discards = self.cursor

    def give_back(self, cards: list[int]) -> None:
        """Shuffle these cards, which were drawn, in with those to come. The others stay out."""
        for card in cards:
            place = self.discards
            while place < self.cursor and self.cards[place] != card:
                place += 1
            if place == self.cursor:
                raise ValueError("that card is not on the table")
            self.cursor = self.fixed = self.cursor - 1
            self.swap(place, self.cursor)

    def left(self) -> int:
        """How many cards are still to come, not counting the discards."""
        return self.size - self.cursor

    def recycle(self) -> None:
        """Shuffle the discards alone, leaving the cards on the table where they are."""
        if not self.discards:
            raise IndexError("no cards")
        held = self.size - self.discards
        for place in range(held):
            self.swap(place, self.discards + place)
        self.shuffle()
        self.cursor = self.fixed = held

    def pick(self) -> int:
        """Choose which card comes next. For a fair shuffle, that may be the one already on top."""
        return stacked.pick(self.cards, self.cursor) if STACK else randrange(self.cursor, self.size)

    def swap(self, one: int, other: int) -> None:
        self.cards[one], self.cards[other] = self.cards[other], self.cards[one]


def value(card: int) -> int:
    """An ace is 1 here, and a picture 10."""
    return min(card % 13 + 1, 10)


JOURNAL_SIZE = 70  # the most cards in a round, even with eight packs of aces and twos to draw on


class Table:
    """One player against the dealer.

    A round is prepare(), deal(), act() until the phase is SHOWDOWN, play_dealer(), settle().
    A call that is illegal, or out of turn, changes nothing.
    """

    def __init__(self, deck: Deck, rules: bytes = RULES, bank: int = BANK) -> None:
        self.deck = deck
        self.rules = rules
        self.bank = bank  # changes only in settle(), so an unfinished round costs nothing
        self.phase = SETTLED
        self.bet = self.net = self.first = 0
        # One entry a hand.
        self.hard = bytearray(5)
        self.aces = bytearray(5)
        self.length = bytearray(5)
        self.halves = bytearray(5)  # its stake in half bets: 2, or 4 doubled, or 1 surrendered
        # Every face-up card in the order dealt, and the hand that holds it.
        self.journal = bytearray(JOURNAL_SIZE)
        self.holders = bytearray(JOURNAL_SIZE)
        self.clear()

    def clear(self) -> None:
        for hand in range(5):
            self.hard[hand] = self.aces[hand] = self.length[hand] = 0
            self.halves[hand] = 2
        self.hands = self.turn = 1
        self.noted = self.staked = self.insurance = 0
        self.hole = NO_CARD  # it joins the dealer's hand only when it is turned

    def give(self, hand: int, card: int) -> None:
        points = value(card)
        self.hard[hand] += points
        self.aces[hand] |= points == 1
        self.length[hand] += 1
        self.note(hand, card)

    def note(self, hand: int, card: int) -> None:
        self.journal[self.noted] = card
        self.holders[self.noted] = hand
        self.noted += 1

    def hit(self, hand: int) -> None:
        self.give(hand, self.deck.draw())

    def total(self, hand: int) -> int:
        hard = self.hard[hand]
        return hard + 10 if self.aces[hand] and hard < 12 else hard

    def soft(self, hand: int) -> bool:
        return self.total(hand) > self.hard[hand]

    def outcome(self, hand: int) -> int:
        """A hand's total, or else BLACKJACK, BUSTED or SURRENDERED."""
        total = self.total(hand)
        if self.length[hand] == 2 and total == 21 and (hand == DEALER or self.hands == 1):
            return BLACKJACK
        return BUSTED if total > 21 else SURRENDERED if self.halves[hand] == 1 else total

    def score(self, hand: int) -> int:
        """The higher score wins. A player's bust scores 0 and the dealer's 1, so the house wins."""
        outcome = self.outcome(hand)
        return outcome if outcome >= 0 else 0 if hand else 1

    def prepare(self) -> None:
        """Get ready for a bet. The last round stays on the table until a card is dealt."""
        if self.phase == SETTLED:
            self.phase = BETTING
            self.deck.discard()
            if not self.deck.shuffles or self.deck.cursor * 100 >= self.deck.size * self.rules[CUT]:
                self.deck.shuffle()
            if self.rules[BET_ON_FIRST]:
                self.deal_first()

    def deal_first(self) -> None:
        self.clear()
        self.hit(1)
        self.first = self.hard[1]  # every split hand starts with this value too

    def deal(self, bet: int) -> None:
        """Stake `bet`, a multiple of 10, and deal: player, dealer, player, hole card."""
        if self.phase == BETTING and 0 < bet <= self.bank and not bet % 10:
            if not self.rules[BET_ON_FIRST]:
                self.deal_first()
            self.hit(DEALER)
            self.hit(1)
            if self.rules[PEEK]:
                self.hole = self.deck.draw()
            self.begin(bet)

    def begin(self, bet: int) -> None:
        """Start play on the cards just dealt."""
        self.bet = self.staked = bet
        self.phase = INSURING
        if not self.aces[DEALER] or bet + bet // 2 > self.bank:
            self.peek()

    def peek(self) -> None:
        """End the round at once if the dealer has an ace and a ten."""
        self.phase = SHOWDOWN
        up = self.hard[DEALER]
        if not (self.rules[PEEK] and up + value(self.hole) == 11 and up in (1, 10)):
            self.phase = PLAYING
            self.advance()

    def allows(self, move: int) -> bool:
        if move >= INSURE:
            return self.phase == INSURING and move <= DECLINE
        if self.phase != PLAYING:
            return False
        if move == STAND:
            return True
        if move == HIT:
            return not self.split_aces()
        if self.length[self.turn] > 2:
            return False
        if move == SURRENDER:
            return self.rules[MAY_SURRENDER] > 0 and self.hands == 1
        if self.staked + self.bet > self.bank:
            return False
        if move == DOUBLE:
            lowest = self.rules[DOUBLE_FROM]
            return (
                (not lowest or lowest <= self.total(self.turn) <= 11)
                and (self.rules[DOUBLE_AFTER_SPLIT] > 0 or self.hands == 1)
                and not self.split_aces()
            )
        return (
            move == SPLIT
            and self.hard[self.turn] == 2 * self.first
            and self.hands < self.rules[MOST_HANDS]
            and (self.rules[RESPLIT_ACES] > 0 or not self.split_aces())
        )

    def split_aces(self) -> bool:
        return self.hands > 1 and self.first == 1

    def act(self, move: int) -> None:
        if not self.allows(move):
            return
        if move >= INSURE:
            if move == INSURE:
                self.insurance = self.bet // 2
                self.staked += self.insurance
            self.peek()
            return
        if move == SPLIT:
            self.split()
        elif move == HIT:
            self.hit(self.turn)
        else:
            if move == DOUBLE:
                self.staked += self.bet
                self.halves[self.turn] = 4
                self.hit(self.turn)
            if move == SURRENDER:
                self.halves[self.turn] = 1
            self.turn += 1
        self.advance()

    def split(self) -> None:
        self.staked += self.bet
        self.hands += 1
        self.holders[self.noted - 1] = self.hands  # a pair's second card is the last one dealt
        self.hard[self.turn] = self.hard[self.hands] = self.first
        self.length[self.turn] = self.length[self.hands] = 1
        self.aces[self.hands] = self.first == 1

    def advance(self) -> None:
        """Move on to the next hand that has a choice to make."""
        while self.turn <= self.hands:
            if self.length[self.turn] == 1:
                self.hit(self.turn)
            if 0 <= self.outcome(self.turn) < 21 and (
                not self.split_aces() or self.rules[RESPLIT_ACES] and self.allows(SPLIT)
            ):
                return
            self.turn += 1
        self.phase = SHOWDOWN

    def dealer_draws(self) -> bool:
        """Whether the dealer needs a card: a second one, or more to beat a hand still in play."""
        total = self.total(DEALER)
        if self.rules[HITS_SOFT] and self.soft(DEALER):
            total -= 1
        for hand in range(1, self.hands + 1):
            if total < self.rules[DEALER_STANDS] and 0 < self.score(hand) < BLACKJACK:
                return True
        return self.length[DEALER] < 2

    def dealer_step(self) -> bool:
        """Turn the hole card, or draw one more. False once the dealer has finished."""
        if self.phase == SHOWDOWN:
            if self.dealer_draws():
                hidden = self.rules[PEEK] and self.length[DEALER] == 1
                self.give(DEALER, self.hole if hidden else self.deck.draw())
                return True
            self.phase = SETTLING
        return False

    def play_dealer(self) -> None:
        while self.dealer_step():
            pass

    def gain(self, hand: int) -> int:
        """The chips that a hand wins, or loses, against the dealer's finished hand."""
        score = self.score(hand)
        lead = score - self.score(DEALER)
        stake = self.bet // 2 * self.halves[hand]
        if score == BLACKJACK:
            stake = self.bet // 10 * self.rules[PAYOUT]
        return stake if lead > 0 else -stake if lead else 0

    def settle(self) -> None:
        """Pay or collect. `net` is the whole round's gain, insurance included."""
        if self.phase == SETTLING:
            self.phase = SETTLED
            self.net = self.insurance * (2 if self.score(DEALER) == BLACKJACK else -1)
            for hand in range(1, self.hands + 1):
                self.net += self.gain(hand)
            self.bank += self.net


if __name__ == "__main__":
    import game

    game.run(Table(Deck(RULES[DECKS])))
