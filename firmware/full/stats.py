"""The player's statistics, and the two records that there are to play for."""

import animated_view
import coach
import led_view
import save_fields
import sound
import sprites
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
    save_fields.add(save_fields.SHUFFLES, shuffles)
    if shuffles and table.deck is shoe and table.rules[CUT]:
        animated_view.advice = "SHUFFLED"
        led_view.pending_scroll += " SHUFFLED"
        sound.play(sound.SHUFFLE)
    shoe = table.deck
    shuffles_counted = shoe.shuffles
    animated_view.motto = "BEST $%d  STREAK %d" % (
        best_bank(table.bank),
        save_fields.get(save_fields.BEST_STREAK),
    )


def count(table: "Table") -> None:
    """Add a settled round to the statistics."""
    global records, beaten_before
    net = table.net
    save_fields.add(save_fields.ROUNDS)
    save_fields.add(save_fields.WON if net > 0 else save_fields.LOST if net else save_fields.PUSHED)
    save_fields.add(save_fields.BLACKJACKS, int(table.score(1) == BLACKJACK))
    if net:  # a push leaves a streak as it is
        beaten_before = bool(records)
        save_fields.put(
            save_fields.STREAK, save_fields.get(save_fields.STREAK) + 1 if net > 0 else 0
        )
    records = []
    save_fields.put(save_fields.BEST_BANK, best_bank(table.bank - net))
    if pause_on(save_fields.BEST_BANK, table.bank):
        records.append(("bank", table.bank))
    streak = save_fields.get(save_fields.STREAK)
    if pause_on(save_fields.BEST_STREAK, streak) and streak >= SHORTEST_RECORD_STREAK:
        records.append(("streak", streak))


def best_bank(bank: int) -> int:
    return max(save_fields.get(save_fields.BEST_BANK), bank)


def pause_on(place: int, number: int) -> bool:
    old = save_fields.get(place)
    save_fields.put(place, max(old, number))
    return number > old


def applaud(table: "Table") -> None:
    """A fanfare for each record. A rising bankroll stops the game for its first one alone."""
    streak = save_fields.get(save_fields.STREAK)
    remark = "%d IN A ROW" % streak if streak > 1 and table.net > 0 else ""
    for what, number in records:
        print("record what=%s value=%d" % (what, number))
    if records:
        what, number = records[-1]
        heading = remark + "!" if what == "streak" else "BEST BANK %d" % number
        remark = remark or "BEST BANK"
        led_view.pending_scroll += " " + remark
        if beaten_before and what == "bank":
            sound.play(sound.FANFARE)
        else:
            animated_view.celebrate(sound.FANFARE, [sprites.get(sprites.TROPHY)], heading)
    if remark:
        animated_view.sum_up(table, [remark])


def figures(bank: int) -> list[tuple[str, str, str]]:
    """Each statistic's name, its figure, and a note."""
    rounds = save_fields.get(save_fields.ROUNDS)
    rows = []
    for place, name in enumerate(COUNTS, save_fields.ROUNDS):
        share = rounds and save_fields.WON <= place <= save_fields.BLACKJACKS
        note = "%d%% OF ROUNDS" % (100 * save_fields.get(place) // rounds) if share else ""
        rows.append((name, str(save_fields.get(place)), note))
    return rows + [
        ("BEST BANK", str(best_bank(bank)), "NOW %d" % bank),
        (
            "BEST STREAK",
            str(save_fields.get(save_fields.BEST_STREAK)),
            "NOW %d" % save_fields.get(save_fields.STREAK),
        ),
        ("ACCURACY",) + coach.accuracy(),
    ]


def forget() -> None:
    for place in range(save_fields.ROUNDS, save_fields.RIGHT_MOVES + 1):
        save_fields.choose(place, 0)
