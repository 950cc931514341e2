"""One board on the air, and how it finds a table.

Every board has a seat. It starts by dealing to itself, and stops when it hears of a better table.
There is no hardware here. Packets go in by hear(), and come out of tick().
"""

import packets
from packets import (
    HOST,
    KIND,
    OPENING,
    REPLY,
    REQUEST,
    SEATS,
    SEATS_TAKEN,
    STAGE,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from packets import Message
    from radio_dealer import RadioDealer
    from seat_client import SeatClient

JOIN_MS = 2000  # how long to wait for a seat at a table that had one free
RIVAL_MS = 1000  # how long a reply from another table is remembered

# Why a board that can hear a table is playing alone.
FULL_TABLE = "full"
OTHER_RULES = "rules"


def rank(reply: "Message") -> tuple[int, bool, int]:
    """Of two tables, players go to the fuller, then the one already open, then the higher id."""
    return reply[SEATS_TAKEN], reply[STAGE] != OPENING, reply[HOST]


class RadioNode:
    def __init__(self, seat: "SeatClient", dealer: "RadioDealer", number: int, now: int) -> None:
        self.seat = seat
        self.dealer = dealer  # it is at work only while `dealing`
        self.now = now
        self.choose_table(number)

    def choose_table(self, number: int) -> None:
        """Start afresh on a table number."""
        self.seat.void("left")
        self.number = number
        self.rival: Message = ()  # a reply from the best other table that has a seat free
        self.rival_at = 0
        self.why_alone = ""  # FULL_TABLE or OTHER_RULES, once either has been heard of
        self.open_table()

    def open_table(self) -> None:
        self.dealing = True
        self.dealer.open(self.now)
        self.take_seat(self.dealer.id, ())

    def take_seat(self, host: int, latest: "Message") -> None:
        self.latest = latest  # our table's last reply; until we are `seated`, another seat's
        self.seated = False
        self.seat.take_ticket(host)
        self.heard_at = self.now

    def lost(self) -> bool:
        """Whether the dealer has vanished, or has no seat for us."""
        timeout = packets.SILENCE_MS if self.seated else JOIN_MS
        return self.now - self.heard_at >= timeout

    def next_round(self) -> None:
        """Call this once the last round is over, or lost."""
        self.seat.void("lost")
        if self.lost():
            self.open_table()
        else:
            self.seat.take_ticket(self.seat.host)
        self.look_around()

    def look_around(self) -> None:
        """Move to a better table. A dealer stays for as long as it has a guest."""
        if not self.rival or len(self.dealer.seats) > 1:
            return
        if not self.latest or rank(self.rival) > rank(self.latest):
            self.dealing = False
            self.dealer.seats = []
            self.take_seat(self.rival[HOST], self.rival)
            self.rival = ()

    def hear(self, packet: bytes, now: int) -> None:
        self.now = now
        message = packets.unwrap(self.number, packet)
        if not message:
            return
        if not packets.has_our_rules(packet):
            self.why_alone = self.why_alone or OTHER_RULES
        elif packet[KIND] == REQUEST:
            if self.dealing:
                self.dealer.hear(message, now)
        elif message[HOST] != self.seat.host:
            self.hear_rival(message)
        elif not self.dealing:
            self.hear_dealer(message)

    def hear_dealer(self, reply: "Message") -> None:
        # The dealing board trusts its own replies: checking them takes heap, of which it has least.
        if self.seat.hear(reply, self.dealing):
            self.latest = reply
            self.seated = True
            self.heard_at = self.now
            if reply[SEATS_TAKEN] > 1:
                self.why_alone = ""

    def hear_rival(self, reply: "Message") -> None:
        if self.rival and self.rival[HOST] == reply[HOST]:
            self.rival = ()  # this reply replaces the one remembered from that table
        if reply[SEATS_TAKEN] == SEATS:
            self.why_alone = FULL_TABLE
        elif not self.rival or rank(reply) > rank(self.rival):
            self.rival = reply
            self.rival_at = self.now

    def tick(self, now: int) -> list[bytes]:
        """Let time pass. Returns the packets to send."""
        self.now = now
        if now - self.rival_at >= RIVAL_MS:
            self.rival = ()
        if self.seat.idle():
            if self.lost() and not self.dealing:
                self.open_table()
            self.look_around()
        request = self.seat.request(now)
        if not self.dealing:
            return [packets.wrap(self.number, REQUEST, request)] if request else []
        # A board does not hear itself, so its own seat and dealer speak directly.
        if request:
            self.dealer.hear(request, now)
        due = []
        for reply in self.dealer.tick(now):
            self.hear_dealer(reply)
            due.append(packets.wrap(self.number, REPLY, reply))
        return due
