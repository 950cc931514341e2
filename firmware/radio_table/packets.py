"""What goes over the air. docs/radio.md lays out every byte.

A seat repeats a `Request`, and the dealer repeats a `Reply` to each seat. Either one says all that
its sender knows, so a lost packet is made good by the next, and a repeated one changes nothing.
"""

import struct
from random import getrandbits

PREFIX = b"BJ\x01"  # the last byte is the protocol's version
REQUEST = 0
REPLY = 1
LONGEST = 251  # the most that the radio can send
SEATS = 4
NO_MOVE = 255
MOST_CHIPS = 999999999  # a greater bankroll is sent as this

REPEAT_MS = 200  # how often a packet is sent when there is no news
HURRY_MS = 60  # and how often when somebody is waiting
SILENCE_MS = 5000  # after 20 or more lost packets in a row, the other board has gone

# What the table is doing.
OPENING = 0  # it is new, and may yet give way to one that was there first
TAKING_BETS = 1
TAKING_INSURANCE = 2
TAKING_MOVES = 3

# What a seat is doing.
EMPTY = 0
CHOOSING = 1  # a bet
READY = 2
THINKING = 3
DONE = 4
AWAY = 5

REQUEST_FORMAT = "<IHIHIBBB"
REPLY_FORMAT = "<IHIHBBHHB"
PLAYER_FORMAT = "<B4sIh"
HEAD_SIZE = 17
REQUEST_SIZE = 19
REPLY_SIZE = 19  # without the players and the story
PLAYER_SIZE = 11
STORY_START = REPLY_SIZE + SEATS * PLAYER_SIZE


class Request:
    """A seat to its dealer: "I am here, I have heard this much, and I want this"."""

    def __init__(self, body: bytes) -> None:
        fields: tuple[int, ...] = struct.unpack(REQUEST_FORMAT, body)
        self.dealer, self.sequence, self.player, self.ticket = fields[:4]
        self.bank, self.bet, self.heard, self.move = fields[4:]


class Player:
    """What everyone may know of a seat. `scores` has a byte for each hand of its last round."""

    def __init__(self, seat: int, body: bytes) -> None:
        self.seat = seat
        self.status, scores, self.bank, self.net = struct.unpack(PLAYER_FORMAT, body)
        self.scores: list[int] = [score for score in scores if score]


class Reply:
    """The dealer to one seat. To every other board it says "there is a table here"."""

    def __init__(self, body: bytes) -> None:
        fields: tuple[int, ...] = struct.unpack(REPLY_FORMAT, body[:REPLY_SIZE])
        self.dealer, self.sequence, self.player, self.ticket = fields[:4]
        self.stage, self.seat, self.deals, self.shuffles, self.seconds = fields[4:]
        self.roster = body[REPLY_SIZE:STORY_START]
        self.tokens = body[STORY_START:]
        self.taken = 0  # how many seats are
        for place in range(SEATS):
            self.taken += self.roster[place * PLAYER_SIZE] != EMPTY

    def players(self) -> list[Player]:
        found = []
        for place in range(SEATS):
            start = place * PLAYER_SIZE
            if self.roster[start] != EMPTY:
                found.append(Player(place + 1, self.roster[start : start + PLAYER_SIZE]))
        return found

    def rank(self) -> tuple[int, bool, int]:
        """Of two tables, players go to the fuller, then the one already open, then by name."""
        return self.taken, self.stage != OPENING, self.dealer


def wrap(table: int, rules: bytes, kind: int, body: bytes) -> bytes:
    packet = PREFIX + bytes((table, kind)) + rules + body
    return packet + struct.pack("<H", sum(packet))


def unwrap(table: int, packet: bytes) -> "Request | Reply | None":
    """The message in a packet, or None if it is foreign, damaged, or for another table."""
    if packet[:4] != PREFIX + bytes((table,)) or len(packet) > LONGEST:
        return None
    body = packet[HEAD_SIZE:-2]
    if not body or packet[-2:] != struct.pack("<H", sum(packet[:-2])):
        return None
    if packet[4] == REQUEST and len(body) == REQUEST_SIZE:
        return Request(body)
    if packet[4] == REPLY and len(body) >= STORY_START:
        reply = Reply(body)
        if reply.stage <= TAKING_MOVES and 0 < reply.seat <= SEATS and reply.taken:
            return reply
    return None


def house_rules(packet: bytes) -> bytes:
    return packet[5:HEAD_SIZE]


def following(number: int) -> int:
    """Counters have 16 bits, and go round."""
    return (number + 1) % 65536


def overtaken(sequence: int, latest: int) -> bool:
    """Whether a packet is a repeat, or older than one that has been heard."""
    return (latest - sequence) % 65536 < 256


def new_name() -> int:
    """Names are new at each start, so a board that was reset cannot be paid for an old hand."""
    return getrandbits(29) + 1


def repeat_ms(name: int) -> int:
    """Each board keeps a slightly different beat, so that no two collide for long."""
    return REPEAT_MS + name % 32
