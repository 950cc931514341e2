"""The tables on offer, and moving from one to another.

The build writes the file `tables`, with five lines for each: its name, a note, its rules in
words, its rules as bytes, and its chart. In the last two, every byte has OFFSET added, so that
none is a line break. The chart is empty if the lab cannot calculate one for those rules.
"""

import save_fields
import serial_log
import store
from main import Deck, Table
from moves import BETTING, SETTLED
from rules import BET_ON_FIRST, DECKS, DEFAULTS, ORIGINAL_RULES
from settings import RULES

LINES = 5
OFFSET = 32

# A V2 reads this where it lies in the flash, so only the lines that are copied out take memory.
TABLES = open("tables", "rb").read()


def line(number: int) -> bytes:
    start = 0
    for _ in range(number):
        start = TABLES.find(b"\n", start) + 1
    return TABLES[start : TABLES.find(b"\n", start)]


class Preset:
    """What one table offers."""

    def __init__(self, first_line: int) -> None:
        self.first_line = first_line
        self.name, self.note = str(line(first_line), "ascii"), str(line(first_line + 1), "ascii")
        self.rules = bytes([byte - OFFSET for byte in line(first_line + 3)])

    @property
    def rules_text(self) -> str:
        return str(line(self.first_line + 2), "ascii")

    @property
    def chart(self) -> bytes:
        return line(self.first_line + 4)


offered = [Preset(first) for first in range(0, TABLES.count(b"\n"), LINES)]
own = [preset for preset in offered if preset.rules == RULES][0]  # the table that was built in
current = own


def rules_check() -> int:
    """A checksum of this build's rules, to tell whether a save was made under the same ones.

    Newer rules count only if they differ from their defaults, so adding a rule keeps saves valid.
    """
    count = len(RULES)
    while count > ORIGINAL_RULES and RULES[count - 1] == DEFAULTS[count - 1]:
        count -= 1
    return store.check_value(list(RULES[:count]))


def check(preset: Preset) -> int:
    return store.check_value(list(preset.rules))


def wanted() -> Preset:
    """The table chosen in the menu. A choice made in a build with other rules does not count."""
    place = save_fields.get(save_fields.TABLE)
    if save_fields.get(save_fields.BUILD_RULES) == rules_check() and place < len(offered):
        return offered[place]
    return own


def choose(place: int) -> None:
    save_fields.choose(save_fields.TABLE, place)
    save_fields.choose(save_fields.BUILD_RULES, rules_check())


def must_stay(table: Table) -> bool:
    """A first card that has been seen must be played, or players would change tables for an ace."""
    return table.phase == BETTING and table.rules[BET_ON_FIRST] > 0


def sit_down(table: Table) -> None:
    """At the table that is wanted, unless there is a round to finish at another."""
    global current
    current = wanted()
    for preset in offered if save_fields.get(save_fields.ROUND) else ():
        if check(preset) == save_fields.get(save_fields.ROUND_RULES):
            current = preset
    if check(current) != save_fields.get(save_fields.ROUND_RULES):
        store.put(save_fields.ROUND, 0)  # it was dealt in a build with other rules
        store.put(save_fields.ROUND_RULES, check(current))
    if current.rules != table.rules:
        shuffles = table.deck.shuffles
        table.deck = Deck(current.rules[DECKS])
        table.deck.shuffles = shuffles
        table.deck.cursor = table.deck.size  # past any cut, so that prepare() shuffles
    table.rules = current.rules
    table.clear()
    serial_log.new_hands()
    print(serial_log.RULES % current.rules_text)


def move_if_wanted(table: Table) -> None:
    """Change tables between rounds, or at a bet before any card has been seen."""
    if wanted() is not current and not save_fields.get(save_fields.ROUND):
        move(table)


def move(table: Table) -> None:
    sit_down(table)
    if table.phase == BETTING:
        table.phase = SETTLED
        table.prepare()
