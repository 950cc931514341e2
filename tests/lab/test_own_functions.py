"""Players and bettors that users write."""

import shutil
from pathlib import Path

import pytest

EXAMPLES = Path(__file__).parents[2] / "docs/lab-examples"
SHORT = "sim --rounds 3000 --seed 1"


def test_the_examples_are_compiled_and_do_what_they_say(lab):
    shutil.copytree(EXAMPLES, ".", dirs_exist_ok=True)
    assert lab.run(f"{SHORT} --play player.py --bet bettor.py")[::2] == (0, "")
    (own,) = lab.json("sim --rounds 500k --seed 1 --play player.py --bet bettor.py")
    assert 0.4 < own["edge_pct"] < 1.5
    assert 15 < own["mean_bet"] < 17


def test_a_player_that_takes_the_charts_advice_is_basic(lab):
    Path("mine.py").write_text("def best(s): return s.best\ndef play(seen): return best(seen)")
    assert lab.run(f"{SHORT} --play mine.py")[::2] == (0, "")
    basic, mine = lab.json(f"{SHORT} --play basic --play mine.py")
    assert mine["net"] == basic["net"]


def test_a_function_that_cannot_be_compiled_still_runs_and_sees_no_card_before_its_bet(lab):
    Path("spy.py").write_text(
        "def bet(seen):\n"
        "    with open('told.txt', 'a') as file:\n"
        "        print(seen.first, seen.up, seen.total, seen.cards, seen.unseen, file=file)\n"
        "    return 25"
    )
    status, out, err = lab.run("sim --rounds 50 --rules cut=0 --play dealer --bet spy.py")
    assert status == 0 and "runs slowly" in err
    assert "average bet of 20.0" in out
    assert Path("told.txt").read_text() == "0 0 0 0 312\n" * 50


def test_a_random_bettor_repeats_with_the_seed_on_any_number_of_cores(lab):
    Path("dice.py").write_text("import random\ndef bet(seen): return random.randint(1, 9) * 1000")
    line = "sim --rounds 600k --seed 1 --bet dice.py --limit 5000 --jobs "
    (one,) = lab.json(line + "1")
    assert [one] == lab.json(line + "3")
    assert one["mean_bet"] == pytest.approx(35_000 / 9, rel=0.01)


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("def play(seen)\n    pass", "mine.py, line 1: expected ':'"),
        ("def move(seen): pass", "has no function play"),
        ("def play(seen): pass", "returned None"),
        ("def play(seen): return 'hit'", "returned 'hit'"),
        ("def play(seen): return 3", "check seen.can_split first"),
        ("def play(seen):\n    return seen.hole", "line 2: AttributeError"),
        ("def play(seen):\n    return 1 // (seen.up - seen.up)", "line 2: ZeroDivisionError"),
    ],
)
def test_a_faulty_function_is_explained(lab, source, message):
    Path("mine.py").write_text(source)
    assert message in lab.refusal(f"{SHORT} --play mine.py")
