"""Replay never pools unlike rounds, and never says that all is well when it is not."""

import csv
import random
import shutil
from functools import cache
from pathlib import Path

import pytest

from bitjack.log.replay.classroom import pool_logs
from bitjack.log.replay.experiments import autoplay_label
from bitjack.log.replay.findings import RideHand
from bitjack.source.rules import Rules
from support.full import FullGame
from support.logs import as_bytes, findings, problems, random_log, rounds_in, written_round

LOGS = Path(__file__).parent / "logs"
RELEASED = Path(__file__).parents[1] / "released"
START = ["boot game=blackjack version=0.3.0 board=v2", f"rules {Rules().text(' ')}"]
WIN = "1:9H 0:6S 1:TC 1:stand 0:KD 0:8D"


@pytest.fixture
def replay(tmp_path, bitjack):
    def replay(lines, *options):
        (tmp_path / "game.log").write_bytes(as_bytes(lines))
        return bitjack("replay", tmp_path / "game.log", *options)

    return replay


def autoplay_run(rounds, seed, how="table=casino play=chart stakes=flat dealer=17"):
    chance, chips = random.Random(seed), 10_000
    lines = [f"autoplay {how} chips={chips}"]
    for number in range(1, rounds + 1):
        chips += (net := chance.choice([-20, -10, -10, 0, 10, 15]))
        lines.append(f"auto round={number} stake=10 net={net} chips={chips}")
    return [*lines, f"autodone rounds={rounds} staked={10 * rounds} net={chips - 10_000}"]


@pytest.mark.parametrize("in_a_folder", [False, True])
def test_each_experiment_has_its_own_result(bitjack, tmp_path, in_a_folder):
    log = Path(shutil.copy(LOGS / "two_experiments.log", tmp_path))
    table = tmp_path / "out.csv"
    status, out, _ = bitjack(
        "replay", tmp_path if in_a_folder else log, "--autoplay", "--csv", table
    )
    chart, dealer = out.split("play dealer")
    assert status == 0 and "play chart" in chart and "+30" in chart and "-20" in dealer
    assert "+10" not in out
    assert len({row["experiment"] for row in csv.DictReader(table.read_text().splitlines())}) == 2


def test_a_class_is_pooled_by_table_play_bet_and_dealer():
    other = "table=casino play=chart stakes=flat dealer=16"
    results = pool_logs(
        [
            ("ada", as_bytes([*random_log(3, "decks=1,cut=0"), *autoplay_run(30, 1)])),
            ("bob", "\n".join([*random_log(4), *autoplay_run(40, 2), ""])),
            ("cy", as_bytes([*START, *autoplay_run(50, 3, other)])),
            ("di", as_bytes([START[0].replace("0.3", "0.2"), *autoplay_run(60, 4, other)])),
            ("ed", as_bytes(autoplay_run(9, 5)[1:])),
            ("essay", "What I did in the holidays"),
        ]
    )
    assert {label: one.pooled.samples for label, one in results.experiments.items()} == {
        "By hand: table one-deck": 3,
        "By hand: table casino": 4,
        autoplay_label("casino", "chart", "flat", 17): 70,
        autoplay_label("casino", "chart", "flat", 16): 50,
        autoplay_label("casino", "chart-for-17", "flat", 16): 60,
        "Autoplay: ed's log does not say how": 9,
    }
    assert {remark.split()[0].strip(",") for remark in results.remarks} == {"ed", "essay"}


def test_a_log_that_jumps_into_another_run_is_not_pooled_with_the_first():
    other = autoplay_run(300, 2, "table=casino play=dealer stakes=flat dealer=17")
    for lost_from in (1, 200):
        results = pool_logs([("ada", as_bytes([*autoplay_run(99, 1)[:51], *other[lost_from:]]))])
        assert (
            results.experiments[autoplay_label("casino", "chart", "flat", 17)].pooled.samples == 50
        )
        assert "ada" in results.troubles


def test_autoplay_with_gaps_is_not_said_to_agree_with_the_rules(replay):
    out = replay([*START, *autoplay_run(30, 1)[:-1]], "--autoplay").out
    assert out.endswith("The log has gaps (1 cut short). The rest adds up.\n")


@pytest.mark.parametrize(
    "after",
    [
        ["<DAPLink:Overflow>", "offer stake=10 bank=700"],
        ["<DAPLink:Overflow>", *START, "offer stake=10 bank=700"],
        [*START, "resume moves=1", *written_round(WIN.replace("9H", "9D"), 10, 710)],
    ],
)
def test_rounds_lost_before_a_restart_or_the_end_show_in_the_bankroll(replay, after):
    out = replay([*START, *written_round(WIN, 10, 510), *after]).out
    assert "was 510 before" in out and "is 700 after" in out and "Every round agrees" not in out


@pytest.mark.parametrize(
    "kept", [range(21), range(87, 201), [*range(7), *range(8, 201)], [*range(30), *range(150, 190)]]
)
def test_any_long_piece_of_a_run_of_autoplay_is_known_again(kept):
    run = autoplay_run(200, 1)
    piece = [run[line] for line in kept]
    for logs in [run, piece], [piece, run], [run + piece]:
        results = pool_logs([(f"log{n}", as_bytes(log)) for n, log in enumerate(logs)])
        assert sum(one.pooled.samples for one in results.experiments.values()) == 200
        assert results.troubles


@pytest.mark.parametrize("stamp", ["[09:15:02.123] ", "2026-03-01T09:15:02Z ", "9:15:02 AM: "])
def test_a_timestamp_hides_no_crash(replay, stamp):
    lines = [*random_log(2), "MemoryError: memory allocation failed"]
    status, out, _ = replay([stamp + line for line in lines])
    assert status == 1 and "the board crashed: MemoryError: memory allocation failed" in out


def test_a_log_saved_twice_is_pooled_once():
    log = [*random_log(3), *autoplay_run(50, 1)]
    results = pool_logs([("ada", as_bytes(log)), ("ada (1)", as_bytes(log[:-20]))])
    assert [one.pooled.samples for one in results.experiments.values()] == [3, 50]
    assert "34 rounds of another log" in results.troubles["ada (1)"]


@pytest.mark.parametrize(
    ("name", "options", "words"),
    [
        ("twice", [], "the log repeats 6 rounds"),
        ("crashed", [], "the board crashed: MemoryError"),
        ("auto_damaged", ["--autoplay"], "round 1 disagrees: it comes after round 2"),
        ("auto_damaged", ["--autoplay"], "the log skips 998 rounds"),
    ],
)
def test_trouble_is_told_alone_and_in_a_folder(bitjack, tmp_path, name, options, words):
    log = shutil.copy(LOGS / f"{name}.log", tmp_path)
    alone, together = (bitjack("replay", path, *options) for path in (log, tmp_path))
    assert alone.status == together.status == 1
    assert words in alone.out and "agrees with" not in alone.out and "add up" not in alone.out
    for line in alone.lines:
        assert not line.startswith("line ") or f"{name}, {line}" in together.lines
    assert name != "twice" or "Together: 6 rounds" in together.out


def test_other_games_in_the_log_are_passed_over(bitjack, replay):
    status, out, _ = bitjack("replay", LOGS / "other_games.log")
    assert status == 0 and "damaged" not in out and "rounds      1" in out
    mine = ["boot game=mine", "bet stake=5", "card card=AH", "result net=5", "(reset)"]
    assert "Every round agrees" in replay([*mine, *random_log(2)]).out


def test_ctrl_c_is_no_crash(replay):
    stop = ["Traceback (most recent call last):", '  File "main.py", line 1', "KeyboardInterrupt: "]
    for form in ("{}", "[10:15:00] {}"):
        assert replay([form.format(line) for line in [*random_log(2), *stop]]).status == 0


def test_a_log_that_an_older_monitor_opened_late(bitjack):
    status, out, _ = bitjack("replay", LOGS / "opened_late.log")
    assert status == 0 and "rounds      3" in out


@pytest.mark.parametrize("rules", ["dealer=16,bet=first", "decks=1,cut=0"])
def test_the_start_of_the_rules_is_enough_for_a_standard_table(replay, rules):
    log = random_log(6, rules)
    later = log[next(n for n, line in enumerate(log) if line.startswith("result")) + 1 :]
    for width in range(70, 80):
        status, out, _ = replay([log[0], log[1][:width] + later[0], *later[1:]])
        assert status == 0 and "rounds      5" in out, out


def test_a_round_from_before_the_rules_were_said_again_is_not_blamed(replay):
    log = written_round("1:AH 0:6S 1:KC 0:5D", 12, 512, 7)
    rules = f"rules {Rules.parse('payout=6:5').text(' ')}"
    status, out, _ = replay([*log, rules, *written_round(WIN, 10, 522, 8)])
    assert status == 0 and "1 not checked" in out


def test_an_interrupted_round_carries_on():
    game = FullGame("2H 6S 3C KD 4H 5S", oled=False)
    game.answer("B A")
    for _ in range(2):
        game.restart()
    game.answer("A B")
    game.board.close()
    assert len(game.events("resume")) == 2
    [round_] = findings(game.lines)
    assert round_.problem is None and len(round_.hands[1]) == 4


@pytest.mark.parametrize(("old", "new"), [("9H", "9D"), ("bank=510", "bank=520")])
def test_but_only_with_the_same_cards_and_chips(old, new):
    whole = written_round(WIN, 10, 510)
    log = [*START, "offer stake=10 bank=500", *whole[:4], *START, "resume moves=0"]
    assert [round_.problem for round_ in rounds_in(log + whole)] == [None]
    assert len(problems(log + [line.replace(old, new) for line in whole])) == 1


def lines_of(path):
    return path.read_text().splitlines()


def first_ride():
    log = lines_of(RELEASED / "0.2.0/logs/rides.log")
    return log[: next(n for n, line in enumerate(log) if line.startswith("rideover")) + 1]


def restarted_game():
    before = random_log(4)
    bank = int(before[-1].rpartition("=")[2])
    return [*before, f"offer stake=10 bank={bank}", *random_log(4, seed=2, bank=bank)]


def resumed_game():
    log = random_log(8)
    cut = next(n for n, line in enumerate(log) if line.startswith("act"))
    return [*log[:cut], *log[:2], "resume moves=0", *log[2:]]


@cache
def ride_of_today():
    game, chance = FullGame(oled=False), random.Random(1)
    game.answer("L " + " ".join(chance.choices("BBBA", k=25)))
    game.board.close()
    last = max(n for n, line in enumerate(game.lines) if line.startswith(("rideresult", "result")))
    return game.lines[: last + 1]


GOOD_LOGS = {
    "by hand": lambda: random_log(8),
    "first card": lambda: random_log(8, "dealer=16,bet=first"),
    "restarted": restarted_game,
    "autoplay": lambda: [*START, *autoplay_run(25, 1), *autoplay_run(25, 2)],
    "radio": lambda: [START[0].replace("blackjack", "radio"), *random_log(8)[1:]],
    "old ride": first_ride,
    "ride": ride_of_today,
    "resumed": resumed_game,
}


def damage(log, chance):
    """One of the things that a cable, a full buffer or a careless edit does."""
    start = chance.randrange(len(log) - 15)  # a log that has lost its end is just a shorter one
    end = start + chance.choice([1, 1, 2, 5, 12])
    line = log[start]
    at = chance.randrange(len(line))
    changed = chance.choice(
        [
            [],
            log[start:end] * 2,
            log[start:end][::-1],
            [line[:at] + line[at + chance.randint(1, 8) :], *log[start + 1 : end]],
            [line[:at] + chance.choice("0159xH =") + line[at + 1 :], *log[start + 1 : end]],
            [line[:at] + log[end - 1][at // 2 :]],
            [line[:at] + "<DAPLink:Overflow>" + log[end - 1][at // 2 :]],
        ]
    )
    return log[:start] + changed + log[end:]


def outcome(log):
    results = pool_logs([("ada", as_bytes(log))])
    totals = results.players["ada"]
    money = sorted(
        (one.pooled.samples, one.pooled.staked, one.pooled.net)
        for one in results.experiments.values()
    )
    return results.remarks, [
        *map(sum, zip(*money, strict=True)),
        totals.found[RideHand],
        totals.best_ride,
    ]


@pytest.mark.parametrize("kind", GOOD_LOGS)
@pytest.mark.parametrize("tries", [40, pytest.param(600, marks=pytest.mark.slow)])
def test_random_damage_is_reported_or_harmless(kind, tries):
    log, chance = GOOD_LOGS[kind](), random.Random(tries)
    remarks, figures = outcome(log)
    assert not remarks
    for _ in range(tries):
        damaged = damage(log, chance)
        remarks, found = outcome(damaged)
        assert remarks or found == figures, [line for line in damaged if line not in log]
