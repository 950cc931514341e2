"""What goes over the air. docs/internals/radio.md lays out every byte.

A seat repeats a request, and the dealer repeats a reply to each seat. Either one says all that its
sender knows, so a lost packet is made good by the next, and a repeated one changes nothing.

A message is a plain tuple, and the constants here name its fields. An object with a dozen
attributes would take the board milliseconds to make.
"""

import struct
from random import getrandbits

from settings import RULES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    Message = tuple[Any, ...]

PREFIX = b"BJ\x02"  # the last byte is the protocol's version
REQUEST = 0
REPLY = 1
LONGEST = 251  # the most that the radio can send
SEATS = 4
NO_MOVE = 255
BUST = 23  # as a score; 22 is a blackjack
MOST_CHIPS = 999999999  # a greater bankroll is sent as this

REPEAT_MS = 200  # how often a packet is sent when there is no news
HURRY_MS = 100  # and how often when somebody is waiting
SILENCE_MS = 5000  # after 20 or more lost packets in a row, the other board has gone

# Every message starts with these fields.
HOST = 0  # the dealing board's id
SEQUENCE = 1
PLAYER = 2  # the id of the seat's board
TICKET = 3  # counts the seat's rounds, so that two are never mixed up

# A request says "I am here, I have heard this much of my history, and I want this".
BANK = 4
BET = 5
HEARD = 6
MOVE = 7
WALKOUTS = 8  # how many rounds this player has left unfinished, for the others to see

# A reply is for one seat. To every other board it says "there is a table here".
STAGE = 4
SEAT = 5
SEATS_TAKEN = 6
DEALS = 7
SHUFFLES = 8
SECONDS = 9  # until the table goes on without this seat, or 0
ROSTER = 10  # a summary of each seat
HISTORY = 11

# What the table is doing.
OPENING = 0  # it has just started, and will close if it hears of a table that is already open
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

REQUEST_FORMAT = "<IHIHIBBBB"
REPLY_FORMAT = "<IHIHBBBHHB48s"  # and then the history
SUMMARY_FORMAT = "<B4sIhB"
REQUEST_SIZE = 20  # in bytes, for each of those three formats
REPLY_SIZE = 68
SUMMARY_SIZE = 12

# A packet is PREFIX, the table number, the kind, the sender's rules, the message and a checksum.
KIND = 4  # offsets in a packet
RULES_START = 5
OUR_RULES = bytes((len(RULES),)) + RULES  # a game with an added rule has a byte more


def wrap(table: int, kind: int, message: "Message") -> bytes:
    packet = PREFIX + bytes((table, kind)) + OUR_RULES
    if kind == REPLY:
        packet += struct.pack(REPLY_FORMAT, *message[:HISTORY]) + message[HISTORY]
    else:
        packet += struct.pack(REQUEST_FORMAT, *message)
    return packet + struct.pack("<H", sum(packet))


def unwrap(table: int, packet: bytes) -> "Message":
    """The message in a packet. It is empty if that is foreign, damaged, or for another table."""
    end = len(packet) - 2
    if end <= RULES_START or packet[:3] != PREFIX or packet[3] != table:
        return ()
    if packet[end] + 256 * packet[end + 1] != sum(packet[:end]):
        return ()
    start = RULES_START + 1 + packet[RULES_START]
    if packet[KIND] == REQUEST and end - start == REQUEST_SIZE:
        return struct.unpack_from(REQUEST_FORMAT, packet, start)
    if packet[KIND] == REPLY and end - start >= REPLY_SIZE:
        reply = struct.unpack_from(REPLY_FORMAT, packet, start)
        has_seats = 0 < reply[SEAT] <= SEATS and 0 < reply[SEATS_TAKEN] <= SEATS
        if has_seats and reply[STAGE] <= TAKING_MOVES:
            return reply + (packet[start + REPLY_SIZE : end],)
    return ()


def has_our_rules(packet: bytes) -> bool:
    return packet[RULES_START : RULES_START + len(OUR_RULES)] == OUR_RULES


class SeatSummary:
    """What everyone may know of a seat. `scores` has a byte for each hand of its last round."""

    def __init__(self, roster: bytes, seat: int) -> None:
        self.seat = seat
        summary = struct.unpack_from(SUMMARY_FORMAT, roster, (seat - 1) * SUMMARY_SIZE)
        self.status, scores, self.bank, self.net, self.walkouts = summary
        self.scores: bytes = scores.rstrip(b"\0")


def players(roster: bytes) -> list[SeatSummary]:
    seats = range(1, SEATS + 1)
    return [SeatSummary(roster, n) for n in seats if EMPTY < roster[(n - 1) * SUMMARY_SIZE] <= AWAY]


def next_count(number: int) -> int:
    """A counter has 16 bits, so 0 comes after 65535."""
    return (number + 1) % 65536


def is_stale(message: "Message", latest: "Message") -> bool:
    """Whether a message is a repeat, or older than one that has been heard."""
    return bool((latest[SEQUENCE] - message[SEQUENCE]) % 65536 < 256)


def new_id() -> int:
    """A board takes a new id at each start, so after a reset no old hand can pay it again."""
    return getrandbits(29) + 1


def repeat_ms(board_id: int) -> int:
    """Each board repeats at a slightly different rate, so two do not keep talking at once."""
    return REPEAT_MS + board_id % 32
