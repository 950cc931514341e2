"""The calculation and the simulation, against published figures and against each other."""

import csv
from pathlib import Path

import pytest

from bitjack.lab.charts.chart import UP_CARDS
from bitjack.lab.exact.calculate import Analysis, best_chart, house_edge
from bitjack.lab.exact.splits import BEATEN
from bitjack.lab.interval import Z_95
from bitjack.lab.simulation.simulate import measure
from bitjack.lab.simulation.variant import Variant
from bitjack.source.rules import Rules

pytestmark = pytest.mark.slow

# Computed with Eric Farmer's analyser (github.com/possibly-wrong/blackjack, a1f7dbb).
EXACT = {
    "": 0.3332,
    "decks=1,surrender=no": -0.1441,
    "decks=2,soft=hit,surrender=no": 0.3916,
    "resplit_aces=yes": 0.2643,
    "soft=hit,hands=2": 0.5833,
    "soft=hit,payout=6:5,surrender=no": 1.9778,
}
# From Hugues Hoppe's notebook (github.com/hhoppe/blackjack, 2108a04).
NOTEBOOK = {"surrender=no": 0.427, "decks=1,cut=50,surrender=no": -0.019, "cut=0,peek=no": 0.5174}


def assert_agrees(variant, edge, rounds=4_000_000):
    summary = measure(variant, rounds, seed=1)
    assert abs(summary.edge_pct - edge) < 4 * summary.ci95_pct / Z_95
    return summary


@pytest.mark.parametrize("rules", EXACT)
def test_calculation_and_simulation_match_the_exact_edge(rules):
    assert house_edge(Rules.parse(rules)) == pytest.approx(EXACT[rules], abs=0.0002)
    assert_agrees(Variant.of(f"{rules},cut=0"), EXACT[rules], 2_000_000)


@pytest.mark.parametrize("rules", NOTEBOOK)
def test_simulation_matches_the_notebook(rules):
    assert_agrees(Variant.of(rules), NOTEBOOK[rules])


def test_copying_the_dealer_costs_the_published_amount():
    variant = Variant.of("cut=0,surrender=no", play="dealer")
    chart = variant.player.chart(variant.rules)
    assert house_edge(variant.rules, chart) == pytest.approx(5.6756, abs=0.0002)
    assert_agrees(variant, 5.6756)


def test_the_swing_and_the_rates():
    summary = measure(Variant.of("cut=0,surrender=no"), 2_000_000)
    assert summary.sd == pytest.approx(1.154, abs=0.003)
    assert summary.blackjack_pct == pytest.approx(100 * 2 * 24 * 96 / (312 * 311), abs=0.06)
    assert measure(Variant.of(play="never-bust"), 100_000).bust_pct == 0


def test_wins_pushes_and_losses_are_those_of_the_rounds_played(lab):
    (summary,) = lab.json("sim --rounds 5000 --seed 1 --csv rounds.csv")
    nets = [int(row["net"]) for row in csv.DictReader(Path("rounds.csv").read_text().splitlines())]
    counts = [sum(net > 0 for net in nets), nets.count(0), sum(net < 0 for net in nets)]
    rates = [summary[key] for key in ("win_pct", "push_pct", "loss_pct")]
    assert all(counts) and rates == pytest.approx([100 * count / 5000 for count in counts])


@pytest.mark.parametrize(
    "rules",
    [
        "dealer=15,payout=1:1,hands=1",
        "decks=1,dealer=12,soft=hit,double=no,bet=first",
        "decks=1,dealer=19,peek=no,resplit_aces=yes,hands=3",
        "decks=2,dealer=16,double=10-11,das=no",
    ],
)
def test_calculation_and_simulation_agree_on_odd_tables(rules):
    assert_agrees(Variant.of(f"{rules},cut=0"), house_edge(Rules.parse(rules)))


@pytest.mark.parametrize(
    ("rules", "row", "cells"),  # from the notebook's charts
    [
        ("", ("hard", 9), "H DH DH DH DH H H H H H"),
        ("", ("hard", 12), "H H S S S H H H H H"),
        ("", ("hard", 16), "S S S S S H H RH RH RH"),
        ("", ("soft", 18), "S DS DS DS DS S S H H H"),
        ("", ("pair", 4), "H H H P P H H H H H"),
        ("", ("pair", 9), "P P P P P S P P S S"),
        ("decks=1,surrender=no", ("hard", 8), "H H H DH DH H H H H H"),
    ],
)
def test_charts_match_the_published_ones(rules, row, cells):
    chart = best_chart(Rules.parse(rules))
    assert [chart.cells[row, up] for up in UP_CARDS] == cells.split()


@pytest.mark.parametrize("up", [1, 6, 10])
def test_a_split_is_left_unfinished_only_when_it_is_beaten(up):
    analysis = Analysis(Rules(), up, best_chart(Rules()))
    for value in range(1, 11):
        exact = analysis.split_gain(value)
        assert analysis.split_gain(value, to_beat=exact - 1e-9) == exact
    assert analysis.split_gain(5, to_beat=analysis.split_gain(5) + 0.5) == BEATEN


def test_counting_beats_the_bank_only_if_the_shoe_is_not_reshuffled():
    counted = measure(Variant.of(bet="hi-lo:spread=12"), 6_000_000)
    assert counted.edge_pct + counted.ci95_pct < 0
    assert measure(Variant.of("cut=0", bet="hi-lo"), 100_000).mean_bet == 10


def test_martingale_does_not_change_the_edge():
    assert_agrees(Variant.of("cut=0", bet="martingale:limit=200"), EXACT[""])


@pytest.mark.parametrize(
    ("rules", "bet", "rounds"),
    [("", "flat", 1000), ("cut=0", "flat", 100), ("", "hi-lo", 3000), ("", "martingale", 1000)],
)
def test_a_95_percent_interval_holds_the_true_edge_that_often(rules, bet, rounds):
    variant = Variant.of(rules, bet=bet)
    truth = measure(variant, 4_000_000, seed=10**6).edge_pct
    runs = [measure(variant, rounds, seed) for seed in range(400)]
    assert 0.91 < sum(abs(run.edge_pct - truth) <= run.ci95_pct for run in runs) / 400 < 0.99


def test_a_martingales_lucky_streak_is_not_taken_for_an_edge():
    variant = Variant.of(bet="martingale:limit=100000")
    runs = [measure(variant, 1000, seed) for seed in range(100)]
    assert sum(run.net > 0 for run in runs) > 80
    assert sum(run.edge_pct + run.ci95_pct < 0 for run in runs) < 10
