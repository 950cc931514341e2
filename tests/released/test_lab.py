"""The lab's JSON and CSV, chart files, and users' own players and bettors."""

import json
import shutil
from itertools import pairwise

import pytest

from released.promise import HERE, assert_keeps_keys, expected, read_csv

CHART = HERE / "0.1.0/chart.csv"


def test_a_released_chart_is_read_and_written_the_same(bitjack):
    shutil.copy(CHART, "mine.csv")
    now = json.loads(bitjack("lab chart --rules decks=1 --play mine.csv --json --csv now.csv"))
    then = expected("chart")
    assert_keeps_keys(now, then)
    assert then["chart"].items() <= now["chart"].items()
    assert now["edge_pct"] == pytest.approx(then["edge_pct"], abs=0.001)
    (columns, rows), (old_columns, old_rows) = read_csv("now.csv"), read_csv(CHART)
    assert columns[: len(old_columns)] == old_columns
    kept = [{key: row[key] for key in old_columns} for row in rows]
    assert [row for row in kept if row in old_rows] == old_rows


@pytest.mark.slow
@pytest.mark.parametrize("name", expected("lab"))
def test_the_lab_keeps_its_keys_and_columns(bitjack, name):
    shutil.copy(CHART, "mine.csv")
    case = expected("lab")[name]
    assert_keeps_keys(json.loads(bitjack(case["command"])), case["json"])
    if "columns" in case:
        assert read_csv("now.csv")[0][: len(case["columns"])] == case["columns"]


@pytest.mark.slow
def test_a_users_player_is_told_the_truth_and_obeyed(bitjack):
    played = []
    for player in ("basic", "follower.py"):
        bitjack(f"lab sim --rounds 3000 --seed 1 --jobs 1 --play {player} --csv now.csv")
        played.append([row["net"] for row in read_csv("now.csv")[1]])
    assert played[0] == played[1]


@pytest.mark.slow
def test_a_users_bettor_is_obeyed(bitjack):
    bitjack("lab sim --rounds 500 --seed 1 --jobs 1 --bet bettor.py --csv now.csv")
    bets = [(int(row["stake"]), float(row["net"])) for row in read_csv("now.csv")[1]]
    assert len(bets) == 500
    for (last, net), (stake, _) in pairwise(bets):
        assert stake == (2 * last if net > 0 and last < 40 else 10)
