"""The lab from a notebook."""

import pytest

from bitjack.lab import HIT, STAND
from bitjack.lab.api import UserError, bankroll, chart, hand, simulate

pytestmark = pytest.mark.slow

rounds_played = 0


def ten_big_bets(seen):
    global rounds_played
    rounds_played += 1
    return 50 if rounds_played <= 10 else 10


def test_each_function_returns_what_its_command_prints(lab):
    for found, line in (
        (simulate("decks=2", rounds=1e3, seed=1), "sim --rules decks=2 --rounds 1000 --seed 1"),
        (bankroll(sittings=40, target=600, seed=1), "bankroll --sittings 40 --target 600 --seed 1"),
        (chart(vary="das=yes,no"), "chart --vary das=yes,no"),
        (hand([11, 7], "A", "soft=hit"), "hand A 7 --up A --rules soft=hit"),
    ):
        assert found == lab.json(line)


def test_a_function_is_a_player():
    players = [lambda seen: HIT if seen.total < 15 else STAND, "stick:15"]
    mine, built_in = simulate(play=players, rounds=5000)
    assert mine["net"] == built_in["net"]


def test_a_function_is_told_the_best_move_whatever_its_name():
    def dealer(seen):
        """Not the built-in player of this name."""
        return seen.best

    mine, basic = simulate(play=[dealer, "basic"], rounds=5000)
    assert mine["net"] == basic["net"]


def test_a_function_starts_afresh_and_the_notebooks_variables_are_untouched():
    runs = simulate(bet=ten_big_bets, vary="cut=0,75", rounds=20)
    assert [run["mean_bet"] for run in runs] == [30, 30]
    calls = []

    def first_bet_is_odd(seen):
        calls.append(seen)
        return 15 if len(calls) == 1 else 10

    assert bankroll(bet=first_bet_is_odd, rounds=5, sittings=7)["overruled"]["bets_rounded"] == 7
    assert (rounds_played, calls) == (0, [])


def test_a_file_that_a_function_uses_starts_afresh_too(tmp_path, monkeypatch):
    (tmp_path / "lab_notes.py").write_text(
        "import random\nrounds = 0\ndef count():\n    global rounds\n    rounds += 1"
    )
    monkeypatch.syspath_prepend(tmp_path)
    import lab_notes

    def bet(seen):
        lab_notes.count()
        return 50 if lab_notes.rounds <= 10 else 10

    runs = simulate(bet=bet, vary="cut=0,75", rounds=20)
    assert ([run["mean_bet"] for run in runs], lab_notes.rounds) == ([30, 30], 0)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: simulate("decks=99"), "decks=99 is not possible"),
        (lambda: simulate({"decks": 2}), "rules are text"),
        (lambda: chart(vary={"decks": [1, 2]}), "rules are text"),
        (lambda: hand("10 6", 10, None), "rules are text"),
        (lambda: simulate(rounds=0), "rounds='0' is not possible"),
        (lambda: simulate(by="colour"), "true_count"),
        (lambda: simulate(play=[]), "at least one player"),
        (lambda: simulate(bet=lambda seen: "all", rounds=5), "returned 'all'"),
        (lambda: chart(play=ten_big_bets), "has no chart"),
        (lambda: chart(play=["basic", ten_big_bets]), "has no chart"),
        (lambda: hand(16, 10), "not their total"),
    ],
)
def test_bad_input_is_explained(call, message):
    with pytest.raises(UserError, match=message):
        call()
