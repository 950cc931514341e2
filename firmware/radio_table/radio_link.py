"""Joins this board's `RadioNode` to the radio, the clock, the log and the save."""

import radio
from microbit import running_time
from utime import ticks_diff

import packets
import save_fields
import store
from radio_dealer import RadioDealer
from radio_node import RadioNode
from seat_client import SeatClient
from settings import TABLE, TABLES

GROUP = 21
CHANNEL_STEP = 8  # each table has a channel to itself, so a class does not crowd the air
QUEUE = 4  # room for this many of the longest packets, or a dozen of the usual ones
MOST_AT_ONCE = 12  # packets; a flood must not stop the game


def saved_number() -> int:
    """The table chosen on the board, unless a hex with another `--table` came since."""
    try:
        default, number = map(int, open("table").read().split())
        if default == TABLE and 0 < number <= TABLES:
            return number
    except Exception:
        pass  # missing, or damaged in any way
    return TABLE


def tune() -> None:
    channel = CHANNEL_STEP * node.number - 1
    radio.config(length=packets.LONGEST, queue=QUEUE, group=GROUP, channel=channel)
    radio.on()


def change_table(number: int) -> None:
    try:
        with open("table", "w") as file:
            file.write("%d %d" % (TABLE, number))
    except OSError:
        pass  # no room: it lasts until the next reset
    node.choose_table(number)
    tune()


def save(bank: int, walkouts: int) -> None:
    store.put(save_fields.WALKOUTS, walkouts)
    store.save(bank)


def service() -> None:
    """Hear what has come, and send what is due. Every wait in the game keeps calling this."""
    global ticks
    before, ticks = ticks, running_time()
    now = node.now + ticks_diff(ticks, before)  # unlike the board's clock, this never wraps round
    for _ in range(MOST_AT_ONCE):
        packet = radio.receive_bytes()
        if packet is None:
            break
        node.hear(packet, now)
    for packet in node.tick(now):
        radio.send_bytes(packet)


# This runs on import. Later, the heap may have no free block big enough for the radio's queue.
store.load()
seat = SeatClient(store.record[store.CHIPS], print, save, save_fields.get(save_fields.WALKOUTS))
ticks = running_time()
node = RadioNode(seat, RadioDealer(), saved_number(), 0)
tune()
