"""A crash in a user's built program names the very line."""

import pytest

from bitjack.build import build
from host_sim.driver import Driver
from host_sim.emulator import EmulatedBoard

HELPER = (
    "def f(n):\n    a = [1]\n    print('hi')\n\n    if n:\n        print(n)\n        a[n] = 2\n"
)


@pytest.mark.slow
@pytest.mark.parametrize("engine", ["v1", "v2"])
@pytest.mark.parametrize("kit", ["", ", cards"], ids=["plain", "kit"])
@pytest.mark.parametrize("file", ["helper", "mine"])
def test_the_line_is_the_one_that_failed(own, engine, kit, file):
    first, call = (HELPER, "f") if file == "mine" else ("", "helper.f")
    source = f"{first}import helper{kit}\nfor n in 0, 1: {call}(n)"
    made = build(own(source, helper=HELPER), [engine])
    with EmulatedBoard(made.hex, engine) as board:
        (driver := Driver(board)).wait_for("IndexError")
    *_, frame = (line for line in driver.lines if "File" in line)
    assert made.source_map.translate(frame, engine).endswith(f'{file}.py", line 7, in f')
