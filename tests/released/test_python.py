"""The Python that the released docs showed."""

import runpy

import pytest

from released.promise import HERE

WAITS = b"from microbit import *\nwhile not button_a.was_pressed(): sleep(10)\nprint('hit')"
DICE = b"import random\nf = open('kept', 'w')\nf.write('1')\nf.close()\nprint('n', random.random())"


def example(name):
    return runpy.run_path(str(HERE / "examples" / f"{name}.py"))


def test_the_shims_example():
    example("shim")


@pytest.mark.slow
def test_the_emulators_example(capsys):
    example("emulator")
    word, now_ms, free = capsys.readouterr().out.split()
    assert word == "hit" and float(now_ms) > 500 and int(free) > 1000


@pytest.mark.slow
def test_the_labs_example(capsys):
    example("lab")
    assert len(capsys.readouterr().out.splitlines()) == 5


def test_seeded_hardware_repeats_and_a_driver_drives():
    from host_sim.board import Board, Hardware
    from host_sim.driver import Driver
    from host_sim.shim import ShimBoard

    rolls = set()
    for _ in range(2):
        with ShimBoard({"main.py": WAITS + b"\n" + DICE}, Hardware.create(seed=1)) as board:
            driver = Driver(board)
            driver.run(100)
            driver.press("A")
            rolls.add(driver.wait_for("n "))
            assert isinstance(board, Board) and board.read_files()["kept"] == b"1"
    assert len(rolls) == 1
    for device in ("leds", "buttons", "oled", "i2c", "serial", "radio", "speaker", "noise"):
        assert hasattr(board.hardware, device)


@pytest.mark.slow
@pytest.mark.parametrize("model", ["v1", "v2"])
def test_the_emulated_boards_members(model):
    from bitjack.build.hexfile import add_program
    from host_sim.board import Hardware
    from host_sim.driver import Driver
    from host_sim.emulator import EmulatedBoard

    program = add_program({"main.py": DICE})
    hardware = Hardware.create(seed=1)
    with EmulatedBoard(program=program, model=model, hardware=hardware, heap_taken=0) as board:
        cuts = board.record_power_cuts()
        Driver(board).wait_for("n ")
        assert cuts and board.flash_log.operations and board.flash_log.erased_pages is not None
        assert min(board.now_ms, board.busy_ms, board.asleep_ms) >= 0
        assert board.free_heap() >= board.free_heap(collect=False)
        image = board.flash_image()
        board.cut_power()
        assert not board.powered
        board.reset()
        board.cut_power_at_write(1)
        board.run(2000)
        assert not board.powered
    with EmulatedBoard(image, model) as board:
        assert board.read_files()["kept"] == b"1"
