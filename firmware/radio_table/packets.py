"""What goes over the air. docs/radio.md lays out every byte.

A seat repeats a request, and the dealer repeats a reply to each seat. Either one says all that its
sender knows, so a lost packet is made good by the next, and a repeated one changes nothing.

A message is a tuple of fields, as the board takes milliseconds to make an object with so many.
"""

import struct
from random import getrandbits

from rules import ORIGINAL_RULES
from settings import RULES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    Message = tuple[Any, ...]

PREFIX = b"BJ\x01"  # the last byte is the protocol's version
REQUEST = 0
REPLY = 1
WALKOUTS = 2
LONGEST = 251  # the most that the radio can send
SEATS = 4
NO_MOVE = 255
BUST = 23  # as a score; 22 is a blackjack
MOST_CHIPS = 999999999  # a greater bankroll is sent as this

REPEAT_MS = 200  # how often a packet is sent when there is no news
HURRY_MS = 100  # and how often when somebody is waiting
SILENCE_MS = 5000  # after 20 or more lost packets in a row, the other board has gone

# Every message starts with these fields.
HOST = 0  # the dealer's name
SEQUENCE = 1
PLAYER = 2  # the seat's name
TICKET = 3

# A request says "I am here, I have heard this much of my story, and I want this".
BANK = 4
BET = 5
HEARD = 6
MOVE = 7

# A reply is for one seat. To every other board it says "there is a table here".
STAGE = 4
SEAT = 5
TAKEN = 6  # how many seats are
DEALS = 7
SHUFFLES = 8
SECONDS = 9  # until the table goes on without this seat, or 0
ROSTER = 10  # a summary of each seat
STORY = 11

# A player who has walked out of rounds tells the others, with HOST and these.
WALKER = 1  # the seat's number
TIMES = 2
WALKOUTS_MS = 1000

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
REPLY_FORMAT = "<IHIHBBBHHB44s"  # and then the story
WALKOUTS_FORMAT = "<IBB"
SUMMARY_FORMAT = "<B4sIh"
SUMMARY_SIZE = 11
KIND = 4  # places in a packet
RULES_START = 5
FIELDS_START = 17
WALKOUTS_END = 23
REQUEST_END = 36
STORY_START = 81

# Added rules go last, up to the last one that is on, and the top four bits of the first rule count
# them. So boards meet whenever they play the same game, even if one has never heard of a rule.
LAST_RULES = RULES[ORIGINAL_RULES:].rstrip(b"\0")
FIRST_RULES = bytes((RULES[0] + 16 * len(LAST_RULES),)) + RULES[1:ORIGINAL_RULES]


def wrap(table: int, kind: int, message: "Message") -> bytes:
    packet = PREFIX + bytes((table, kind)) + FIRST_RULES
    if kind == REPLY:
        packet += struct.pack(REPLY_FORMAT, *message[:STORY]) + message[STORY]
    else:
        packet += struct.pack(REQUEST_FORMAT if kind == REQUEST else WALKOUTS_FORMAT, *message)
    packet += LAST_RULES
    return packet + struct.pack("<H", sum(packet))


def unwrap(table: int, packet: bytes) -> "Message":
    """The message in a packet. It is empty if that is foreign, damaged, or for another table."""
    end = len(packet) - 2
    if end < WALKOUTS_END or packet[:3] != PREFIX or packet[3] != table:
        return ()
    if packet[end] + 256 * packet[end + 1] != sum(packet[:end]):
        return ()
    end -= packet[RULES_START] // 16
    if packet[KIND] == REQUEST and end == REQUEST_END:
        return struct.unpack_from(REQUEST_FORMAT, packet, FIELDS_START)
    if packet[KIND] == WALKOUTS and end == WALKOUTS_END:
        return struct.unpack_from(WALKOUTS_FORMAT, packet, FIELDS_START)
    if packet[KIND] == REPLY and end >= STORY_START:
        reply = struct.unpack_from(REPLY_FORMAT, packet, FIELDS_START)
        if reply[STAGE] <= TAKING_MOVES and 0 < reply[SEAT] <= SEATS and 0 < reply[TAKEN] <= SEATS:
            return reply + (packet[STORY_START:end],)
    return ()


def has_our_rules(packet: bytes) -> bool:
    return (
        packet[RULES_START:FIELDS_START] == FIRST_RULES
        and packet[-2 - len(LAST_RULES) : -2] == LAST_RULES
    )


class SeatSummary:
    """What everyone may know of a seat. `scores` has a byte for each hand of its last round."""

    def __init__(self, roster: bytes, seat: int) -> None:
        self.seat = seat
        summary = struct.unpack_from(SUMMARY_FORMAT, roster, (seat - 1) * SUMMARY_SIZE)
        self.status, scores, self.bank, self.net = summary
        self.scores: bytes = scores.rstrip(b"\0")


def players(roster: bytes) -> list[SeatSummary]:
    seats = range(1, SEATS + 1)
    return [SeatSummary(roster, n) for n in seats if EMPTY < roster[(n - 1) * SUMMARY_SIZE] <= AWAY]


def following(number: int) -> int:
    """Counters have 16 bits, and go round."""
    return (number + 1) % 65536


def overtaken(message: "Message", latest: "Message") -> bool:
    """Whether a message is a repeat, or older than one that has been heard."""
    return bool((latest[SEQUENCE] - message[SEQUENCE]) % 65536 < 256)


def new_name() -> int:
    """Names are new at each start, so a board that was reset cannot be paid for an old hand."""
    return getrandbits(29) + 1


def repeat_ms(name: int) -> int:
    """Each board keeps a slightly different beat, so that no two collide for long."""
    return REPEAT_MS + name % 32
