"""What the dealer knows about one seat."""

import struct

from moves import BLACKJACK, SHOWDOWN
from packets import AWAY, CHOOSING, DONE, MOST_CHIPS, PLAYER_FORMAT, READY, THINKING, Request
from story import Story


class Chair:
    def __init__(self, number: int, request: Request, story: Story) -> None:
        self.number = number
        self.request = request  # the latest
        self.story = story
        self.shown: Story | None = None  # the latest deal's, which outlasts the seat's own ticket
        self.heard_at = 0
        self.asked_at = 0  # when the present move became this player's to make
        self.away = False  # it let a clock run out, so the table no longer waits for its bet
        self.deals = self.shuffles = 0  # the dealer's counts, during this story
        self.sent = b""  # its last reply, but for the sequence number
        self.due = 0  # when to send that again

    def playing(self) -> bool:
        return self.story.dealt and not self.story.over

    def thinking(self) -> bool:
        return self.playing() and self.story.table.phase < SHOWDOWN

    def ready(self) -> bool:
        """Whether it has a bet down for the next deal."""
        return self.story.bet > 0 and not self.story.dealt and not self.story.over

    def status(self) -> int:
        if self.playing():
            return THINKING if self.thinking() else DONE
        return READY if self.ready() else AWAY if self.away else CHOOSING

    def summary(self) -> bytes:
        """Its part of every reply, which the other seats read as a `Player`."""
        scores = []
        net = 0
        if self.shown:
            table = self.shown.table
            net = table.net
            for hand in range(1, table.hands + 1):
                total = table.total(hand)
                bust = total > 21
                scores.append(BLACKJACK + 1 if bust else max(total, table.score(hand)))
        bank = min(self.story.table.bank, MOST_CHIPS)
        return struct.pack(PLAYER_FORMAT, self.status(), bytes(scores), bank, net)
