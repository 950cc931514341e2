"""Ordinary programs print the same once they have been shrunk."""

import subprocess
import sys
from functools import cache
from pathlib import Path

import pytest

from bitjack.build import build
from bitjack.build.product import edition
from bitjack.source.settings import Settings
from support.built import printed_by, printed_on

FOLDER = Path(__file__).parent / "programs"
PROGRAMS = ["classes", "flow", "functions", "imports", "reflection", "variables"]


@cache
def as_written(name):
    command = [sys.executable, "-S", "-B", FOLDER / f"{name}.py"]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout.splitlines()


@pytest.mark.parametrize("board", ["v1", "v2"])
@pytest.mark.parametrize("name", PROGRAMS)
def test_on_this_computer(name, board):
    made = edition(Settings(game=str(FOLDER / f"{name}.py")), board, full=False)
    assert printed_by(made).splitlines() == as_written(name)


@pytest.mark.parametrize("name", PROGRAMS)
@pytest.mark.slow
def test_as_a_kit_game_on_a_real_v1(own, name):
    modules = {path.stem: path.read_text("utf-8") for path in FOLDER.glob("*.py")}
    made = build(own(f"import cards\n{modules[name]}", **modules), ["v1"])
    assert printed_on("v1", made.hex) == as_written(name)


@pytest.mark.parametrize("name", PROGRAMS)
def test_as_a_module_that_might_not_be_imported(own, name):
    modules = {path.stem: path.read_text("utf-8") for path in FOLDER.glob("*.py")}
    modules[name] = modules[name].replace('__name__ == "__main__"', "True")
    made = edition(own(f"for _ in range(2):\n    import {name}", **modules), "v2", full=False)
    assert printed_by(made).splitlines() == as_written(name)
