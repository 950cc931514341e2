"""The player's statistics, and the two records that there are to play for."""

import coach
import saved
import sound
import sprites
import stage
import view
from moves import BLACKJACK
from rules import CUT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from main import Deck, Table

COUNTS = ("ROUNDS", "WON", "PUSHED", "LOST", "BLACKJACKS", "SHUFFLES")  # in the order saved
SHORTEST_RECORD_STREAK = 3  # nobody wants a fanfare for winning twice

shuffles_counted = 0
shoe: "Deck | None" = None  # a new table's first shuffle is no news
records: list[tuple[str, int]] = []  # what the last round beat
beaten_before = False  # whether the round before it beat something too


def before_bet(table: "Table") -> None:
    """Count any shuffle, and warn a player who has been counting the cards."""
    global shuffles_counted, shoe
    shuffles = table.deck.shuffles - shuffles_counted
    saved.add(saved.SHUFFLES, shuffles)
    if shuffles and table.deck is shoe and table.rules[CUT]:
        stage.advice = "SHUFFLED"
        view.news += " SHUFFLED"
        sound.play(sound.SHUFFLE)
    shoe = table.deck
    shuffles_counted = shoe.shuffles
    stage.motto = "BEST $%d  STREAK %d" % (best_bank(table.bank), saved.get(saved.BEST_STREAK))


def count(table: "Table") -> None:
    """Add a settled round to the statistics."""
    global records, beaten_before
    net = table.net
    saved.add(saved.ROUNDS)
    saved.add(saved.WON if net > 0 else saved.LOST if net else saved.PUSHED)
    saved.add(saved.BLACKJACKS, int(table.score(1) == BLACKJACK))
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


def applaud(table: "Table") -> None:
    """A fanfare for each record. A rising bankroll stops the game for its first one alone."""
    streak = saved.get(saved.STREAK)
    remark = "%d IN A ROW" % streak if streak > 1 and table.net > 0 else ""
    for what, number in records:
        print("record what=%s value=%d" % (what, number))
    if records:
        what, number = records[-1]
        heading = remark + "!" if what == "streak" else "BEST BANK %d" % number
        remark = remark or "BEST BANK"
        view.news += " " + remark
        if beaten_before and what == "bank":
            sound.play(sound.FANFARE)
        else:
            stage.celebrate(sound.FANFARE, [sprites.get(sprites.TROPHY)], heading)
    if remark:
        stage.sum_up(table, [remark])


def figures(bank: int) -> list[tuple[str, str, str]]:
    """Each statistic's name, its figure, and a note."""
    rounds = saved.get(saved.ROUNDS)
    rows = []
    for place, name in enumerate(COUNTS, saved.ROUNDS):
        share = rounds and saved.WON <= place <= saved.BLACKJACKS
        note = "%d%% OF ROUNDS" % (100 * saved.get(place) // rounds) if share else ""
        rows.append((name, str(saved.get(place)), note))
    return rows + [
        ("BEST BANK", str(best_bank(bank)), "NOW %d" % bank),
        ("BEST STREAK", str(saved.get(saved.BEST_STREAK)), "NOW %d" % saved.get(saved.STREAK)),
        ("ACCURACY",) + coach.accuracy(),
    ]


def forget() -> None:
    for place in range(saved.ROUNDS, saved.RIGHT_MOVES + 1):
        saved.choose(place, 0)
