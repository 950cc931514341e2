"""The player's statistics, and the two records that there are to play for."""

import animated_view
import led_view
import oled
import save_fields
import sound
import store
from main import Deck, Table
from moves import BETS, BLACKJACK
from rules import CUT

SHORTEST_RECORD_STREAK = 3  # nobody wants a fanfare for winning twice
INVITATION_ROUND = 3  # after it, the LEDs tell of the Ride. The OLED does so at every bet

shuffles_counted = 0
shoe: "Deck | None" = None  # the one last seen, since a new table's first shuffle is not announced
records: list[tuple[str, int]] = []  # what the last round beat
beaten_before = False  # whether the round before it beat something too


def before_bet(table: Table) -> None:
    """Count any shuffle, and warn a player who has been counting the cards."""
    global shuffles_counted, shoe
    shuffles = table.deck.shuffles - shuffles_counted
    save_fields.add(save_fields.SHUFFLES, shuffles)
    if shuffles and table.deck is shoe and table.rules[CUT]:
        animated_view.advise("SHUFFLED")
        led_view.scroll_later("SHUFFLE")
        sound.play(sound.SHUFFLE)
    shoe = table.deck
    shuffles_counted = shoe.shuffles
    best_streak = save_fields.get(save_fields.BEST_STREAK)
    motto = "BEST $%d  STREAK %d" % (best_bank(table.bank), best_streak)
    animated_view.set_motto(
        motto if save_fields.get(save_fields.ROUNDS) else "TOUCH LOGO FOR A RIDE"
    )


def count(table: Table) -> None:
    """Add a settled round to the statistics."""
    global records, beaten_before
    net = table.net
    save_fields.add(save_fields.ROUNDS)
    save_fields.add(save_fields.WON if net > 0 else save_fields.LOST if net else save_fields.PUSHED)
    save_fields.add(save_fields.BLACKJACKS, int(table.outcome(1) == BLACKJACK))
    save_fields.add(save_fields.BROKE, int(table.bank < BETS[0]))
    if net:  # a push leaves a streak as it is
        beaten_before = bool(records)
        store.put(save_fields.STREAK, save_fields.get(save_fields.STREAK) + 1 if net > 0 else 0)
    records = []
    store.put(save_fields.BEST_BANK, best_bank(table.bank - net))
    if raise_record(save_fields.BEST_BANK, table.bank):
        records.append(("bank", table.bank))
    streak = save_fields.get(save_fields.STREAK)
    if raise_record(save_fields.BEST_STREAK, streak) and streak >= SHORTEST_RECORD_STREAK:
        records.append(("streak", streak))


def best_bank(bank: int) -> int:
    return max(save_fields.get(save_fields.BEST_BANK), bank)


def raise_record(place: int, number: int) -> bool:
    """Keep `number` if it beats the record at `place`. Returns whether it did."""
    old = save_fields.get(place)
    store.put(place, max(old, number))
    return number > old


def announce_records(table: Table) -> None:
    streak = save_fields.get(save_fields.STREAK)
    remark = "%d IN A ROW" % streak if streak > 1 and table.net > 0 else ""
    if records:
        import record_view  # imported here, so that a board loads it only when it is needed

        remark = record_view.show(records, remark, beaten_before)
    if remark:
        animated_view.sum_up(table, [remark])
    if save_fields.get(save_fields.ROUNDS) == INVITATION_ROUND and not oled.address:
        import invitation

        invitation.show()
