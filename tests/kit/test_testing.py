"""A user's own tests, run by plain pytest in the user's own folder."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from bitjack.build.gather import EXAMPLES
from bitjack.build.pack.script import script
from bitjack.errors import UserError
from bitjack.source.settings import Settings
from bitjack.testing import Crashed, Game, hand, stacked_deck
from support.slow import ENGINES

ROOT = Path(__file__).parents[2]


def run_pytest(folder):
    line = [sys.executable, "-m", "pytest", "-q", "-p", "bitjack.pytest_plugin", folder]
    alone = os.environ | {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    done = subprocess.run(line, cwd=folder.parent, env=alone, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout
    return done.stdout


@pytest.mark.slow
def test_the_guides_test_and_the_model_pass_beside_a_game_called_main(tmp_path):
    guide = (ROOT / "docs/your-own-game.md").read_text(encoding="utf-8")
    game, test, *_ = re.findall(r"```python\n(.*?)```", guide, re.DOTALL)
    for name, text in {"war.py": game, "main.py": game, "test_war.py": test}.items():
        (tmp_path / name).write_text(text)
    for path in (*EXAMPLES.glob("eights*.py"), ROOT / "tests/examples/test_eights.py"):
        shutil.copy(path, tmp_path)
    assert " passed" in run_pytest(tmp_path)


@pytest.mark.slow
@pytest.mark.parametrize("is_script", [False, True])
def test_a_main_that_is_a_game_or_our_script_is_never_imported(tmp_path, is_script):
    main = script(Settings(game="snap")) if is_script else "from kit import ask\nask('go')"
    (tmp_path / "main.py").write_text(main, "utf-8")
    (tmp_path / "test_it.py").write_text("from main import Deck\ndef test(): assert Deck().size")
    assert "1 passed" in run_pytest(tmp_path)


@pytest.mark.slow
def test_another_project_keeps_its_own_main_and_cards(tmp_path):
    (tmp_path / "main.py").write_text("from cards import WHOSE")
    (tmp_path / "cards.py").write_text("WHOSE = 'mine'")
    (tmp_path / "test_it.py").write_text("import main\ndef test(): assert main.WHOSE == 'mine'")
    assert "1 passed" in run_pytest(tmp_path)


def test_a_stacked_deck_deals_its_cards_shuffled_or_not():
    deck = stacked_deck("KC JK 2H 2H", packs=2, jokers=True)
    first = deck.draw()
    deck.shuffle()
    assert [first, deck.draw(), deck.draw(), deck.draw()] == hand("KC JK 2H 2H")


@pytest.mark.parametrize("engine", ENGINES)
def test_a_crash_fails_the_test_and_names_the_file(play, engine):
    game = play("print([1][kit.ask('go')])", engine=engine)
    with pytest.raises(Crashed, match=r"IndexError.*mine\.py, line 3"):
        game.answer("B")


def test_a_game_that_never_asks_is_played_by_the_clock(play):
    source = "from microbit import *\nwhile not button_b.was_pressed(): sleep(10)\nprint('hit')"
    game = play(source, asks=False)
    game.run(1000)
    game.press("B")
    assert game.events("hit")
    game.restart()
    game.run(1000)
    game.press("B")
    assert len(game.events("hit")) == 2


def test_slips_get_plain_messages(play):
    with pytest.raises(UserError, match="there is no game 'nowhere.py'"):
        Game("nowhere.py")
    with pytest.raises(UserError, match="no engine 'V3'"):
        Game(engine="V3")
    with pytest.raises(UserError, match="no page 8"):
        play("").text(8)
    with pytest.raises(AssertionError, match="no line `result key=value`"):
        play("").last("result")
