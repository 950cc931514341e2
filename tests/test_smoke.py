"""All that `make test` runs on the emulator: the real hex boots and plays, once on each board."""

import pytest

from bitjack.source.settings import Settings
from support.emulated import MODELS
from support.logs import problems
from support.runtimes import logged, on_runtime


@pytest.mark.smoke
@pytest.mark.parametrize("model", MODELS)
def test_the_hex_boots_and_plays_a_round(model):
    driver = on_runtime(model, Settings())
    with driver.board:
        driver.wait_for("ask")
        while not logged(driver, "result", "net"):
            driver.answer("B")
        assert any(driver.board.hardware.oled.picture())
        assert logged(driver, "boot", "board") == [model]
        assert problems(driver.lines) == []
        if model == "v2":
            assert driver.answer("AB") != "ask what=bet"  # a menu, so this is the full edition
