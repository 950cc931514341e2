"""What the full edition keeps in the save, after the bankroll: choices and statistics.

Every number starts at 0, so a save that lacks some, as the lean edition's does, is still good.
"""

import store

# Indexes into store.record. Add new ones at the end, or old saves will be misread.
QUIET = 3
COACHING = 4
TABLE = 5
BUILD_RULES = 6  # a check value of the rules of the build in which TABLE was chosen
ROUNDS = 7
WON = 8
PUSHED = 9
LOST = 10
BLACKJACKS = 11
SHUFFLES = 12
BEST_BANK = 13
STREAK = 14
BEST_STREAK = 15
COACHED_MOVES = 16
RIGHT_MOVES = 17
BROKE = 18  # how many times the chips have run out
WALKOUTS = 19  # radio rounds left unfinished
RIDE = 20  # the ride in progress; ride_save.py says how each RIDE field is packed
RIDE_OFFERS = 21
RIDE_RECORDS = 22  # + a route, of three
RIDE_NUMBER = 25
RIDE_PERKS = 26
RIDE_MOVES = 27  # its unfinished hand
ROUND = store.ROUND  # the table's unfinished round: see resume.py
ROUND_RULES = ROUND + 1  # a check value of the rules that it is being played by

STATISTICS = range(ROUNDS, RIDE)

unsaved = False  # a choice has changed since the last save


def get(place: int) -> int:
    return max(0, store.record[place]) if place < len(store.record) else 0


def add(place: int, number: int = 1) -> None:
    store.put(place, get(place) + number)


def choose(place: int, number: int) -> None:
    """Like store.put(), for a change that should not wait for the end of a round to be saved."""
    global unsaved
    store.put(place, number)
    unsaved = True


def toggle(place: int) -> None:
    choose(place, int(not get(place)))


def erase_statistics() -> None:
    for place in STATISTICS:
        choose(place, 0)


def erase_player() -> None:
    """Leave the save as a new board's."""
    for place in range(store.CHIPS + 1, len(store.record)):
        choose(place, 0)


def keep_choices() -> None:
    global unsaved
    if unsaved:
        store.save(store.record[store.CHIPS])
        unsaved = False
