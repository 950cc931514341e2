"""Each recipe in docs/changing-the-game.md, applied as printed to a copy of the project."""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
GUIDE = (ROOT / "docs/changing-the-game.md").read_text(encoding="utf-8")
RECIPES = dict(section.split("\n", 1) for section in GUIDE.split("\n## ") if "```diff" in section)


def block(recipe, language):
    return re.search(f"```{language}\n(.*?)```", RECIPES[recipe], re.DOTALL)[1]


def edited(recipe):
    """The new text of each file that a recipe changes."""
    files = {}
    for change in re.split("^--- ", block(recipe, "diff"), flags=re.MULTILINE)[1:]:
        name, *lines = change.splitlines(keepends=True)
        name = name.strip()
        old, new = ("".join(line[1:] for line in lines if line[0] != mark) for mark in "+-")
        text = files.get(name) or (ROOT / name).read_text(encoding="utf-8")
        if "\n" + new in text:
            pytest.skip(f"{name} has this recipe's change already")
        assert text.count("\n" + old) == 1, f"{name} should have these lines once:\n{old}"
        files[name] = text.replace("\n" + old, "\n" + new)
    return files


class Copy:
    """The project with a recipe applied. It runs in processes of its own, as modules are cached."""

    def __init__(self, folder, recipe):
        self.folder = folder
        for part in ("firmware", "tools"):
            shutil.copytree(ROOT / part, folder / part)
        for name, text in edited(recipe).items():
            (folder / name).write_text(text, encoding="utf-8")
        self.command = shlex.split(block(recipe, "sh"))

    def python(self, *args):
        paths = os.pathsep.join(map(str, (self.folder / "tools", ROOT, ROOT / "tests")))
        environment = os.environ | {"PYTHONPATH": paths}
        done = subprocess.run(
            [sys.executable, *args],
            cwd=self.folder,
            env=environment,
            capture_output=True,
            text=True,
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    def play(self, *more):
        return self.python("-m", *self.command, *more).splitlines()

    def option(self, flag):
        return self.command[self.command.index(flag) + 1] if flag in self.command else ""

    def look(self, full, expression, oled=True):
        """Play the recipe's keys, and then evaluate something of `game`."""
        script = (
            "import json; from support.full import FullGame\n"
            f"game = FullGame({self.option('--stack')!r}, {self.option('--rules')!r}, "
            f"full={full}, oled={oled})\n"
            f"keys = {self.option('--keys')!r}.split()\n"
            f"print(json.dumps({expression}))"
        )
        return json.loads(self.python("-c", script))

    def after(self, full, expression, presses=None, oled=True):
        return self.look(full, f"(game.answer(' '.join(keys[:{presses}])), {expression})[1]", oled)


@pytest.mark.parametrize("recipe", RECIPES)
def test_every_recipe_fits_the_source(recipe):
    assert edited(recipe)


@pytest.mark.slow
def test_change_a_picture(tmp_path):
    copy = Copy(tmp_path, "Change a picture")
    assert "result round=1 net=10 bank=510" in copy.play()
    eyes = "[(game.run(20), game.hardware.leds.rows()[1])[1] for _ in range(400)]"
    watch = f"(game.answer(keys[0]), game.press(keys[1], rest_ms=0), {eyes})[2]"
    for full in (False, True):
        assert [0, 9, 0, 9, 9] in copy.look(full, watch, oled=False)


@pytest.mark.slow
def test_change_the_bets(tmp_path):
    copy = Copy(tmp_path, "Change the bets")
    assert "result round=1 net=500 bank=1000" in copy.play("--engine", "v1")
    assert copy.after(False, "game.leds()", 5, oled=False) == "bet500"
    assert copy.after(True, "[game.leds(), game.screen.highlights('500')]", 5) == ["bet500", True]


@pytest.mark.slow
def test_add_a_perk(tmp_path):
    copy = Copy(tmp_path, "Add a perk")
    log = copy.play("--data-dir", "data")
    assert "bonus name=queens net=40 chips=100" in log
    log += copy.python(
        "-m", *shlex.split("bitjack play --engine v2 --data-dir data --keys B")
    ).split("\n")
    assert any(" perks=queens resumed=yes" in line for line in log)
    (tmp_path / "log.txt").write_text("\n".join(log))
    assert "agrees" in copy.python("-m", "bitjack", "replay", "log.txt")


@pytest.mark.slow
def test_add_a_menu_item(tmp_path):
    copy = Copy(tmp_path, "Add a menu item")
    assert "offer item=shoe" in copy.play("--engine", "v2")
    assert copy.after(True, "game.screen.says('312 CARDS LEFT')")


@pytest.mark.slow
def test_add_a_rule(tmp_path):
    copy = Copy(tmp_path, "Add a rule")
    for options in ("--game radio", "--engine v1 --no-oled", "--engine v1", "--engine v2"):
        log = copy.play(*options.split())
        assert "result round=1 net=10 bank=510" in log
    (tmp_path / "log.txt").write_text("\n".join(log) + "\n")
    copy.python("-m", "bitjack", "replay", "log.txt")
    assert copy.after(False, "game.text(3)") == "YOU 5 CARDS BET 10"
    frames = "game.answer(' '.join(keys[:-1])) and game.frames_after(keys[-1])"
    assert copy.look(True, f"any(screen.says('5 CARDS') for _, screen in {frames})")
    copy.command[copy.command.index("five_cards=yes")] = "five_cards=no"
    assert copy.play()[-1] == "ask what=move"
