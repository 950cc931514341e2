"""The player's statistics, and the two records that there are to play for."""

import coach
import saved
import sound
import sprites
import stage
from moves import BLACKJACK

TYPE_CHECKING = False
if TYPE_CHECKING:
    from main import Table

SHORTEST_RECORD_STREAK = 3  # nobody wants a fanfare for winning twice

shuffles_counted = 0
records: list[tuple[str, int]] = []  # what the last round beat
beaten_before = False  # whether the round before it beat something too


def count(table: "Table") -> None:
    """Add a settled round to the statistics."""
    global shuffles_counted, records, beaten_before
    net = table.net
    saved.add(saved.ROUNDS)
    saved.add(saved.WON if net > 0 else saved.LOST if net else saved.PUSHED)
    saved.add(saved.BLACKJACKS, int(table.score(1) == BLACKJACK))
    saved.add(saved.SHUFFLES, table.deck.shuffles - shuffles_counted)
    shuffles_counted = table.deck.shuffles
    if net:  # a push leaves a streak as it is
        beaten_before = bool(records)
        saved.put(saved.STREAK, saved.get(saved.STREAK) + 1 if net > 0 else 0)
    records = []
    saved.put(saved.BEST_BANK, best_bank(table.bank - net))
    if beat(saved.BEST_BANK, table.bank):
        records.append(("bank", table.bank))
    streak = saved.get(saved.STREAK)
    if beat(saved.BEST_STREAK, streak) and streak >= SHORTEST_RECORD_STREAK:
        records.append(("streak", streak))


def best_bank(bank: int) -> int:
    return max(saved.get(saved.BEST_BANK), bank)


def beat(place: int, number: int) -> bool:
    old = saved.get(place)
    saved.put(place, max(old, number))
    return number > old


def applaud() -> None:
    """A fanfare for each record. A run of them stops the game for the first alone."""
    for what, number in records:
        print("record what=%s value=%d" % (what, number))
    if records:
        what, number = records[-1]
        heading = ("BEST BANK %d" if what == "bank" else "%d IN A ROW!") % number
        if beaten_before and what == "bank":
            sound.play(sound.FANFARE)
        else:
            stage.celebrate(sound.FANFARE, [sprites.get(sprites.TROPHY)], heading)


def figures(bank: int) -> list[tuple[str, str]]:
    names = ("ROUNDS", "WON", "PUSHED", "LOST", "BLACKJACKS", "SHUFFLES")
    return [(name, str(saved.get(place))) for place, name in enumerate(names, saved.ROUNDS)] + [
        ("BEST BANK", str(best_bank(bank))),
        ("BEST STREAK", str(saved.get(saved.BEST_STREAK))),
        ("ACCURACY", coach.accuracy()),
    ]


def forget() -> None:
    for place in range(saved.ROUNDS, saved.RIGHT_MOVES + 1):
        saved.choose(place, 0)
