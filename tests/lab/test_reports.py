"""What the lab says is true, whose it is, and no more than the rounds can show."""

import csv
import statistics
from pathlib import Path

import pytest

from bitjack.lab.api import Simulation
from bitjack.source.loader import FIRMWARE

pytestmark = pytest.mark.slow

CASINO = (FIRMWARE / "charts/casino.csv").read_text()


def test_a_lucky_short_run_makes_no_claim_about_the_long_run(lab):
    (lucky,) = lab.json("sim --rounds 1000 --seed 49")
    assert lucky["edge_pct"] + lucky["ci95_pct"] < 0 and not lucky["enough_rounds"]
    assert "too few rounds" in lab.text("sim --rounds 1000 --seed 49")
    assert "In the long run the house wins" in lab.text("sim --rounds 2M --seed 1")
    assert "a real" not in lab.text("sim --rounds 1000 --seed 1 --play basic --play stick:21")


def test_a_comparison_stopped_in_its_first_run_says_whose_result_it_is():
    comparison = Simulation(play=["dealer", "basic"], rounds=100, jobs=1)
    comparison.trace = lambda step: None  # with a trace, the variants play one after another
    next(comparison.steps())
    assert len(comparison.runs) == 1 and "Play: dealer" in comparison.title()[0]


def test_the_heading_has_only_the_rules_that_every_variant_has(lab):
    line = "sim --rounds 100 --play dealer --rules decks=2 --vary peek=no,yes"
    assert lab.text(line).startswith("Rules: decks=2   ")  # peek=no brings surrender=no


def test_a_rule_varied_over_one_value_still_gets_a_verdict(lab):
    text = lab.text("sim --play dealer --vary decks=2")
    assert text.startswith("Rules: decks=2   ") and "In the long run the house wins" in text


def test_bettors_are_compared_by_the_chips_that_they_win(lab):
    line = "sim --seed 1 --rules bet=first --bet first-card:A=100 --bet first-card:A=100,T=50"
    aces, tens = lab.json(line)
    assert tens["edge_pct"] > aces["edge_pct"]
    assert [aces["chips_per_100"], tens["chips_per_100"]] == pytest.approx([350, 523], abs=15)
    assert "first-card:A=100,T=50 wins more than first-card:A=100, by 1" in lab.text(line)


def test_the_interval_for_chips_is_as_wide_as_runs_differ(lab):
    line = "sim --rounds 3000 --rules bet=first --bet first-card:A=100 --seed "
    runs = [lab.json(f"{line}{seed}")[0] for seed in range(100)]
    spread = statistics.stdev(run["chips_per_100"] for run in runs)
    reach = statistics.mean(run["chips_per_100_ci95"] for run in runs)
    assert reach == pytest.approx(1.96 * spread, rel=0.2)


@pytest.mark.parametrize("by", ["true_count", "first", "up"])
def test_a_breakdown_and_the_dealers_busts_are_those_of_the_rounds(lab, by):
    line = "sim --rounds 5000 --seed 1 --bet hi-lo"
    (found,) = lab.json(f"{line} --by {by}")
    (plain,) = lab.json(f"{line} --csv rounds.csv")
    assert plain.items() <= found.items()
    rows = list(csv.DictReader(Path("rounds.csv").read_text().splitlines()))
    busts = sum(int(row["dealer_total"]) > 21 for row in rows)
    assert found["dealer_bust_pct"] == pytest.approx(busts / 50)
    assert sum(group["net"] for group in found["groups"]) == found["net"]
    (group,) = (group for group in found["groups"] if group["value"] == 2)
    mine = [row for row in rows if 2 <= float(row[by]) < 3]
    net, bets = (sum(int(row[key]) for row in mine) for key in ("net", "stake"))
    assert (group["rounds"], group["edge_pct"]) == (len(mine), pytest.approx(-100 * net / bets))


def test_a_target_ends_the_sitting_and_leaves_the_edge_alone(lab):
    line = "bankroll --play dealer --rules cut=0 --bank 50 --target 100 --seed 1"
    found = lab.json(line)
    assert found["target_pct"] + found["ruin_pct"] == pytest.approx(100)
    assert found["percentiles"]["95"] <= 110
    assert found["chips_per_100"] == pytest.approx(-56.756, abs=2 * found["chips_per_100_ci95"])


def test_bankroll_compares_bettors_as_it_follows_each(lab):
    line = "bankroll --sittings 1000 --rounds 100 --seed 1 --rules bet=first"
    both = lab.json(f"{line} --bet flat --bet first-card:A=50")
    alone = lab.json(f"{line} --bet first-card:A=50")
    assert both[1] | {"variant": ""} == alone | {"variant": ""}
    assert "first-card:A=50 wins more than flat" in lab.text(
        f"{line} --bet flat --bet first-card:A=50"
    )


def test_moves_that_the_table_does_not_allow_are_counted(lab):
    Path("mine.csv").write_text(CASINO)
    Path("bare.csv").write_text(CASINO.replace("DH", "D"))
    line = "sim --rounds 20000 --seed 1 --play "
    assert "did not allow" not in lab.text(line + "mine.csv")
    assert "did not allow" in lab.text(line + "bare.csv")
    (found,) = lab.json(line + "mine.csv --rules surrender=no")
    assert found["overruled"]["moves"] / 20000 == pytest.approx(0.045, abs=0.006)
    built_in = lab.json(line + "basic --bet martingale")[0]["overruled"]
    assert [name for name, count in built_in.items() if count] == ["bets_cut_to_limit"]


def test_a_charts_cost_is_put_down_to_its_cells(lab):
    Path("mine.csv").write_text(CASINO.replace("hard,20,S", "hard,20,H").replace("9,H,DH", "9,H,H"))
    found = lab.json("chart --play mine.csv")
    assert found["best_edge_pct"] == lab.json("chart")["edge_pct"]
    cells = [(cell["hand"], cell["up"], cell["cell"], cell["best"]) for cell in found["costliest"]]
    assert cells == [("hard 20", "2", "H", "S"), ("hard 9", "3", "H", "DH")]
    assert sum(cell["cost_pct"] for cell in found["costliest"]) == pytest.approx(found["cost_pct"])


@pytest.mark.parametrize("by", ["first", "up"])
def test_the_edge_for_each_card_is_calculated_as_it_is_measured(lab, by):
    exact = lab.json(f"chart --by {by}")
    (played,) = lab.json(f"sim --by {by} --rules cut=0 --seed 1")
    whole = sum(group["share_pct"] * group["edge_pct"] / 100 for group in exact["groups"])
    assert whole == pytest.approx(exact["edge_pct"])
    for one, other in zip(exact["groups"], played["groups"], strict=True):
        assert one["value"] == other["value"]
        assert one["edge_pct"] == pytest.approx(other["edge_pct"], abs=2 * other["ci95_pct"])


def test_a_chart_that_beats_the_best_is_explained(lab):
    Path("mine.csv").write_text(CASINO.replace("H,H,RH,RH,RH", "H,H,RH,RS,RH"))
    text = lab.text("chart --play mine.csv")
    assert "saves the player 0.0015" in text and "three or more cards" in text
    assert lab.text("chart").startswith("The best chart by totals, chosen from two-card hands")


def test_the_cells_that_a_rule_changes(lab):
    _, hits = lab.json("chart --vary soft=stand,hit")
    assert [f"{cell['hand']} {cell['up']} {cell['cell']}" for cell in hits["changes"]] == [
        "hard 11 A DH",
        "hard 15 A RH",
        "hard 17 A RS",
        "soft 18 2 DS",
        "soft 19 6 DS",
        "pair 8 A RP",
    ]
    assert "6 cells change" in lab.text("chart --vary soft=stand,hit")


def test_a_hand_however_it_is_written(lab):
    found = lab.json("hand 10 6 --up 10")
    assert found["best"] == "surrender" and found["gains"]["hit"] == pytest.approx(-0.5346756)
    assert sum(found["dealer_ends_pct"].values()) == pytest.approx(100)
    for spelled in ("K,6 --up q", "10H 6♠ --up T", "T6 --up ten"):
        assert lab.json(f"hand {spelled}") == found
    assert lab.json("hand 8 8 --up 6 --after-split --rules das=no,hands=2")["gains"].keys() == {
        "stand",
        "hit",
    }
