import subprocess
import sys

import pytest

from bitjack.build.gather import program
from bitjack.build.presets import STANDARD
from bitjack.lab.exact.calculate import best_chart
from bitjack.lab.exact.kept import STORED
from bitjack.source.loader import FIRMWARE
from bitjack.source.rules import Rules
from bitjack.source.settings import Settings
from host_sim.board import Hardware
from host_sim.driver import Driver
from host_sim.shim import ShimBoard

# Plays at random, so that odd hands come up too, and prints what the coach would do at each turn.
QUIZ = b"""
import random, coach, presets, settings
from main import Deck, Table
table = Table(Deck(settings.RULES[0]))
for _ in range(3000):
    table.bank = random.choice([10, 500])
    table.prepare()
    table.deal(10)
    table.act(6)
    while table.allows(1):
        legal = [move for move in range(5) if table.allows(move)]
        kind = "pair" if 3 in legal else "soft" if table.soft(table.turn) else "hard"
        value = table.first if 3 in legal else table.total(table.turn)
        print(kind, value, table.hard[0], coach.best_move(table, presets.current.chart), *legal)
        table.act(random.choice(legal))
    table.play_dealer()
    table.settle()
print("done")
"""


@pytest.mark.parametrize("name", STORED)
@pytest.mark.slow
def test_the_stored_charts_are_the_labs(name, tmp_path, bitjack):
    fresh = tmp_path / "chart.csv"
    command = ["lab", "chart", "--rules", STORED[name].text(), "--csv"]
    assert not bitjack(*command, str(fresh)).status
    cure = f"run: bitjack {' '.join(command)} firmware/charts/{name}.csv"
    assert (FIRMWARE / f"charts/{name}.csv").read_text() == fresh.read_text(), cure


@pytest.mark.parametrize(
    "rules",
    [*(preset.rules.text(",") for preset in STANDARD), "soft=hit,das=no,double=10-11,hands=2"],
)
def test_the_coach_plays_the_labs_chart(rules):
    table = Rules.parse(rules)
    files = program(Settings(rules=table)).files() | {"quiz.py": QUIZ}
    with ShimBoard({}, Hardware.create(seed=1), rom=files, entry="quiz.py") as board:
        driver = Driver(board)
        driver.wait_for("done")
    chart, advised = best_chart(table), set()
    for line in set(driver.lines[: driver.lines.index("done")]):
        kind, *numbers = line.split()
        value, up, best, *legal = map(int, numbers)
        assert best == chart.choose((kind, value), up, legal.__contains__), line
        advised.add(best)
    assert len(advised) == 5


@pytest.mark.parametrize(
    ("cards", "keys", "best"),
    [
        ("AH 6S 7C KD", "B", "double"),
        ("AH 6S 4C KD 3H", "B A", "stand"),  # too late to double that soft 18
        ("TH KS 6C 9D", "B", "surrender"),
        ("8H 6S 8C KD", "B", "split"),
    ],
)
def test_a_hint_names_the_best_move_and_makes_none(start, cards, keys, best):
    game = start(cards)
    game.answer(keys + " AB")
    moves = game.events("act")
    game.pick("hint")
    assert game.last("hint") == {"move": best} and game.screen.says("BEST: " + best.upper())
    assert game.events("ask")[-1] == "ask what=move" and game.events("act") == moves


def test_the_hint_follows_the_table(start):
    game = start("5H 6S 3C KD")  # 8 against a 6 is a double with one deck, and a hit with six
    game.menu("table", "one-deck")
    game.answer("B AB")
    game.pick("hint")
    assert game.last("hint") == {"move": "double"}


def test_coach_mode_points_out_a_mistake_and_keeps_score(start):
    game = start("TH 6S 9C KD 9S  TH 9S TC 8D  TH AS TC 8D")
    game.menu("coach")
    game.answer("AB B")
    assert any(screen.says("THE BEST MOVE: STAND") for _, screen in game.frames_after("A"))
    game.answer("B B  B A B")
    assert game.events("mistake") == [
        "mistake move=hit best=stand",
        "mistake move=insure best=decline",
    ]
    assert game.events("act")[0] == "act hand=1 move=hit"
    assert game.statistics()["accuracy"] == "50%"


def test_without_coach_mode_nothing_is_judged(start):
    game = start("TH 6S 9C KD 9S")
    game.answer("B A")
    assert not game.events("mistake") and game.statistics()["accuracy"] == "-"


def test_on_the_leds_alone_the_coach_has_signs_and_then_words(start):
    game = start("TH 6S 9C KD 9S", oled=False)
    game.menu("coach")
    game.answer("AB B AB")
    game.pick("hint")
    seen = game.watch_leds(1500)
    assert seen[0] == "19" and seen[-1] is None
    game.press("A")
    assert game.leds() == "mistake"
    game.run(1200)
    assert game.leds() is None and not game.events("act")


def test_replay_finds_the_mistakes_that_the_coach_did(start, tmp_path, bitjack):
    game = start("TH 6S 9C KD 9S  TH 9S TC 8D  5H 6S 3C KD 9S KH")
    game.menu("coach")
    game.answer("AB B A  B B")
    game.menu("table", "one-deck")
    game.answer("B A B")
    log = tmp_path / "game.log"
    log.write_text("\n".join(game.lines) + "\n")
    replayed = bitjack("replay", str(log))
    assert not replayed.status
    listed = [line for line in replayed.lines if line[:10] == "mistake in"]
    assert len(listed) == len(game.events("mistake")) == 2
    assert "best is stand" in listed[0] and "best is double" in listed[1]


@pytest.mark.slow
def test_a_table_of_your_own_needs_no_lab_extra():
    without_extra = (
        "import sys; sys.modules.update(numba=None, matplotlib=None)\n"
        "from bitjack.cli import main\n"
        "main(['play', '--rules', 'soft=hit', '--stack', '6H AS 5C 7D', '--keys', 'B B AB A A B'])"
    )
    run = subprocess.run([sys.executable, "-c", without_extra], capture_output=True, text=True)
    assert "hint move=double" in run.stdout, run.stderr  # at the casino, 11 against an ace hits
