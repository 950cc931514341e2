"""What the built-in strategies do, and what they may know."""

import csv
from itertools import pairwise
from pathlib import Path

import pytest

from bitjack.lab.exact.calculate import best_chart
from bitjack.lab.simulation.counting import Count, hi_lo
from bitjack.lab.simulation.strategy import parse_betting, parse_player
from bitjack.source.rules import Rules
from support.tables import dealt, finish, moves, play


def rounds_of(lab, options):
    lab.text(f"sim --rounds 5000 --seed 1 --csv rounds.csv {options}")
    rows = csv.DictReader(Path("rounds.csv").read_text().splitlines())
    return [{key: float(cell) for key, cell in row.items()} for row in rows]


def test_two_aces_that_cannot_be_split_are_played_as_soft_12():
    table, chart = dealt("A 7 A T 8", bank=10), best_chart(Rules())
    made = []
    while table.phase == moves.PLAYING:
        made.append(chart.best_move(table))
        table.act(made[-1])
    assert made == [moves.HIT, moves.STAND]
    assert finish(table).net == 10


def test_a_count_of_two_with_half_a_deck_seen_is_a_true_count_of_four():
    table, count = dealt("2 7 3 8", "decks=1"), Count()
    finish(play(table, "stand"))
    deck = table.deck
    deck.cards[:26] = bytes([1, 2] + [7] * 24)  # a two, a three, and eights
    deck.cursor = 26
    count.update(table)
    assert (count.running, count.unseen, count.true()) == (2, 26, 4)


def test_an_empty_shoe_has_a_true_count_of_zero():
    table, count = finish(play(dealt("T 7 T T", "decks=1"), "stand")), Count()
    table.deck.cursor = 52
    count.update(table)
    assert (count.unseen, count.true()) == (0, 0)


def test_the_hole_card_is_counted_only_once_it_is_turned():
    table, count = dealt("5 9 6 T", "decks=1"), Count()
    count.update(table)
    assert (count.running, count.unseen) == (2, 49)
    count.update(finish(play(table, "stand")))
    assert (count.running, count.unseen) == (1, 48)


def test_a_pack_counts_to_zero():
    assert [hi_lo(card) for card in range(13)] == [-1, 1, 1, 1, 1, 1, 0, 0, 0, -1, -1, -1, -1]


@pytest.mark.slow
def test_hi_lo_bets_on_the_count_before_the_deal_and_after_the_shuffle(lab):
    rows = rounds_of(lab, "--bet hi-lo:spread=5")
    for row in rows:
        if row["true_count"] % 1:  # otherwise it may have been rounded up to a whole number
            assert row["stake"] == 10 * min(max(int(row["true_count"]), 1), 5)
    assert {row["stake"] for row in rows} == {10, 20, 30, 40, 50}
    opening = [row for last, row in pairwise(rows) if row["shoe"] != last["shoe"]]
    assert {(row["true_count"], row["stake"]) for row in opening} == {(0, 10)}


def test_only_hi_lo_insures_and_only_at_a_high_count():
    assert [parse_betting("hi-lo").bettor.insures(count) for count in (2.9, 3)] == [False, True]
    assert not parse_betting("hi-lo:insure=no").bettor.insures(20)
    assert not parse_betting("martingale").bettor.insures(20)


@pytest.mark.slow
def test_martingale_doubles_up_to_the_limit(lab):
    rows = rounds_of(lab, "--bet martingale:limit=100")
    for last, row in pairwise(rows):
        after_a_loss = min(2 * last["stake"], 100)
        wanted = after_a_loss if last["net"] < 0 else 10 if last["net"] else last["stake"]
        assert row["stake"] == wanted
    assert {row["stake"] for row in rows} == {10, 20, 40, 80, 100}


@pytest.mark.slow
def test_first_card_bets_by_value(lab):
    rows = rounds_of(lab, "--rules bet=first --bet first-card:A=100,T=50")
    bets = {(row["first"], row["stake"]) for row in rows}
    assert bets == {(11, 100), (10, 50)} | {(value, 10) for value in range(2, 10)}


@pytest.mark.parametrize(
    ("player", "rules", "hard", "soft"),
    [
        ("stick:15", "", 15, 15),
        ("never-bust", "", 12, 18),
        ("dealer", "dealer=16", 16, 16),
        ("dealer", "soft=hit", 17, 18),
    ],
)
def test_simple_players_hit_below_a_total_and_do_nothing_else(player, rules, hard, soft):
    cells = parse_player(player).chart(Rules.parse(rules)).cells
    assert set(cells.values()) == {"H", "S"}
    for ((kind, total), _), cell in cells.items():
        if kind != "pair":
            assert (cell == "H") == (total < (hard if kind == "hard" else soft))
