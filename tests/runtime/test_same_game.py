"""The built hex on a real runtime plays just as its source does on the shim."""

import pytest

from bitjack.log.events import parse_line
from support.logs import problems
from support.runtimes import ROUNDS, logged, on_runtime, on_shim

pytestmark = pytest.mark.slow

KEYS = " ".join(keys for _, keys, _ in ROUNDS).split()
PLAY = ("bet", "card", "act", "result")


def play(driver):
    """Play the stacked rounds, and return the OLED's picture at each question."""
    oled = driver.board.hardware.oled
    with driver.board:
        driver.wait_for("ask")
        pictures = [oled.picture()]
        for key in KEYS:
            driver.answer(key)
            pictures.append(oled.picture())
    return pictures


def cards_moves_and_results(driver):
    return [event for event in map(parse_line, driver.lines) if event and event.word in PLAY]


def test_stacked_rounds_give_the_same_log_and_pictures_as_on_the_shim(model):
    real, shim = on_runtime(model), on_shim(model)
    real_pictures, shim_pictures = play(real), play(shim)

    assert real.lines == shim.lines
    assert logged(real, "result", "net") == [str(net) for _, _, net in ROUNDS]
    assert problems(real.lines) == []
    different = [n for n, picture in enumerate(real_pictures) if picture != shim_pictures[n]]
    assert different == []
    assert len(set(real_pictures)) > len(KEYS) / 2


def test_both_editions_deal_play_and_pay_alike():
    lean, full = on_shim("v1"), on_shim("v2")
    play(lean)
    play(full)
    assert cards_moves_and_results(lean) == cards_moves_and_results(full)
