"""The commands, their flags, and the files that they read and write."""

import json
import os
import re
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest

from bitjack.source.rules import Rules
from released.promise import HERE, assert_keeps_keys, events, expected, read_csv

TARGETS = ["play", "hex", "flash", "monitor", "test", "test-slow", "lint", "bench", "soak", "clean"]


@pytest.mark.parametrize("command", expected("flags"))
def test_every_flag_remains(bitjack, command):
    offered = re.findall(r"[\w-]+", bitjack(f"{command} --help"))
    assert set(expected("flags")[command]) <= set(offered)


@pytest.mark.skipif(not shutil.which("make"), reason="needs make")
@pytest.mark.parametrize("target", TARGETS)
def test_every_make_target_remains(target):
    line = ["make", "--dry-run", target, "ARGS=--passed-on"]
    done = subprocess.run(line, cwd=HERE.parents[1], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert "--passed-on" in done.stdout or target in ("lint", "clean")


def test_deck_keeps_its_json(bitjack):
    now = json.loads(bitjack("deck --json --jokers --images cards"))
    for new, old in zip(now["cards"], expected("deck")["cards"], strict=True):
        assert old.items() <= new.items()
        assert Path(new["img"]).is_file()
    assert_keeps_keys(now, expected("deck"))


def replays():
    for name, case in expected("replays").items():
        yield pytest.param(name, marks=[pytest.mark.slow] if case.get("slow") else [])


@pytest.mark.parametrize("name", list(replays()))
def test_a_released_log_replays_to_the_same_rows(bitjack, name):
    case = expected("replays")[name]
    shutil.copy(HERE / "0.1.0/logs" / case["log"], "game.log")
    bitjack(f"replay game.log --csv now.csv {case['options']}")
    columns, rows = read_csv("now.csv")
    old_columns, old_rows = read_csv(HERE / "expected" / f"replay_{name}.csv")
    assert columns[: len(old_columns)] == old_columns
    for new, old in zip(rows, old_rows, strict=True):
        del old["command"]  # another command may play the same round
        if "hit " in old["moves"]:
            del old["mistakes"]  # the advice on three cards or more may get better
        assert {key: new[key] for key in old} == old


def test_a_log_of_rides_with_every_perk_agrees_with_the_rules_of_its_day(bitjack):
    shutil.copy(HERE / "0.2.0/logs/rides.log", "game.log")
    report = " ".join(bitjack("replay game.log").split())
    for finding in ("bankroll 460", "ride hands 190", "rides ended 9", "score 1835"):
        assert finding in report
    assert "Every round agrees" in report and "not checked" not in report


def test_a_round_is_logged_in_the_same_words(bitjack):
    then = (HERE / "0.1.0/logs/v1_writes.log").read_text()
    now = bitjack('play --stack "TH 9S KC 8D" --keys "A B B"')
    assert events(now, "boot")[0].keys() >= events(then, "boot")[0].keys()
    for word, count in {
        "rules": 1,
        "shuffle": 1,
        "bet": 1,
        "card": 4,
        "act": 1,
        "result": 1,
    }.items():
        for new, old in zip(events(now, word), events(then, word)[:count], strict=True):
            assert old.items() <= new.items()


@pytest.mark.parametrize("spelling", expected("rules"))
def test_rules_keep_their_spellings(spelling):
    assert set(expected("rules")[spelling].split()) <= set(Rules.parse(spelling).text().split(","))


@pytest.mark.skipif(not hasattr(os, "openpty"), reason="needs a pseudo-terminal")
def test_monitor_reads_a_traceback_with_a_released_source_map(tmp_path):
    import tty

    board, port = os.openpty()
    tty.setraw(port)
    os.set_blocking(board, False)
    shown, log = tmp_path / "shown", tmp_path / "log"
    line = [sys.executable, "-m", "bitjack", "monitor", "--port", os.ttyname(port)]
    line += ["--map", HERE / "0.1.0/crash.map.json", "--log", log]
    with shown.open("wb") as out, subprocess.Popen(line, stdout=out) as monitor:
        try:
            deadline = time.monotonic() + 60
            # Opening a port empties it, so say it until it has been heard whole.
            while shown.read_bytes().count(b"IndexError") < 2:
                assert monitor.poll() is None and time.monotonic() < deadline
                if log.exists():
                    os.write(board, (HERE / "0.1.0/logs/crash.txt").read_bytes())
                time.sleep(0.1)
        finally:
            monitor.kill()
            os.close(board)
            os.close(port)
    for name in ("crash.py", "main.py", "recycle"):
        assert name in shown.read_text()
    assert b'File "<string>"' in log.read_bytes()


@pytest.mark.slow
def test_build_writes_a_hex_that_runs_and_a_map_beside_it(bitjack):
    bitjack("build --game war.py --stack 'KH 4S' -o war.hex")
    assert Path("war.map.json").is_file()
    for engine in ("v1", "v2"):
        assert "dealt a=KH b=4S" in bitjack(f"run war.hex --engine {engine} --keys A")
