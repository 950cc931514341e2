"""The save: one line of numbers, in two files that take turns.

    CHECK FORMAT SEQUENCE BANK ...

Opening a file to write destroys it first, so a power cut can ruin the save being written, but
never the other one. The good file with the higher sequence number wins. Numbers after the bank
belong to the full edition, and the lean one keeps them as they are, as far as ROUND.
"""

import gc

from settings import BANK, FULL

FORMAT = 1
SEQUENCE = 1  # indexes into the record
CHIPS = 2
ROUND = 28  # from here on is an unfinished round, which the lean edition cancels

record = [FORMAT, 0, BANK]


def check_value(numbers: list[int]) -> int:
    check = 0
    for number in numbers:
        check = (check * 251 + number) % 65521  # a prime, so any one wrong digit shows
    return check


def load() -> None:
    global record
    for turn in range(2):
        try:
            check, *found = map(int, open("save%d" % turn).read().split())
            intact = check == check_value(found) and found[0] == FORMAT
            if intact and found[CHIPS] >= 0 and found[SEQUENCE] > record[SEQUENCE]:
                record = found
        except Exception:
            pass  # missing, or damaged in any way
    gc.collect()
    # The copy goes in the first free gap. The original would split a V1's free memory in two.
    record = record[:] if FULL else record[:ROUND]


def put(place: int, number: int) -> None:
    """Change a number in the record, lengthening it with zeros if need be."""
    while len(record) <= place:
        record.append(0)
    record[place] = number


def save(bank: int) -> None:
    record[CHIPS] = bank
    record[SEQUENCE] += 1
    text = "%d" % check_value(record)
    for number in record:  # join() would hold every number's text at once, too much for a V1
        text += " %d" % number
    try:
        with open("save%d" % (record[SEQUENCE] % 2), "w") as file:
            file.write(text)
    except OSError:
        record[SEQUENCE] -= 1  # no room: play on, and next time spare the one good file again
