"""Things that happen to a board in the middle of a game."""

import io
import re

import pytest
from rich.console import Console

from bitjack.board.monitor.view import View
from host_sim.driver import Driver
from host_sim.emulator import EmulatedBoard
from support.emulated import run_until
from support.logs import problems
from support.runtimes import ROUNDS, logged, on_runtime, on_shim, with_a_bug

pytestmark = pytest.mark.slow

(_, FIRST_ROUND, _), (_, SECOND_ROUND, _) = ROUNDS[:2]


def leds_seen(driver, ms):
    """The pictures that stand still for a while, unlike those of a sliding card."""
    frames = [(driver.run(20), str(driver.board.hardware.leds))[1] for _ in range(ms // 20)]
    return {picture for picture in frames if frames.count(picture) > 10}


def test_with_no_oled_the_leds_show_the_hand_and_a_late_oled_is_found(model):
    real, shim = on_runtime(model, oled=False), on_shim("v2")
    with shim.board:
        for driver in real, shim:
            driver.wait_for("ask")
            assert driver.answer("B") == "ask what=move"
        assert logged(real, "boot", "oled") == ["no"]
        # A V2 with an OLED shows just these two. With none, words of help come between them.
        total_and_dealer = leds_seen(shim, 3200)
        assert len(total_and_dealer) >= 2
        assert total_and_dealer <= leds_seen(real, 6000)

    real.board.hardware.plug_oled(True)
    assert real.answer("B") == "ask what=bet"
    assert logged(real, "offer", "bank")[-1] == "510"
    assert any(real.board.hardware.oled.picture())


def test_pulling_out_the_oled_loses_no_chips(model):
    driver = on_runtime(model)
    driver.wait_for("ask")
    driver.answer(FIRST_ROUND)
    driver.board.hardware.plug_oled(False)
    if model == "v1":  # it restarts with its program for the LEDs, and the stack starts again
        assert driver.answer("B") == "ask what=bet"
        assert logged(driver, "boot", "oled") == ["yes", "no"]
        driver.answer(FIRST_ROUND)
        assert logged(driver, "result", "bank") == ["510", "520"]
    else:
        driver.answer(SECOND_ROUND)
        assert logged(driver, "boot", "oled") == ["yes"]
        assert logged(driver, "result", "bank") == ["510", "500"]
    assert any(driver.board.hardware.leds.pixels)


def test_ctrl_c_reaches_the_repl_and_ctrl_d_resumes_from_the_save(model):
    driver = on_runtime(model)
    board = driver.board
    driver.wait_for("ask")
    driver.answer(FIRST_ROUND)
    board.hardware.serial.send(b"\x03")
    run_until(board, b">>> ", ms=500)
    # The game still fills a V1's heap. Ctrl-A, Ctrl-D, Ctrl-B empties it and stays at the REPL.
    for key, prompt in (b"\x01", b"exit\r\n>"), (b"\x04", b"exit\r\n>"), (b"\x02", b">>> "):
        board.hardware.serial.send(key)
        run_until(board, prompt, ms=500)
    board.hardware.serial.send(b"6*7\r")
    run_until(board, b"42\r\n>>> ", ms=500)
    board.hardware.serial.send(b"\x04")
    driver.wait_for("boot")
    driver.wait_for("ask")
    assert logged(driver, "offer", "bank")[-1] == "510"


def test_a_bug_is_logged_and_the_game_restarts_with_the_bankroll(model):
    made = with_a_bug(model)
    driver = Driver(EmulatedBoard(made.hex, model))
    driver.wait_for("ask")
    driver.answer(FIRST_ROUND)
    assert driver.answer("B") == "ask what=bet"
    assert logged(driver, "boot", "board") == [model, model]
    assert logged(driver, "offer", "bank")[-1] == "510"
    assert problems(driver.lines) == []

    window = io.StringIO()
    View(Console(file=window), lambda: made.source_map).feed(driver.board.hardware.serial.take())
    traceback = window.getvalue().partition("Traceback")[2].partition("ZeroDivisionError")[0]
    innermost = traceback.strip().splitlines()[-1]  # it names every function that was inlined there
    assert re.search(r'"firmware/main.py", line \d+, in give', innermost), traceback
    assert "<string>" not in traceback
