"""A user's module wins over ours, unless the kit needs that one."""

import pytest

from bitjack.build.gather import program
from bitjack.build.runtime import BOARDS, FROZEN, runtime
from bitjack.source.own_program import BUILT_IN
from bitjack.source.settings import Settings
from support.slow import ENGINES

NAMES = ["menu", "sound", "game", "title", "cards", "leds", "store", "program"]


@pytest.fixture
def game(tmp_path):
    def write(source, **beside):
        for name, text in (beside | {"mine": source}).items():
            (tmp_path / f"{name}.py").write_text(text)
        return tmp_path / "mine.py"

    return write


@pytest.mark.parametrize("engine", ENGINES)
def test_own_modules_win_beside_the_kit(bitjack, game, engine):
    source = f"from main import Deck\nimport kit, {', '.join(NAMES)}\n"
    source += f"print('got', Deck().size, {', '.join(f'{name}.X' for name in NAMES)})\n"
    path = game(source + "kit.ask('end')\n", **{name: f"X = {name!r}" for name in NAMES})
    played = bitjack("play", "--game", path, "--engine", engine, "--keys", "")
    assert f"got 52 {' '.join(NAMES)}" in played.lines


@pytest.mark.parametrize("name", ["rules", "settings"])
def test_own_rules_and_settings_are_left_as_written(game, name):
    text = "BANK = 7\nDECKS = 9\n"
    assert program(Settings(game=str(game(f"import {name}", **{name: text})))).modules[name] == text


@pytest.mark.parametrize("command", [["play", "--keys", ""], ["build", "-o"]])
def test_a_module_that_the_kit_needs_is_refused(bitjack, game, tmp_path, command):
    path = game("import kit, oled", oled="")
    output = [tmp_path / "out.hex"] * (command[0] == "build")
    assert bitjack(*command, *output, "--game", path).refused("oled.py", "`kit` needs")


def test_built_in_modules_come_first_as_on_each_board(game):
    settings = Settings(game=str(game("import music, random", music="", random="")))
    for board, own in (("v1", set()), ("v2", {"random"})):  # a V2's is really urandom
        assert program(settings, board).modules.keys() & {"music", "random"} == own


@pytest.mark.slow
@pytest.mark.parametrize("board", BOARDS)
def test_the_built_in_modules_are_the_runtimes(board):
    modules = runtime(board).modules
    found = {name for name in modules if f"u{name}" not in modules}
    assert set(BUILT_IN[board]) == found - (FROZEN.keys() if board == "v2" else set())


def test_a_game_gets_only_the_art_that_it_uses(game):
    assert program(Settings(game=str(game("open('small')")))).data == {}
    assert list(program(Settings(game=str(game("import kit")))).data) == ["~font"]
