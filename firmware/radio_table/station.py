"""One board on the air: always a seat, and a dealer too until it hears of a better table.

There is no hardware here. Packets go in by hear(), and come out of tick().
"""

import packets
from dealer import Dealer
from packets import REPLY, REQUEST, SEATS, Reply, Request
from seat import Seat

JOIN_MS = 2000  # how long to wait for a seat at a table that had one free
STALE_MS = 1000  # how long word of another table stays good

# Why a board that can hear a table is playing alone.
FULL_TABLE = "full"
OTHER_RULES = "rules"


class Station:
    def __init__(self, seat: Seat, number: int, now: int) -> None:
        self.seat = seat
        self.now = now
        self.choose_table(number)

    def choose_table(self, number: int) -> None:
        """Start afresh on a table number."""
        if not self.seat.idle() and not self.seat.story.over:
            self.seat.void("left")
        self.number = number
        self.rival: Reply | None = None  # from the best other table that has a seat free
        self.rival_at = 0
        self.notices: list[str] = []  # for the player, who takes them out
        self.noticed: list[str] = []
        self.open_table()

    def open_table(self) -> None:
        self.dealer: Dealer | None = Dealer(self.seat.rules, self.now)
        self.sit_down(self.dealer.name, None)

    def sit_down(self, dealer: int, latest: "Reply | None") -> None:
        self.latest = latest  # about our table, though not always for us
        self.seated = False
        self.seat.take_ticket(dealer, self.now)

    def lost(self) -> bool:
        """Whether the dealer has vanished, or has no seat for us."""
        patience = packets.SILENCE_MS if self.seated or not self.seat.idle() else JOIN_MS
        return self.now - self.seat.heard_at >= patience

    def next_round(self) -> None:
        """Call this once the last round is over, or lost."""
        seat = self.seat
        if not seat.idle() and not seat.story.over:
            seat.void("lost")
        if self.lost():
            self.open_table()
        else:
            heard_at = seat.heard_at
            seat.take_ticket(seat.dealer, self.now)
            seat.heard_at = heard_at
        self.look_around()

    def look_around(self) -> None:
        """Move to a better table. A dealer stays for as long as it has a guest."""
        rival = self.rival
        if not rival or self.now - self.rival_at >= STALE_MS or rival.dealer == self.seat.dealer:
            return
        if self.dealer and len(self.dealer.chairs) > 1:
            return
        if not self.latest or rival.rank() > self.latest.rank():
            self.dealer = None
            self.sit_down(rival.dealer, rival)

    def hear(self, packet: bytes, now: int) -> None:
        self.now = now
        message = packets.unwrap(self.number, packet)
        if message and packets.house_rules(packet) != self.seat.rules:
            self.notice(OTHER_RULES)
        elif isinstance(message, Request):
            if self.dealer:
                self.dealer.hear(message, now)
        elif message and message.dealer != self.seat.dealer:
            self.hear_rival(message)
        elif message and not self.dealer:
            self.hear_dealer(message)

    def hear_dealer(self, reply: Reply) -> None:
        self.seat.hear(reply, self.now)
        if self.seat.reply is reply:
            self.latest = reply
            self.seated = True
            if reply.taken > 1:
                self.notices = []
                self.noticed = []

    def hear_rival(self, reply: Reply) -> None:
        best = self.rival if self.now - self.rival_at < STALE_MS else None
        if best and best.dealer in (reply.dealer, self.seat.dealer):
            best = self.rival = None  # that was old news
        if reply.taken == SEATS:
            self.notice(FULL_TABLE)
        elif not best or reply.rank() > best.rank():
            self.rival = reply
            self.rival_at = self.now

    def notice(self, what: str) -> None:
        """Tell a player who is alone why, once."""
        if self.dealer and len(self.dealer.chairs) < 2 and what not in self.noticed:
            self.noticed.append(what)
            self.notices.append(what)

    def tick(self, now: int) -> list[bytes]:
        """Let time pass. Returns the packets to send."""
        self.now = now
        seat = self.seat
        if seat.idle():
            if self.lost() and not self.dealer:
                self.open_table()
            self.look_around()
        request = seat.request(now)
        if not self.dealer:
            return [packets.wrap(self.number, seat.rules, REQUEST, request)] if request else []
        # A board does not hear itself, so its own seat and dealer speak directly.
        if request:
            self.dealer.hear(Request(request), now)
        replies = self.dealer.tick(now)
        for body in replies:
            self.hear_dealer(Reply(body))
        return [packets.wrap(self.number, seat.rules, REPLY, body) for body in replies]
