"""A pytest plugin that keeps `make test` quick.

A test is slow if it is marked `slow`. Any other test fails if it does one of the COSTLY things,
unless it is marked `smoke`.
"""

import sys
from contextlib import ExitStack
from functools import partial
from unittest.mock import patch

import pytest

V1, V2 = (pytest.param(model, marks=pytest.mark.slow) for model in ("v1", "v2"))
ENGINES = ["shim", V1, V2]  # for `parametrize`

COSTLY = {
    "starts the emulator": "host_sim.emulator.board.EmulatedBoard.__init__",
    "makes a hex": "bitjack.build.hexfile.board_hex",
    "compiles with numba": "numba.core.dispatcher.Dispatcher.compile",
}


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
    # pytest.fail() raises no ordinary Exception, so in a thread pool it would hang the test.
    raise AssertionError(f"this test {action}, too slow for `make test`: add @pytest.mark.slow")
