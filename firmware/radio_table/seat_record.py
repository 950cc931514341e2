"""What the dealer knows about one seat."""

import struct

from moves import BLACKJACK, BUSTED, SHOWDOWN
from packets import AWAY, BUST, CHOOSING, DONE, MOST_CHIPS, READY, SUMMARY_FORMAT, THINKING

TYPE_CHECKING = False
if TYPE_CHECKING:
    from packets import Message
    from story import Story


class SeatRecord:
    def __init__(self, number: int, request: "Message", story: "Story") -> None:
        self.number = number
        self.request = request  # the latest
        self.story = story
        self.scores = b""  # these two are the latest deal's, and outlast its story
        self.net = 0
        self.heard_at = 0
        self.asked_at = 0  # when the present move became this player's to make
        self.away = False  # it let a clock run out, so the table no longer waits for its bet
        self.deals = self.shuffles = 0  # the dealer's counts, during this story

    def write(self, *tokens: int) -> None:
        """Add a step to a story that has been dealt, and note what the others may see of it."""
        self.story.write(*tokens)
        table = self.story.table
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
        story = self.story
        if story.over or not story.bet:
            return AWAY if self.away else CHOOSING
        if not story.dealt:
            return READY
        return THINKING if story.table.phase < SHOWDOWN else DONE

    def summary(self) -> bytes:
        """Its part of every reply, which the other seats read as a `SeatSummary`."""
        bank = min(self.story.table.bank, MOST_CHIPS)
        return struct.pack(SUMMARY_FORMAT, self.status(), self.scores, bank, self.net)
