import csv
import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image

from bitjack import errors
from bitjack.lab.interval import student_95, wilson_interval
from support.command import IN_A_NEW_PROCESS


@pytest.mark.slow
def test_json_has_an_object_for_each_variant(lab):
    found = lab.json("sim --play dealer --vary dealer=15,16 --vary decks=1,2 --rounds 1e3")
    assert [one["variant"] for one in found] == [
        f"dealer={dealer} decks={decks}" for dealer in (15, 16) for decks in (1, 2)
    ]
    for one in found:
        assert one["rounds"] == 1000
        assert one["edge_pct"] == pytest.approx(-one["net"] / 100)
        assert 4 < one["ci95_pct"] < 9 and 0.9 < one["sd"] < 1.1


@pytest.mark.slow
def test_a_comparison_says_what_is_noise(lab):
    line = "sim --play dealer --vary payout=3:2,1:1 --seed 1 --rounds "
    assert lab.text(line + "1000").endswith("within the noise\n")
    assert lab.text(line + "1M").endswith("a real difference\n")


@pytest.mark.slow
def test_a_single_round_has_no_interval(lab):
    assert lab.json("sim --rounds 1")[0]["ci95_pct"] is None
    assert "too few rounds" in lab.text("sim --rounds 1 --plot one.png")


@pytest.mark.parametrize("tool", ["sim --rounds 1,100,001 --bet hi-lo", "bankroll --sittings 900"])
@pytest.mark.slow
def test_a_seed_gives_the_same_answer_for_any_jobs(lab, tool):
    one = lab.json(f"{tool} --seed 7 --jobs 1")
    assert lab.json(f"{tool} --seed 7 --jobs 2") == lab.json(f"{tool} --seed 7 --jobs 5") == one
    assert (
        lab.text(f"{tool} --seed 8").split("\n")[1:] != lab.text(f"{tool} --seed 7").split("\n")[1:]
    )


@pytest.mark.slow
def test_the_csv_has_every_round_and_changes_no_answer(lab):
    line = "sim --rounds 250010 --seed 1"
    (summary,) = lab.json(f"{line} --csv rounds.csv")
    assert [summary] == lab.json(line)
    header, *rows = csv.reader(Path("rounds.csv").read_text().splitlines())
    assert len(rows) == 250_010
    assert sum(int(row[header.index("net")]) for row in rows) == summary["net"]
    last = dict(zip(header, rows[-1], strict=True))
    assert [int(last[key]) for key in ("round", "shoe", "running_net")] == [
        summary[key] for key in ("rounds", "shoes", "net")
    ]


@pytest.mark.slow
def test_a_files_name_is_no_formula_in_the_csv_or_the_plot(lab):
    lab.text("chart --csv =$a^$.csv")
    lab.text("sim --rounds 1 --play dealer --play =$a^$.csv --csv rounds.csv --plot both.png")
    assert Path("rounds.csv").read_text().splitlines()[2].startswith("'=$a^$.csv,1,")


@pytest.mark.parametrize(
    "tool",
    [
        "sim --rounds 5000",
        "sim --rounds 40 --by up --vary decks=1,2",
        "sim --rounds 50 --bet flat --bet hi-lo",
        "chart",
        "chart --vary das=yes,no",
        "chart --by first",
        "hand A 7 --up A --rules peek=no",
        "hand A K --up 5",
        "bankroll --sittings 50",
        "bankroll --sittings 1 --rounds 1 --target 600 --bet flat --bet hi-lo",
    ],
)
@pytest.mark.slow
def test_each_tool_draws_a_picture(lab, tool):
    lab.text(f"{tool} --plot picture.png")
    assert len(Image.open("picture.png").convert("RGB").getcolors(10**6)) > 100


@pytest.mark.slow
def test_a_chart_is_coloured_on_a_terminal(lab, monkeypatch):
    assert "hard 16   S   S   S   S   S   H   H   RH  RH  RH" in lab.text("chart")
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("TERM", "xterm-256color")
    monkeypatch.delenv("NO_COLOR", raising=False)
    # On Windows, Rich takes anything but a real console for an old one, with 16 colours.
    monkeypatch.setattr("rich.console.WINDOWS", False)
    assert "48;" in lab.text("chart")  # a background colour


@pytest.mark.slow
def test_one_bet_is_ruined_as_often_as_a_round_is_lost(lab):
    (rates,) = lab.json("sim --play stick:17 --rules cut=0 --seed 1")
    found = lab.json("bankroll --play stick:17 --bank 10 --rounds 1 --sittings 100k --seed 1")
    assert found["ruin_pct"] == pytest.approx(rates["loss_pct"], abs=0.7)
    assert found["ahead_pct"] == pytest.approx(rates["win_pct"], abs=0.7)
    assert found["percentiles"] == {"5": 0, "25": 0, "50": 10, "75": 20, "95": 20}


@pytest.mark.slow
def test_martingale_ruins_more_players_but_never_leaves_a_debt(lab):
    run = "bankroll --sittings 2k --seed 1 --bet "
    flat, doubling = lab.json(run + "flat"), lab.json(run + "martingale")
    assert doubling["ruin_ci95_pct"][0] > 80 > 30 > flat["ruin_ci95_pct"][1]
    assert doubling["percentiles"]["5"] == 0


@pytest.mark.slow
def test_rounds_replace_earlier_rounds_but_a_chart_of_that_name_is_kept(lab, tmp_path):
    (tmp_path / "mine.csv").write_text("my chart")
    for seed in 1, 2:
        lab.text(f"sim --rounds 100 --seed {seed} --csv mine.csv")
    assert [path.read_text() for path in tmp_path.glob("mine.old*")] == ["my chart"]


def test_the_statistics_match_their_tables():
    assert [student_95(n) for n in (2, 5, 30)] == pytest.approx([4.303, 2.571, 2.042], rel=0.01)
    assert wilson_interval(0, 100) == pytest.approx((0, 3.70), abs=0.01)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send Ctrl-C to one process")
@pytest.mark.slow
def test_a_long_run_shows_progress_and_ctrl_c_prints_the_results_so_far():
    words = ["lab", "sim", "--play", "dealer", "--rounds", "100B", "--jobs", "1", "--json"]
    with subprocess.Popen(
        [*IN_A_NEW_PROCESS, *words, "--vary", "decks=1,2"],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        env=os.environ | {"TTY_COMPATIBLE": "1", "TERM": "xterm"},
    ) as process:
        progress = ""
        while " rounds" not in progress and process.poll() is None:
            progress += process.stderr.read(50)
        process.send_signal(signal.SIGINT)
        out, err = process.communicate(timeout=60)
    assert "0%" in progress and "to go" in progress
    assert process.returncode == 130 and "results so far" in err
    assert [0 < one["rounds"] < 10**11 for one in json.loads(out)] == [True, True]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("sim --rounds 0", "from 1 to"),
        ("sim --rounds 1.5", "whole number"),
        ("sim --rounds 1e99", "whole number"),
        ("sim --jobs 0", "from 1 to 256"),
        ("sim --rules dealer=20", "12 to 19"),
        ("sim --rules peek=no --vary surrender=yes,no", "needs peek=yes"),
        ("sim --vary dealer", "write it like dealer=15,16,17"),
        ("sim --vary colour=red", "unknown rule"),
        ("sim --vary play=basic,dealer", "repeat --play"),
        ("sim --play psychic", "unknown player"),
        ("sim --play stick:30", "2 to 21"),
        ("sim --play missing.csv", "no file missing.csv"),
        ("sim --play chart.ods", "save it as .xlsx or CSV"),
        ("sim --bet lucky", "unknown bettor"),
        ("sim --bet first-card:A=100", "add bet=first"),
        ("sim --rules bet=first --bet first-card:A=15", "multiples of 10"),
        ("sim --rules bet=first --bet first-card:K=20,Q=30", "two bets"),
        ("sim --bet martingale:limit=5", "10 to 100,000"),
        ("sim --limit 5", "10 to 100,000"),
        ("chart --csv mine.xlsx", "call it mine.csv"),
        ("sim --bet hi-lo:sprad=8", "no setting 'sprad'"),
        ("sim --bet hi-lo --limit 50", "over the limit of 50"),
        ("sim --rounds 1B --csv big.csv", "at most 100,000,000"),
        ("sim --plot picture.txt", ".png, .svg or .pdf"),
        ("sim --csv nowhere/rounds.csv", "cannot write"),
        ("chart --play mine.py", "has no chart"),
        ("bankroll --bank 5", "from 10 to"),
        ("bankroll --target 500", "more than the 500 brought"),
        ("bankroll" + " --bet flat" * 9, "at most 8"),
        ("chart --vary decks=1,2 --csv chart.csv", "writes one chart"),
        ("sim --by colour", "true_count"),
        ("hand 16 --up 10", "not their total"),
        ("hand 10 --up 10", "two cards or more"),
        ("hand 10 9 8 --up 10", "bust"),
        ("hand 10 6 --up A7", "one card"),
        ("hand A A A A --up A --rules decks=1", "only 4 cards worth A"),
        ("hand A 2 3 --up 5 --after-split", "only one more card"),
    ],
)
def test_impossible_options_get_one_clear_line(lab, line, message):
    assert message in lab.refusal(line)


def test_a_missing_extra_says_how_to_install_it(lab, monkeypatch):
    monkeypatch.setattr(errors, "find_spec", lambda module: None)
    assert 'pip install -e ".[lab]"' in lab.refusal("chart --plot chart.png")


@pytest.mark.slow
def test_without_numba_the_lab_gives_the_same_answers_and_says_how_to_be_quick(lab):
    Path("dice.py").write_text("import random\ndef bet(seen): return random.choice([10, 50])")
    lines = [
        "sim --rounds 2500 --seed 1 --bet hi-lo --bet dice.py --vary dealer=16,17 --by up",
        "bankroll --sittings 60 --rounds 50 --target 600 --seed 1 --bet martingale --bet dice.py",
        "chart --rules decks=1,dealer=12",
    ]
    program = (
        "import sys; sys.modules.update(numba=None, llvmlite=None, matplotlib=None);"
        "from bitjack.cli import main; main(['lab', *sys.argv[1:], '--json'])"
    )
    for line in lines:
        done = subprocess.run([sys.executable, "-c", program, *line.split()], capture_output=True)
        assert json.loads(done.stdout) == lab.json(line)
        assert (b"pip install" in done.stderr) == ("--seed" in line)
