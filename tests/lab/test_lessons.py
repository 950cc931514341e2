"""The lessons teach what they mean to, and the figures and examples in the lab's pages are true."""

import re
from functools import cache
from pathlib import Path

import numpy as np
import pytest

from bitjack.lab.api import Bankrolls, bankroll, simulate
from support.worksheet import EXPERIMENTS, RUNS, experiment_for

DOCS = Path(__file__).parents[2] / "docs"
NUMBER = r"\d[\d,]*(?:\.\d+)?"
A_MINUTES_ROUNDS = 450_000  # on the page, with a margin: `make bench` times the longest run


def page(name):
    return (DOCS / name).read_text(encoding="utf-8")


def experiments(name):
    parts = re.split(r"\n###? ", page(name))
    return {part.partition("\n")[0]: part for part in parts if part[0].isdigit()}


QUESTIONS, ANSWERS = experiments("worksheet.md"), experiments("classroom.md")


@cache
def finished(run, seed=1):
    experiment = experiment_for(f"{RUNS[run]}&seed={seed}")
    list(experiment.steps())
    return experiment


def test_the_worksheet_asks_for_the_tabs_runs_and_gives_no_answer_away():
    assert list(QUESTIONS) == list(ANSWERS) == [one["title"] for one in EXPERIMENTS[:8]]
    assert set(re.findall(r"\*\*[Rr]un (\w+)", page("worksheet.md"))) == {"1a", *RUNS}
    for title, question in QUESTIONS.items():
        assert not any(one in question for one in re.findall(r"\*\*(.*?%)\*\*", ANSWERS[title]))
    assert "classroom.md" not in page("worksheet.md")


@pytest.mark.slow
@pytest.mark.parametrize("title", ANSWERS)
def test_each_figure_in_an_answer_is_one_that_its_runs_show(title):
    shown = str([finished(run).report() for run in RUNS if run[0] == title[0]])
    figures = re.findall(rf"\*\*({NUMBER})(%?)\*\*", ANSWERS[title])
    assert figures
    for figure, percent in figures:
        places = len(figure.partition(".")[2])
        numbers = re.findall(f"({NUMBER}){percent}", shown)
        assert figure in {f"{float(one.replace(',', '')):,.{places}f}" for one in numbers}


@pytest.mark.slow
@pytest.mark.parametrize("run", RUNS)
def test_a_runs_command_gives_the_same_and_a_minute_is_enough(run, lab):
    (command,) = re.findall(f"^bitjack lab (.*)  # {run}$", page("worksheet.md"), re.MULTILINE)
    found = finished(run)
    assert lab.json(command + " --seed 1" * hasattr(found, "seed")) == found.data()
    parts = getattr(found, "runs", []) + getattr(found, "groups", [])
    assert sum(part.tally.rounds for part in parts) <= A_MINUTES_ROUNDS


CONCLUSIONS = {
    "1b": lambda best, copied: best["ahead_pct"] > 25 and copied["ahead_pct"] < 12,
    "2a": lambda found: not found["enough_rounds"],
    "3b": lambda *tables: np.all(np.diff([one["dealer_bust_pct"] for one in tables]) < -3),
    "5a": lambda _, aces, tens: (
        aces["edge_pct"] < tens["edge_pct"] < 0 and aces["chips_per_100"] < tens["chips_per_100"]
    ),
    "6a": lambda found: found["ahead_pct"] > 65,
    "6b": lambda flat, doubling: flat["ruin_pct"] < 30 and doubling["ruin_pct"] > 85,
    "7a": lambda found: found["ahead_pct"] > 80 and found["mean"] < 510,
    "7b": lambda found: found["ahead_pct"] > 70 and found["mean"] + found["mean_ci95"] < 450,
    "8a": lambda found: found["groups"][0]["edge_pct"] > 2 > -2 > found["groups"][-1]["edge_pct"],
    "8b": lambda _, deep: deep["difference_pct"] < 0 and not deep["within_noise"],
    "8c": lambda found: found["ruin_pct"] > 40,
}


@pytest.mark.slow
@pytest.mark.parametrize("run", CONCLUSIONS)
def test_every_pupil_in_a_class_reaches_the_conclusion(run):
    for seed in range(1, 31):
        found = finished(run, seed).data()
        assert CONCLUSIONS[run](*found if isinstance(found, list) else [found]), seed


@pytest.mark.slow
def test_in_lesson_1_nobody_goes_broke_and_luck_outweighs_skill():
    ends = []
    for seed, play in enumerate(("stick:15", "basic")):
        pairs = Bankrolls(play=play, rounds=20, seed=seed)
        list(pairs.steps())
        assert pairs.data()["ruin_pct"] == 0
        ends.append(pairs.groups[0].banks[:, -1])
    assert np.mean(ends[0] > ends[1]) == pytest.approx(0.4, abs=0.04)


@pytest.mark.slow
def test_in_lesson_2_twenty_hands_show_the_dealers_busts():
    early, late = simulate("decks=1,cut=0,peek=no", play="stick:2", vary="dealer=12,19", seed=1)
    assert early["dealer_bust_pct"] == 0
    assert late["dealer_bust_pct"] == pytest.approx(50, abs=5)


@pytest.mark.slow
def test_the_long_run_figures_in_the_answers():
    classes = bankroll(bank="300k", rounds="30k", sittings=500, seed=1)
    assert classes["ahead_pct"] == pytest.approx(25, abs=5)
    (flat,) = simulate(rounds="50M", seed=1)
    assert abs(flat["edge_pct"] - 0.36) < flat["ci95_pct"]
    assert simulate(bet="hi-lo", rounds="20M", seed=1)[0]["chips_per_100"] == pytest.approx(
        7, abs=1
    )


@pytest.mark.slow
def test_the_references_python_example_runs(capsys):
    (example,) = re.findall(r"```python\n(.*?)```", page("lab.md"), re.DOTALL)
    exec(example, {"__name__": "__main__"})
    basic, careful, _, row, gains = capsys.readouterr().out.splitlines()
    assert float(basic.split()[1]) < float(careful.split()[1])
    assert row == str(["DH"] * 10) and gains.startswith("{'surrender': -0.5")


@pytest.mark.slow
def test_the_example_count_picks_out_shoes_that_are_rich_in_aces():
    counter, flat = simulate(bet=[DOCS / "lab-examples/counter.py", "flat"], seed=1)
    assert counter["sat_out"] / counter["rounds"] == pytest.approx(0.71, abs=0.02)
    assert counter["blackjack_pct"] > flat["blackjack_pct"] + 0.4
