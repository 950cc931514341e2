"""A player's part: the bankroll, the round in hand, and the log. There is no hardware here.

Each round has a ticket, a number that the seat never uses again. The dealer's story for that ticket
is played once, by step(), and that is the only way in which chips are won or lost.
"""

import struct

import cards
import packets
from moves import BETS, DECLINE, INSURING, NAMES, PLAYING, RESTAKE
from packets import NO_MOVE, OPENING, TAKING_MOVES, Reply
from rules import BET_ON_FIRST
from story import DEAL, MISDEAL, PAY, Story, is_possible

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable


class Seat:
    def __init__(
        self, rules: bytes, bank: int, log: "Callable[[str], None]", save: "Callable[[int], None]"
    ) -> None:
        self.name = packets.new_name()
        self.rules = rules
        self.bank = bank
        self.log = log
        self.save = save
        self.sequence = self.ticket = self.rounds = self.shuffles = 0
        self.take_ticket(0, 0)

    def take_ticket(self, dealer: int, now: int) -> None:
        """Start a round at that dealer's table."""
        self.dealer = dealer
        self.ticket = packets.following(self.ticket)
        self.story = Story(self.rules, self.bank)
        self.reply: Reply | None = None  # the latest for this ticket
        self.move = NO_MOVE
        self.hurried = False  # the dealer has made a move for us
        self.heard_at = self.due = now
        self.logged = 0  # how many of the cards

    def restake(self) -> bool:
        if self.bank >= BETS[0]:
            return False
        self.bank = RESTAKE
        self.log("restake bank=%d" % self.bank)
        return True

    # What the player may do

    def idle(self) -> bool:
        """Whether it has neither a bet nor a card, and so is free to change tables."""
        return not self.story.bet and not self.story.tokens

    def behind(self) -> bool:
        """Whether more of the story has been heard than played."""
        return self.story.place < len(self.story.tokens)

    def may_bet(self) -> bool:
        story = self.story
        if not self.reply or self.reply.stage == OPENING or story.bet or story.over:
            return False
        return story.table.noted == self.rules[BET_ON_FIRST]

    def may_move(self) -> bool:
        if not self.reply or self.behind() or self.move != NO_MOVE or self.story.over:
            return False
        phase = self.story.table.phase
        return phase == INSURING or phase == PLAYING and self.reply.stage == TAKING_MOVES

    def place(self, bet: int) -> None:
        if self.may_bet() and bet in BETS and bet <= self.bank:
            self.story.bet = bet
            self.rounds += 1
            self.due = 0
            self.log_shuffle()
            self.log("bet round=%d stake=%d" % (self.rounds, bet))

    def play(self, move: int) -> None:
        if self.may_move() and self.story.table.allows(move):
            self.move = move
            self.due = 0

    # The dealer

    def hear(self, reply: Reply, now: int) -> None:
        story = self.story
        if (reply.dealer, reply.player, reply.ticket) != (self.dealer, self.name, self.ticket):
            return
        if self.reply and packets.overtaken(reply.sequence, self.reply.sequence):
            return
        if reply.tokens != story.tokens:
            known = len(story.tokens)
            if reply.tokens[:known] != story.tokens:
                return
            if not is_possible(reply.tokens, self.rules, self.bank, story.bet):
                return
            if reply.tokens[known] <= DECLINE:
                self.hurried = reply.tokens[known] != self.move
            story.tokens = reply.tokens
            self.move = NO_MOVE
        self.reply = reply
        self.heard_at = now

    def request(self, now: int) -> bytes:
        """What to send now, if anything is due."""
        if now < self.due:
            return b""
        waiting = not self.reply or self.move != NO_MOVE
        self.due = now + (packets.HURRY_MS if waiting else packets.repeat_ms(self.name))
        self.sequence = packets.following(self.sequence)
        return struct.pack(
            packets.REQUEST_FORMAT,
            self.dealer,
            self.sequence,
            self.name,
            self.ticket,
            min(self.bank, packets.MOST_CHIPS),
            self.story.bet,
            len(self.story.tokens),
            self.move,
        )

    # The story

    def step(self) -> int:
        """Play and log the next step that has been heard. Returns its verb."""
        table = self.story.table
        hand = table.turn
        verb = self.story.step()
        if verb < DECLINE:
            self.log("act hand=%d move=%s" % (hand, NAMES[verb]))
        self.log_shuffle()
        if self.reply and verb == DEAL:
            self.log("deal dealer=%d count=%d" % (self.dealer, self.reply.deals))
        while self.logged < table.noted:
            card = cards.name(table.journal[self.logged])
            self.log("card to=%d card=%s" % (table.holders[self.logged], card))
            self.logged += 1
        if verb == PAY:
            self.bank = table.bank
            if table.net:
                self.save(self.bank)  # first, so that a reset cannot lose a result in the log
            self.log("result round=%d net=%d bank=%d" % (self.rounds, table.net, self.bank))
        if verb == MISDEAL:
            self.void("misdeal")
        return verb

    def log_shuffle(self) -> None:
        if self.reply and self.reply.shuffles != self.shuffles:
            self.shuffles = self.reply.shuffles
            self.log("shuffle count=%d" % self.shuffles)

    def void(self, reason: str) -> None:
        """Give up the round. Its bet never left the bankroll."""
        self.story.over = True
        self.log("void round=%d reason=%s" % (self.rounds + (not self.story.bet), reason))
