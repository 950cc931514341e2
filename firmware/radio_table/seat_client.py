"""A player's part: the bankroll, the round in hand, and the log. There is no hardware here.

Each round has a ticket, a number that the seat never uses again. The dealer sends the round's
history under that ticket, and step() plays each step of it once. Chips move in no other way.
"""

import packets
import serial_log
from history import DEAL, MISDEAL, PAY, History
from main import Table
from moves import BETS, BLACKJACK, DEALER, DECLINE, INSURING, NAMES, PLAYING, RESTAKE, SHOWDOWN
from packets import (
    DEALS,
    HISTORY,
    NO_MOVE,
    OPENING,
    PLAYER,
    SEATS_TAKEN,
    SHUFFLES,
    STAGE,
    TAKING_MOVES,
    TICKET,
)
from rules import BET_ON_FIRST, PEEK
from settings import RULES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from packets import Message


def certain_loss(table: Table) -> int:
    """The (negative) net of a round that no card still to come can save, or else 0."""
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
        self.id = packets.new_id()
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
        self.ticket = packets.next_count(self.ticket)
        self.history = History(self.bank)
        self.checked: History | None = None  # see is_legal()
        self.reply: Message = ()  # the latest for this ticket
        self.move = NO_MOVE
        self.timed_out = False  # we were too slow, and the dealer has moved for us
        self.due = 0  # when to send the next request
        self.logged = 0  # how many of this round's cards are in the log

    def restake(self) -> bool:
        if self.bank >= BETS[0]:
            return False
        self.bank = RESTAKE
        self.log(serial_log.RESTAKE % self.bank)
        return True

    # What the player may do

    def idle(self) -> bool:
        """Whether it has neither a bet nor a card, and so is free to change tables."""
        return not self.history.bet and not self.history.tokens

    def behind(self) -> bool:
        """Whether more of the history has been heard than played."""
        return self.history.position < len(self.history.tokens)

    def may_bet(self) -> bool:
        history = self.history
        if not self.reply or self.reply[STAGE] == OPENING or history.bet or history.over:
            return False
        return history.table.noted == RULES[BET_ON_FIRST]

    def may_move(self) -> bool:
        if not self.reply or self.behind() or self.move != NO_MOVE or self.history.over:
            return False
        phase = self.history.table.phase
        return phase == INSURING or phase == PLAYING and self.reply[STAGE] == TAKING_MOVES

    def place(self, bet: int) -> None:
        if self.may_bet() and bet in BETS and bet <= self.bank:
            self.history.bet = bet
            self.rounds += 1
            self.due = 0
            self.log_shuffle()
            self.log(serial_log.BET % (self.rounds, bet))

    def play(self, move: int) -> None:
        if self.may_move() and self.history.table.allows(move):
            self.move = move
            self.due = 0

    # The dealer

    def hear(self, reply: "Message", trusted: bool) -> bool:
        """Take in a reply from our dealer. Returns False if it is not ours, old, or impossible."""
        history = self.history
        if reply[PLAYER] != self.id or reply[TICKET] != self.ticket:
            return False
        if self.reply and packets.is_stale(reply, self.reply):
            return False
        tokens = reply[HISTORY]
        if tokens != history.tokens:
            if not (trusted or tokens.startswith(history.tokens) and self.is_legal(tokens)):
                return False
            verb = tokens[len(history.tokens)]
            if verb <= DECLINE:
                self.timed_out = verb != self.move
            history.tokens = tokens
            self.move = NO_MOVE
        self.reply = reply
        return True

    def is_legal(self, tokens: bytes) -> bool:
        """Check a history against the rules, before any of it is shown or paid.

        It is played on a second table, which is kept so that only new steps need checking.
        """
        checked = self.checked or History(self.bank)
        checked.bet = self.history.bet
        possible = checked.play_through(tokens)
        self.checked = checked if possible and not checked.over else None
        return possible

    def request(self, now: int) -> "Message":
        """What to send now. It is empty if nothing is due."""
        if now < self.due:
            return ()
        waiting = not self.reply or self.move != NO_MOVE
        self.due = now + (packets.HURRY_MS if waiting else packets.repeat_ms(self.id))
        self.sequence = packets.next_count(self.sequence)
        return (
            self.host,
            self.sequence,
            self.id,
            self.ticket,
            min(self.bank, packets.MOST_CHIPS),
            self.history.bet,
            len(self.history.tokens),
            self.move,
            min(self.walkouts, 255),
        )

    # The history

    def step(self) -> int:
        """Play and log the next step that has been heard. Returns its verb."""
        table = self.history.table
        hand = table.turn
        verb = self.history.step()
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
        """Save as if a reset came now: a certain loss is taken, and a shared round is a walkout."""
        history = self.history
        bank, walkouts = self.bank, self.walkouts
        if history.dealt and not history.over:
            bank += certain_loss(history.table)
            walkouts += self.reply[SEATS_TAKEN] > 1
        if (bank, walkouts) != self.saved:
            self.saved = bank, walkouts
            self.save(bank, walkouts)

    def log_shuffle(self) -> None:
        if self.reply and self.reply[SHUFFLES] != self.shuffles:
            self.shuffles = self.reply[SHUFFLES]
            self.log(serial_log.SHUFFLE % self.shuffles)

    def void(self, reason: str) -> None:
        """Give up the round in hand, if there is one. Its bet never left the bankroll."""
        if not self.idle() and not self.history.over:
            self.history.over = True
            self.keep()
            self.log(serial_log.VOID % (self.rounds + (not self.history.bet), reason))
