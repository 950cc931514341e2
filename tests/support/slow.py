"""A pytest plugin that keeps `make test` quick.

A test is slow if it is in SLOW_PLACES, has an `engine` parameter other than "shim", or is marked
`slow`. Any other test fails if it does one of the COSTLY things, unless it is marked `smoke`.
"""

import sys
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from unittest.mock import patch

import pytest

TESTS = Path(__file__).parents[1]
SLOW_PLACES = [
    "conformance",
    "doctor",
    "emulator",
    "runtime",
    "build/test_hexes.py",
    "build/test_v1_margins.py",
    "flash/test_flash_command.py",
    "flash/test_repl.py",
    "full/test_monkey.py",
    "full/test_on_the_board.py",
    "lab/test_answers.py",
    "lab/test_compiled.py",
    "lab/test_own_functions.py",
    "radio_table/test_long_games.py",
    "radio_table/test_real_runtime.py",
    "terminal/test_app.py",
]
COSTLY = {
    "starts the emulator": "host_sim.emulator.board.EmulatedBoard.__init__",
    "makes a hex": "bitjack.build.hexfile.board_hex",
    "compiles with numba": "numba.core.dispatcher.Dispatcher.compile",
}


@pytest.hookimpl(tryfirst=True)  # before `-m` chooses
def pytest_collection_modifyitems(items):
    places = {TESTS / place for place in SLOW_PLACES}
    for item in items:
        parameters = item.callspec.params if hasattr(item, "callspec") else {}
        if places & {item.path, item.path.parent} or parameters.get("engine", "shim") != "shim":
            item.add_marker("slow")


@pytest.hookimpl(wrapper=True)  # not a fixture, so that it covers shared fixtures too
def pytest_runtest_protocol(item):
    with ExitStack() as guards:
        if not (item.get_closest_marker("slow") or item.get_closest_marker("smoke")):
            for action, target in COSTLY.items():
                # Importing numba would delay a run of one file. A whole run has imported it.
                if not target.startswith("numba") or "numba" in sys.modules:
                    guards.enter_context(patch(target, partial(_refuse, action)))
        return (yield)


def _refuse(action, *_, **__):
    pytest.fail(f"this test {action}, which is too slow for `make test`: add @pytest.mark.slow")
