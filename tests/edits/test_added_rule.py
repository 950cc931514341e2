"""All that follows from one more line in rules.py, in a copy of the project."""

import os
import shutil
import subprocess
import sys

import pytest

from bitjack.source.loader import FIRMWARE

pytestmark = pytest.mark.slow

LINE = 'LUCKY = rule("lucky", "no", YES_NO)\n'
MARK = "# Add a new rule here"
# Prints this board's packet, and what it makes of each packet on the command line.
RADIO = """
import sys, types
from bitjack.source.loader import FIRMWARE, load
from bitjack.source.rules import Rules
sys.modules["rules"] = load("rules")
sys.modules["settings"] = types.SimpleNamespace(RULES=Rules.parse(sys.argv[1]).code)
sys.path.append(str(FIRMWARE / "radio_table"))
import packets
reply = (1, 2, 3, 4, 1, 1, 1, 0, 0, 0, bytes(48), b"history")
print(packets.wrap(1, packets.REPLY, reply).hex())
for packet in map(bytes.fromhex, sys.argv[2:]):
    assert packets.unwrap(1, packet) == reply
    print(packets.has_our_rules(packet))
"""


def python(project, *words):
    paths = os.pathsep.join(map(str, (project / "tools", FIRMWARE.parent)))
    command, env = [sys.executable, *map(str, words)], os.environ | {"PYTHONPATH": paths}
    done = subprocess.run(command, env=env, capture_output=True, text=True, check=False)
    return done.stdout + done.stderr


def run(project, *words):
    return python(project, "-m", "bitjack", *words)


def with_line(folder, line, before=MARK):
    for name in ("firmware", "tools"):
        shutil.copytree(FIRMWARE.parent / name, folder / name)
    path = folder / "firmware/core/rules.py"
    path.write_text(path.read_text().replace(before, line + before))
    return folder


@pytest.fixture(scope="module")
def added(tmp_path_factory):
    return with_line(tmp_path_factory.mktemp("added"), LINE)


def test_an_older_save_finds_its_table_and_an_older_log_is_advised(added, tmp_path):
    play = ("play", "--seed", 1, "--data-dir", tmp_path, "--keys")
    log = run(FIRMWARE.parent, *play, "AB A A B A B B B B B")
    (tmp_path / "old.log").write_text(log)
    old, new = (run(one, "replay", tmp_path / "old.log") for one in (FIRMWARE.parent, added))
    assert new == old and "agrees" in new
    rules = next(line for line in run(added, *play, "").splitlines() if line.startswith("rules"))
    assert "decks=1 cut=0" in rules and rules.endswith(" lucky=no")


def test_boards_meet_only_when_they_play_the_same_game(added):
    plain = python(FIRMWARE.parent, "-c", RADIO, "").strip()
    off = python(added, "-c", RADIO, "").strip()
    on, *meets = python(added, "-c", RADIO, "lucky=yes", plain, off).split()
    assert meets == ["False", "False"]
    assert python(added, "-c", RADIO, "lucky=yes", on).split() == [on, "True"]


def test_the_lab_refuses_the_rule_but_the_game_plays_and_gives_no_advice(added, tmp_path):
    assert run(added, "lab", "chart", "--rules", "lucky=yes").startswith(
        "bitjack: the lab cannot calculate the best play with lucky=yes"
    )
    assert "house wins" in run(added, "lab", "chart")
    keys = "AB A B AB B AB A A B B"  # coach on; deal; ask for a hint; stand on 5
    log = run(added, "play", "--rules", "lucky=yes", "--stack", "2 9 3 9", "--keys", keys)
    assert "result round=1" in log and "Traceback" not in log
    assert "hint move=" not in log and "mistake" not in log
    (tmp_path / "new.log").write_text(log)
    assert "agrees" in run(added, "replay", tmp_path / "new.log")


@pytest.mark.parametrize(
    ("line", "before", "cause"),
    [
        (LINE, "PEEK = ", "a new rule goes after this one"),
        (LINE, "ORIGINAL_RULES = ", "declare it above DEFAULTS"),
        (LINE.replace("lucky", "peek"), MARK, "another rule has this key"),
        (LINE.replace("lucky", "Lucky 7"), MARK, "small letters"),
        (LINE.replace('"no"', '"off"'), MARK, "'off'"),
        (LINE.replace("YES_NO", '{"no": 1, "yes": 2}'), MARK, "whose byte is 0"),
    ],
)
def test_a_bad_declaration_gets_one_line(tmp_path, line, before, cause):
    [message] = run(with_line(tmp_path, line, before), "play", "--keys", "").splitlines()
    assert message.startswith("bitjack: firmware/core/rules.py, line ") and cause in message
