"""`bitjack replay` on a whole class's logs."""

import csv
import random
import statistics

import pytest
from PIL import Image

from bitjack.lab.interval import Returns
from bitjack.log.replay.classroom import conclusion
from bitjack.source.rules import Rules
from support.logs import as_bytes, written_round

RULES = [f"rules {Rules().text(' ')}"]
BLACKJACK = RULES + written_round("1:AH 0:6S 1:KC 0:5D", 15, 515)
MISTAKE = RULES + written_round("1:6H 0:TS 1:6C 1:stand 0:QD", -20, 480, stake=20)
RIDE = ["rideover route=2 stop=3 end=fare score=100 chips=20"]


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (folder := tmp_path / "class").mkdir()
    (folder / "Zoë.log").write_bytes(as_bytes(BLACKJACK + RIDE))
    (folder / "=bob [red] $x$.TXT").write_bytes(as_bytes(MISTAKE))
    (folder / "._Zoë.log").write_bytes(b"\0\5\26\7")
    (folder / "bitjack.hex").write_bytes(b":00000001FF")
    return folder


def test_a_row_for_each_player_and_their_sum(folder, bitjack):
    status, out, err = bitjack("replay", folder, "--csv", "class.csv")
    assert (status, err) == (0, "")
    assert [" ".join(line.split()) for line in out.splitlines()[:6]] == [
        "player rounds net chips accuracy best ride",
        "Zoë 1 +15 515 route 2, stop 3, score 100",
        "=bob [red] $x$ 1 -20 480 0%",
        "",
        "By hand: table casino",
        "Together: 2 rounds, 30 chips bet, net -5.",
    ]
    with open("class.csv", encoding="utf-8-sig", newline="") as file:
        rows = [(row["player"], row["net"], row["ride_score"]) for row in csv.DictReader(file)]
    assert rows == [("Zoë", "15", "100"), ("'=bob [red] $x$", "-20", ""), ("whole class", "-5", "")]


def test_bad_files_do_not_stop_the_rest(folder, bitjack):
    (folder / "essay.txt").write_text("What I did in the holidays")
    (folder / "cheat.log").write_bytes(
        as_bytes(RULES + written_round("1:AH 0:6S 1:KC 0:5D", 99, 599))
    )
    status, out, err = bitjack("replay", folder, "missing.log", "--csv", "class.csv")
    assert status == 1 and "3 of the 5 logs had a problem" in err
    assert "essay.txt has no finished rounds" in err and "cannot read missing.log" in err
    assert "Zoë" in out and "disagrees with the rules in 1 place" in out


def test_csv_without_its_name_replaces_no_log(folder, bitjack):
    log = folder / "Zoë.log"
    status, _, err = bitjack("replay", "--csv", log, folder / "=bob [red] $x$.TXT")
    assert status == 1 and "would replace the log" in err
    assert log.read_bytes() == as_bytes(BLACKJACK + RIDE)
    for _ in range(2):  # but it does replace its own file
        assert bitjack("replay", log, "--csv", "out.csv").status == 0


def test_files_of_one_name_are_told_apart_and_none_counts_twice(folder, bitjack):
    (folder.parent / "Zoë.log").write_bytes(as_bytes(BLACKJACK).replace(b"AH", b"AD"))
    out = bitjack("replay", "class", "class/Zoë.log", "Zoë.log").out
    assert out.count("Zoë.log") == 2 and "Together: 3 rounds" in out


def test_autoplay_runs_are_pooled(tmp_path, bitjack):
    for name, net in (("ada", 10), ("bob", -10)):
        lines = [
            f"auto round={n} stake=10 net={net} chips={10_000 + n * net}" for n in range(1, 51)
        ]
        start = "autoplay table=casino play=chart stakes=flat dealer=17 chips=10000"
        (tmp_path / f"{name}.log").write_bytes(as_bytes([start, *lines]))
    out = bitjack("replay", tmp_path, "--autoplay").out
    assert "+0.00 for each 100 chips bet (95% interval -19.94 to +19.94)" in out
    assert "too few to tell" in out


def test_the_interval_holds_the_true_figure_95_times_in_100():
    chance, held = random.Random(1), []
    for _ in range(300):
        returns = Returns()
        for _ in range(200):
            stake = chance.choice([10, 20, 50])
            returns.add(stake, stake if chance.random() < 0.45 else -stake)
        held.append(abs(returns.per_100 + 10) < returns.margin())
    assert 0.92 < statistics.mean(held) < 0.98


def test_a_verdict_needs_enough_rounds():
    returns = Returns()
    for number in range(1, 1001):
        assert "the bank is ahead" not in " ".join(conclusion(returns)[2:])
        returns.add(10, -10 if number % 4 else 10)
    assert "the bank is ahead" in conclusion(returns)[-1]


@pytest.mark.slow
def test_the_plot(folder, bitjack):
    assert bitjack("replay", folder, "--plot", "class.png").status == 0
    colours = {colour for _, colour in Image.open("class.png").convert("RGB").getcolors(100_000)}
    assert {(0x00, 0x72, 0xB2), (0xD5, 0x5E, 0x00)} <= colours
