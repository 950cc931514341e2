"""Games written from the kit's manual, and scripts that users made and then edited."""

import shutil
from pathlib import Path

import pytest

from released.promise import HERE, events
from support.slow import ENGINES

SCRIPTS = HERE / "0.2.0/scripts"


def said(output):
    return [line.removeprefix("kit ") for line in output.splitlines() if line.startswith("kit ")]


@pytest.mark.parametrize("engine", ENGINES)
def test_the_calls_that_deal_and_show(bitjack, engine):
    played = bitjack(f'play --game showing.py --engine {engine} --stack "KH 4S" --keys ""')
    assert said(played) == ["0 0 1 JK", "KH 3 1 1", "empty", "3 pictures"]


@pytest.mark.parametrize("engine", ENGINES)
def test_the_calls_that_ask(bitjack, engine):
    played = bitjack(f'play --game asking.py --engine {engine} --keys "A AB B A B A B AB"')
    assert said(played) == ["A both", "B", "2", "2 None"]


def test_an_edited_script_of_blackjack_still_runs(bitjack):
    shutil.copy(SCRIPTS / "blackjack.py", "main.py")
    played = bitjack('run main.py --keys "B B"')
    assert "my own blackjack" in played and events(played, "result")[0]["bank"] == "510"


@pytest.mark.parametrize("engine", ENGINES)
def test_an_edited_script_of_a_game_is_played_with_its_module_and_its_edits(bitjack, engine):
    shutil.copy(SCRIPTS / "war.py", "main.py")
    played = bitjack(f'play --game main.py --engine {engine} --stack "2H 4S" --keys A')
    assert said(played) == ["edited", "2H 4S B"]


def test_an_edited_script_of_a_game_makes_a_new_script(bitjack):
    shutil.copy(SCRIPTS / "war.py", "main.py")
    bitjack('build --game main.py --stack "KH 4S" --script -o new.py')
    assert "# a tie goes to B" in Path("new.py").read_text(encoding="utf-8")
    assert said(bitjack("run new.py --keys A")) == ["edited", "KH 4S A"]


@pytest.mark.parametrize("name", ["war.py", "blackjack.py"])
def test_an_edited_script_is_not_written_over(bitjack, name):
    shutil.copy(SCRIPTS / name, "main.py")
    with pytest.raises(AssertionError, match="main.py"):
        bitjack("build --game poker --script -o main.py")
    assert Path("main.py").read_bytes() == (SCRIPTS / name).read_bytes()
