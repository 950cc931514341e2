"""A player's part: the bankroll, the round in hand, and the log. There is no hardware here.

Each round has a ticket, a number that the seat never uses again. The dealer's story for that ticket
is played once, by step(), and that is the only way in which chips are won or lost.
"""

import packets
import serial_log
from main import Table
from moves import BETS, BLACKJACK, DEALER, DECLINE, INSURING, NAMES, PLAYING, RESTAKE, SHOWDOWN
from packets import (
    DEALS,
    NO_MOVE,
    OPENING,
    PLAYER,
    SHUFFLES,
    STAGE,
    STORY,
    TAKEN,
    TAKING_MOVES,
    TICKET,
)
from rules import BET_ON_FIRST, PEEK
from settings import RULES
from story import DEAL, MISDEAL, PAY, Story

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from packets import Message


def certain_loss(table: Table) -> int:
    """The net of a round that is lost whatever cards are still to come, or else 0."""
    hands = range(1, table.hands + 1)
    open_bets = any([table.score(hand) for hand in hands]) or table.insurance and not RULES[PEEK]
    if table.phase != SHOWDOWN or open_bets and table.dealer_draws():
        return 0
    insurance = table.insurance * (2 if table.score(DEALER) == BLACKJACK else -1)
    return min(0, insurance + sum([table.gain(hand) for hand in hands]))


class SeatClient:
    def __init__(
        self,
        bank: int,
        log: "Callable[[str], None]",
        save: "Callable[[int, int], None]",
        walkouts: int = 0,
    ) -> None:
        self.name = packets.new_name()
        self.bank = bank
        self.log = log
        self.save = save
        self.walkouts = walkouts  # how many shared rounds a reset has cut short
        self.saved = bank, walkouts
        self.sequence = self.ticket = self.rounds = self.shuffles = 0
        self.take_ticket(0)

    def take_ticket(self, host: int) -> None:
        """Start a round at that dealer's table."""
        self.host = host
        self.ticket = packets.following(self.ticket)
        self.story = Story(self.bank)
        self.trial: Story | None = None  # played as far as has been heard; `story` lags behind
        self.reply: Message = ()  # the latest for this ticket
        self.move = NO_MOVE
        self.hurried = False  # the dealer has made a move for us
        self.due = 0  # when to send the next request
        self.logged = 0  # how many of the cards

    def restake(self) -> bool:
        if self.bank >= BETS[0]:
            return False
        self.bank = RESTAKE
        self.log(serial_log.RESTAKE % self.bank)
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
        if not self.reply or self.reply[STAGE] == OPENING or story.bet or story.over:
            return False
        return story.table.noted == RULES[BET_ON_FIRST]

    def may_move(self) -> bool:
        if not self.reply or self.behind() or self.move != NO_MOVE or self.story.over:
            return False
        phase = self.story.table.phase
        return phase == INSURING or phase == PLAYING and self.reply[STAGE] == TAKING_MOVES

    def place(self, bet: int) -> None:
        if self.may_bet() and bet in BETS and bet <= self.bank:
            self.story.bet = bet
            self.rounds += 1
            self.due = 0
            self.log_shuffle()
            self.log(serial_log.BET % (self.rounds, bet))

    def play(self, move: int) -> None:
        if self.may_move() and self.story.table.allows(move):
            self.move = move
            self.due = 0

    # The dealer

    def hear(self, reply: "Message", trusted: bool) -> bool:
        """Take in a reply from our dealer. Returns False if it is not ours, old, or impossible."""
        story = self.story
        if reply[PLAYER] != self.name or reply[TICKET] != self.ticket:
            return False
        if self.reply and packets.overtaken(reply, self.reply):
            return False
        tokens = reply[STORY]
        if tokens != story.tokens:
            if not (trusted or tokens.startswith(story.tokens) and self.believes(tokens)):
                return False
            verb = tokens[len(story.tokens)]
            if verb <= DECLINE:
                self.hurried = verb != self.move
            story.tokens = tokens
            self.move = NO_MOVE
        self.reply = reply
        return True

    def believes(self, tokens: bytes) -> bool:
        """Try a story on a spare table, before any of it is shown or paid."""
        trial = self.trial or Story(self.bank)
        trial.bet = self.story.bet
        possible = trial.follows(tokens)
        self.trial = trial if possible and not trial.over else None
        return possible

    def request(self, now: int) -> "Message":
        """What to send now. It is empty if nothing is due."""
        if now < self.due:
            return ()
        waiting = not self.reply or self.move != NO_MOVE
        self.due = now + (packets.HURRY_MS if waiting else packets.repeat_ms(self.name))
        self.sequence = packets.following(self.sequence)
        return (
            self.host,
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
        if verb == PAY:
            self.bank = table.bank
        self.keep()  # first, so that no reset can undo what has been logged or shown
        if verb < DECLINE:
            self.log(serial_log.ACT % (hand, NAMES[verb]))
        self.log_shuffle()
        if verb == DEAL:
            self.log(serial_log.DEAL % (self.host, self.reply[DEALS]))
        while self.logged < table.noted:
            self.log(serial_log.card_line(table, self.logged))
            self.logged += 1
        if verb == PAY:
            self.log(serial_log.RESULT % (self.rounds, table.net, self.bank))
        if verb == MISDEAL:
            self.log(serial_log.VOID % (self.rounds, "misdeal"))
        return verb

    def keep(self) -> None:
        """Save what a reset would leave: any certain loss, and a round walked out of."""
        story = self.story
        bank, walkouts = self.bank, self.walkouts
        if story.dealt and not story.over:
            bank += certain_loss(story.table)
            walkouts += self.reply[TAKEN] > 1
        if (bank, walkouts) != self.saved:
            self.saved = bank, walkouts
            self.save(bank, walkouts)

    def log_shuffle(self) -> None:
        if self.reply and self.reply[SHUFFLES] != self.shuffles:
            self.shuffles = self.reply[SHUFFLES]
            self.log(serial_log.SHUFFLE % self.shuffles)

    def void(self, reason: str) -> None:
        """Give up the round in hand, if there is one. Its bet never left the bankroll."""
        if not self.idle() and not self.story.over:
            self.story.over = True
            self.keep()
            self.log(serial_log.VOID % (self.rounds + (not self.story.bet), reason))
