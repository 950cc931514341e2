"""The Ride in the built hex, on the real V2 runtime."""

import pytest

from bitjack.build import build
from bitjack.source.cards import parse_cards
from bitjack.source.settings import Settings
from host_sim.board import Hardware
from host_sim.driver import Driver
from host_sim.emulator import EmulatedBoard
from support.logs import as_bytes
from support.oled_text import OledText
from support.ride import LOSE, PAUSED, WIN, press_b_until, saved
from support.runtimes import logged

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("oled", [True, False])
def test_a_whole_ride_from_the_logo_to_the_terminus(oled, bitjack, tmp_path):
    """The cards are random, and the ride has chips enough to lose every hand."""
    made = build(Settings(), boards=("v2",), extra_files=saved(chips=2000, state=PAUSED))
    with EmulatedBoard(made.hex, "v2", Hardware.create(oled, seed=1)) as board:
        driver = Driver(board)
        driver.wait_for("ask")
        driver.answer("L B")
        press_b_until(driver, "perk")
        for _ in range(100):
            if driver.lines[-1] == "ask what=rideover":
                break
            driver.press("B")
            driver.answer("B")  # which skips the animation, most of the emulator's work
        driver.answer("B")
    assert logged(driver, "rideover", "end") == ["won"]
    assert (
        len(logged(driver, "rideresult", "net")) == 28 and len(logged(driver, "boot", "game")) == 1
    )
    assert driver.lines[-2] == "offer stake=10 bank=730"
    (tmp_path / "ride.log").write_bytes(as_bytes(driver.lines))
    status, out, _ = bitjack("replay", tmp_path / "ride.log")
    assert status == 0 and "route 1, won" in out


def test_a_saved_ride_is_cut_short_and_won_and_the_next_route_boarded():
    files = saved(stop=5, hand=3, chips=900, perks="next hole first double")
    stack = parse_cards(WIN + LOSE, 6)
    made = build(Settings(stack=stack), boards=("v2",), extra_files=files)
    board = EmulatedBoard(made.hex, "v2", Hardware.create(seed=1))
    driver = Driver(board)
    try:
        assert driver.wait_for("ask") == "ask what=bet"
        assert driver.answer("B") == "ask what=move"
        assert OledText(board.hardware).highlights("HOLE")
        board.reset()
        assert driver.wait_for("ask") == "ask what=perk"
        assert logged(driver, "ride", "chips") == ["900", "890"]
        driver.answer("A")
        assert driver.answer("AB") == "ask what=aboard"
        question = driver.answer("AB")
        while question != "ask what=rideover":
            question = driver.answer("B")
        assert OledText(board.hardware).says("NEW ROUTE: COAST")
        assert driver.answer("B L") == "ask what=ride"
        driver.answer("B")
        assert logged(driver, "ride", "route")[-1] == "2"
        assert [line for line in driver.lines if "bank=" in line] == ["offer stake=10 bank=730"]
        assert len(logged(driver, "boot", "game")) == 2
    finally:
        board.close()
