"""The menu's list of statistics, and its RESET."""

import lists
import save_fields
import sprites
import stats
from lists import Item
from main import Table


def show(table: Table) -> None:
    trophy = sprites.get(sprites.TROPHY)
    while lists.choose("stats", items(table.bank), trophy) != lists.NONE:
        answers = [
            Item("KEEP STATS", "", "ERASE THE STATISTICS?"),
            Item("ERASE STATS", "", "YOUR CHIPS ARE KEPT"),
        ]
        if lists.choose("reset", answers, trophy) == 1:
            save_fields.erase_statistics()


def items(bank: int) -> list[Item]:
    """Only RESET can be chosen."""
    best, streak = stats.best_bank(bank), save_fields.get(save_fields.STREAK)
    return [
        figure("ROUNDS", save_fields.ROUNDS),
        share("WON", save_fields.WON),
        share("PUSHED", save_fields.PUSHED),
        share("LOST", save_fields.LOST),
        share("BLACKJACKS", save_fields.BLACKJACKS),
        figure("SHUFFLES", save_fields.SHUFFLES),
        Item("BEST BANK", str(best), "NOW %d" % bank, ""),
        figure("BEST STREAK", save_fields.BEST_STREAK, "NOW %d" % streak),
        accuracy(),
        figure("GONE BROKE", save_fields.BROKE),
        Item("RESET", "", "ASKS FIRST"),
    ]


def figure(name: str, place: int, note: str = "") -> Item:
    return Item(name, str(save_fields.get(place)), note, "")


def share(name: str, place: int) -> Item:
    rounds = save_fields.get(save_fields.ROUNDS)
    note = "%d%% OF ROUNDS" % (100 * save_fields.get(place) // rounds) if rounds else ""
    return figure(name, place, note)


def accuracy() -> Item:
    moves = save_fields.get(save_fields.COACHED_MOVES)
    right = save_fields.get(save_fields.RIGHT_MOVES)
    if not moves:
        return Item("ACCURACY", "-", "THE COACH KEEPS THIS", "")
    return Item("ACCURACY", "%d%%" % (100 * right // moves), "%d OF %d MOVES" % (right, moves), "")
