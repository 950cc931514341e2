"""The Ride in the built hex, on the real V2 runtime."""

import pytest

from bitjack.build import build
from bitjack.source.settings import Settings
from host_sim.board import Hardware
from host_sim.driver import Driver
from host_sim.emulator import EmulatedBoard
from support.full import FullGame
from support.logs import as_bytes
from support.ride import PAUSED, press_b_until, saved
from support.runtimes import logged

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("oled", [True, False])
def test_the_last_legs_are_as_on_the_shim_and_survive_a_reset(oled, bitjack, tmp_path):
    """The ride has chips enough to lose every hand, and the board is short of heap."""
    files = saved(stop=5, hand=1, chips=3000, perks="next hole ties sevens long aces", state=PAUSED)
    made = build(Settings(), boards=("v2",), extra_files=files)
    with EmulatedBoard(made.hex, "v2", Hardware.create(oled, seed=1), heap_taken=3072) as board:
        driver = Driver(board)
        driver.wait_for("ask")
        driver.answer("L B A")
        board.reset()
        driver.wait_for("boot")
        question = driver.wait_for("ask")
        while question != "ask what=rideover":
            question = driver.answer("B")
        driver.answer("A")
    assert logged(driver, "rideover", "end") == ["won"] and len(logged(driver, "boot", "game")) == 2
    assert driver.lines[-2] == "offer stake=10 bank=730"
    shim = FullGame(files=files, oled=False)
    shim.answer("L B A")
    press_b_until(shim, "rideover")
    shim.board.close()
    story = ("rideresult", "bonus", "perk", "rideover")
    assert [line for line in driver.lines if line.startswith(story)] == shim.events(*story)
    (tmp_path / "ride.log").write_bytes(as_bytes(driver.lines))
    status, out, _ = bitjack("replay", tmp_path / "ride.log")
    assert status == 0 and "route 1, won" in out
