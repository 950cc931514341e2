"""What the dealer knows about one seat."""

import struct

from moves import BLACKJACK, BUSTED, SHOWDOWN
from packets import (
    AWAY,
    BUST,
    CHOOSING,
    DONE,
    MOST_CHIPS,
    READY,
    SUMMARY_FORMAT,
    THINKING,
    WALKOUTS,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from history import History
    from packets import Message


class SeatRecord:
    def __init__(self, number: int, request: "Message", history: "History") -> None:
        self.number = number
        self.request = request  # the latest
        self.history = history
        # The last deal's scores and net stay in the standings while the next bet is chosen.
        self.scores = b""
        self.net = 0
        self.heard_at = 0
        self.asked_at = 0  # when the present move became this player's to make
        self.away = False  # it let a clock run out, so the table no longer waits for its bet
        self.deals = self.shuffles = 0  # the dealer's counts for this round, for the seat's log

    def write(self, *tokens: int) -> None:
        """Add a step to the history, and update the scores that the other seats see."""
        self.history.write(*tokens)
        table = self.history.table
        self.net = table.net
        self.scores = b""
        for hand in range(1, table.hands + 1):
            outcome = table.outcome(hand)
            points = BLACKJACK if outcome == BLACKJACK else table.total(hand)
            self.scores += bytes((BUST if outcome == BUSTED else points,))

    def sit_out(self) -> None:
        self.scores = b""
        self.net = 0

    def status(self) -> int:
        history = self.history
        if history.over or not history.bet:
            return AWAY if self.away else CHOOSING
        if not history.dealt:
            return READY
        return THINKING if history.table.phase < SHOWDOWN else DONE

    def summary(self) -> bytes:
        """Its part of every reply, which the other seats read as a `SeatSummary`."""
        bank = min(self.history.table.bank, MOST_CHIPS)
        walkouts = self.request[WALKOUTS]
        return struct.pack(SUMMARY_FORMAT, self.status(), self.scores, bank, self.net, walkouts)
