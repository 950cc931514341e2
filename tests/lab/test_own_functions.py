"""Players and bettors that users write."""

import shutil
from pathlib import Path

import pytest

pytestmark = pytest.mark.slow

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
    line = "sim --rounds 60k --seed 1 --bet dice.py --limit 5000 --jobs "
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
        ("from bitjack.lab import LEAVE\ndef play(seen): return LEAVE", "returned LEAVE"),
        ("def play(seen): return 3", "check seen.can_split first"),
        ("def play(seen):\n    return seen.hole", "line 2: AttributeError"),
        ("def play(seen):\n    return 1 // (seen.up - seen.up)", "line 2: ZeroDivisionError"),
    ],
)
def test_a_faulty_function_is_explained(lab, source, message):
    Path("mine.py").write_text(source)
    assert message in lab.refusal(f"{SHORT} --play mine.py")


FIBONACCI = """\
STEPS = [10, 10, 20, 30, 50, 80, 130, 210]
place = 0
def bet(seen):
    global place
    if seen.last_net < 0: place = min(place + 1, 7)
    elif seen.last_net > 0: place = max(place - 2, 0)
    return STEPS[place]
"""


@pytest.mark.parametrize(
    "source",
    [
        FIBONACCI,
        "from system import bet",
        "def bet(seen):\n    import system\n    return system.bet(seen)",
    ],
    ids=["itself", "imported", "imported late"],
)
def test_a_bettor_starts_afresh_at_each_sitting_and_variant(lab, source):
    Path("mine.py").write_text(source)
    Path("system.py").write_text(FIBONACCI)
    Path("reset.py").write_text(
        FIBONACCI.replace(
            "if seen.last_net < 0", "if not seen.last_bet: place = 0\n    elif seen.last_net < 0"
        )
    )
    for line in ("bankroll --rounds 20 --sittings 300", "sim --rounds 25 --vary cut=0,50,75"):
        found = lab.json(f"{line} --seed 1 --play dealer --bet mine.py --bet reset.py")
        results = [one["chips_per_100"] for one in found]
        assert results[::2] == results[1::2]


def test_a_module_beside_the_file_hides_no_installed_one_and_is_named_when_it_fails(lab):
    Path("random.py").write_text(
        "import random, stakes\ndef bet(seen): return stakes.of(random.randint(2, 2))"
    )
    Path("stakes.py").write_text("def of(units):\n    return units * 10")
    assert lab.json(f"{SHORT} --bet random.py")[0]["mean_bet"] == 20
    Path("stakes.py").write_text("def of(units):\n    return units / 0")
    assert "stakes.py, line 2: ZeroDivisionError" in lab.refusal(f"{SHORT} --bet random.py")
    Path("stakes.py").write_text("def of(units)")
    assert "stakes.py, line 1: expected ':'" in lab.refusal(f"{SHORT} --bet random.py")


def test_a_files_functions_share_its_globals_even_if_one_could_be_compiled(lab):
    Path("both.py").write_text(
        "moved = 0\ndef play(seen):\n    global moved\n    moved = 1\n    return seen.best\n"
        "def bet(seen): return 10 + 10 * moved"
    )
    assert lab.json(f"{SHORT} --play both.py --bet both.py")[0]["mean_bet"] > 19.9


def test_every_bet_that_the_lab_changes_is_counted(lab):
    Path("mine.py").write_text(
        "from itertools import cycle\nBETS = cycle([0, -10, 8, 25, 2000, 20])\n"
        "def bet(seen): return next(BETS)"
    )
    text = lab.text(f"{SHORT} --bet mine.py")
    assert "raised 1,500 (50%) to the smallest bet" in text and "SIT_OUT, or LEAVE" in text
    assert "cut 500 (16.7%) to the limit" in text and "rounded 500 (16.7%) down" in text


def test_a_bettor_who_sits_out_sees_the_same_cards_and_risks_nothing(lab):
    Path("mine.py").write_text(
        "from bitjack.lab import SIT_OUT\n"
        "def bet(seen): return 10 if seen.true_count >= 2 else SIT_OUT"
    )
    flat, mine = lab.json("sim --rounds 50k --seed 1 --bet flat --bet mine.py --by true_count")
    good = [group for group in flat["groups"] if group["value"] >= 2]
    assert mine["net"] == sum(group["net"] for group in good)
    assert mine["sat_out"] == 50_000 - sum(group["rounds"] for group in good)
    assert mine["chips_per_100"] == pytest.approx(mine["net"] / 500) and mine["mean_bet"] == 10
    assert "sat out all 3,000 rounds" in lab.refusal(f"{SHORT} --bet mine.py --rules cut=0")
    assert lab.json("bankroll --sittings 9 --bet mine.py --rules cut=0")["mean"] == 500


def test_leaving_at_a_number_of_chips_is_a_target(lab):
    Path("mine.py").write_text(
        "from bitjack.lab import LEAVE\ndef bet(seen): return LEAVE if seen.bank >= 550 else 10"
    )
    line = "bankroll --sittings 2000 --seed 1"
    mine, target = lab.json(f"{line} --bet mine.py"), lab.json(f"{line} --target 550")
    assert mine["left_pct"] == pytest.approx(target["target_pct"], abs=2)
    assert mine["mean_rounds"] == pytest.approx(target["mean_rounds"], rel=0.15)
    assert mine["percentiles"]["50"] == 550
    assert "use bankroll" in lab.refusal(f"{SHORT} --bet mine.py")


def test_in_sim_a_bettor_leaves_for_a_fresh_shoe(lab):
    Path("mine.py").write_text(
        "from bitjack.lab import LEAVE\nn = 0\n"
        "def bet(seen):\n    global n\n    n += 1\n    return LEAVE if n > 3 else 10"
    )
    (found,) = lab.json(f"{SHORT} --bet mine.py")
    assert (found["rounds"], found["shoes"], found["leavings"]) == (3000, 1000, 999)


def test_a_bettor_may_pass_over_tables_until_it_likes_one(lab):
    Path("mine.py").write_text(
        "from bitjack.lab import LEAVE\ndef bet(seen): return 10 if seen.first == 11 else LEAVE"
    )
    (found,) = lab.json(f"{SHORT} --rules bet=first --bet mine.py --by first")
    assert [(group["value"], group["rounds"]) for group in found["groups"]] == [(11, 3000)]


def test_what_a_function_prints_stays_out_of_the_json(lab):
    Path("mine.py").write_text("def bet(seen):\n    print('thinking')\n    return 10")
    assert lab.json("sim --rounds 3 --bet mine.py")[0]["rounds"] == 3
    assert lab.run("sim --rounds 3 --bet mine.py").err.count("thinking\n") == 3


@pytest.mark.parametrize("memory", ["", "open(__file__).close()"])  # compiled, and plain
def test_the_cards_shown_add_up_to_the_count_and_leave_out_the_hole_card(lab, memory):
    Path("mine.py").write_text(
        f"def play(seen):\n    {memory}\n    s = seen.shown\n"
        "    assert s[2] + s[3] + s[4] + s[5] + s[6] - s[10] - s[11] == seen.running_count\n"
        "    assert sum(s) + seen.unseen == 52 and s[seen.up] > 0\n"
        "    return seen.best"
    )
    status, _, err = lab.run(f"{SHORT} --rules decks=1,cut=50 --play mine.py")
    assert status == 0 and ("slowly" in err) == bool(memory)


def test_csv_without_its_name_replaces_no_program(lab):
    Path("mine.py").write_text(FIBONACCI)
    assert "would replace the program" in lab.refusal(f"{SHORT} --csv mine.py")
    assert Path("mine.py").read_text() == FIBONACCI


def test_a_player_and_a_bettor_share_the_file_that_both_import(lab):
    Path("notes.py").write_text("moved = 0")
    Path("player.py").write_text(
        "import notes\ndef play(seen):\n    notes.moved = 1\n    return seen.best"
    )
    Path("bettor.py").write_text("import notes\ndef bet(seen): return 10 + 10 * notes.moved")
    assert 19.9 < lab.json(f"{SHORT} --play player.py --bet bettor.py")[0]["mean_bet"] < 20


@pytest.mark.parametrize(
    "body",
    [
        "return seen.total >= 17",
        "return int(repr(seen.total)) >= 17",
        "if seen.total < 12: return 0\n return seen.total >= 17",
    ],
    ids=["compiled", "plain", "beside a move"],
)
def test_a_player_that_answers_true_or_false_is_told_what_they_mean(bitjack, tmp_path, body):
    (tmp_path / "mine.py").write_text(f"def play(seen):\n {body}")
    status, _, err = bitjack("lab", *SHORT.split(), "--play", tmp_path / "mine.py")
    assert status == 0 and err.count("count as STAND and HIT") == 1
