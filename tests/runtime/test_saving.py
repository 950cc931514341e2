"""The bankroll survives a power cut at any moment, and saving never puts the game at risk."""

import pytest

from host_sim.board import Hardware
from host_sim.driver import Driver
from host_sim.emulator import EmulatedBoard
from host_sim.emulator.filesystem import CHUNK_SIZE, UNUSED, file_area
from host_sim.emulator.models import MODELS
from support.runtimes import ROUNDS, logged, on_runtime

pytestmark = pytest.mark.slow

# The stack starts again at every boot, so the first round always wins 10.
_, WINNING_ROUND, _ = ROUNDS[0]
FREED = 0


def boot(image, model):
    driver = Driver(EmulatedBoard(image, model, Hardware.create(seed=1)))
    reach_the_bet(driver)
    return driver


def reach_the_bet(driver):
    """A V2 first carries on with any round that was cut, which here is a 20 to stand on."""
    question = driver.wait_for(("ask", "Traceback"))
    assert (driver.answer("B") if question == "ask what=move" else question) == "ask what=bet"


def bank_on_show(driver):
    return int(logged(driver, "offer", "bank")[-1])


def with_no_fresh_chunks(image, model):
    """Make the flash look as it does after many saves: the next one must erase a page."""
    flash = bytearray(image.flash)
    for chunk in file_area(image, MODELS[model])[: -MODELS[model].page_size : CHUNK_SIZE]:
        if flash[chunk] == UNUSED:
            flash[chunk] = FREED
    return image._replace(flash=bytes(flash))


def test_a_power_cut_in_any_write_or_erase_of_a_save_keeps_this_round_or_the_last(model):
    first = on_runtime(model)
    first.wait_for("ask")
    for _, keys, _ in ROUNDS[:2]:  # so that both saves exist: 510, then 500
        first.answer(keys)
    driver = boot(with_no_fresh_chunks(first.board.flash_image(), model), model)
    cuts = driver.board.record_power_cuts()
    driver.answer(WINNING_ROUND)
    assert len(driver.board.flash_log.erased_pages) == 1
    assert len(cuts) > 5  # freeing the old file, the erase, the name, the text and the length

    if model == "v1":  # the last write is the one that completes the save
        assert [bank_on_show(boot(image, model)) for image in cuts] == [500] * len(cuts)
    else:  # it saves three times, and once the deal is saved the round is played out and won
        banks = [bank_on_show(boot(image, model)) for image in cuts[::3]]
        assert banks == sorted(banks) and set(banks) == {500, 510}
    assert bank_on_show(boot(driver.board.flash_image(), model)) == 510


def test_the_game_saves_again_after_a_cut_has_spoiled_a_files_name(model):
    driver = on_runtime(model)
    board = driver.board
    driver.wait_for("ask")
    driver.answer("B")
    board.cut_power_at_write(4)
    driver.press("B")
    while board.powered and board.now_ms < 20_000:
        board.run(50)
    assert not board.powered
    board.reset()
    reach_the_bet(driver)
    bank = {"v1": 500, "v2": 510}[model]
    assert bank_on_show(driver) == bank
    driver.answer(WINNING_ROUND)
    assert bank_on_show(boot(board.flash_image(), model)) == bank + 10
