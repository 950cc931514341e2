"""Files in flash, and power that fails."""

import pytest

from host_sim.emulator import EmulatedBoard
from support.emulated import bare_board, execute, run_until, start

pytestmark = pytest.mark.slow

WRITE = """
    def write(name, content):
        with open(name, 'w') as file:
            file.write(content)
"""
READ_ALL = "import os; print({name: open(name, 'rb').read() for name in os.listdir()})"


def test_files_of_any_length_are_read_back_from_outside(board):
    lengths = (0, 1, 120, 121, 122, 500)  # a name of three letters fills a chunk at 121
    execute(board, WRITE + f"    for n in {lengths}: write('%03d' % n, 'x' * n)")
    assert board.read_files() == {f"{n:03}": b"x" * n for n in lengths}


def test_a_flash_image_carries_the_files_to_another_board(board):
    execute(board, WRITE + "    write('main.py', 'print(6 * 7)')")
    copy = EmulatedBoard(board.flash_image(), board.model)
    run_until(copy, b">>> ")
    assert copy.hardware.serial.output.lstrip(b"\0").startswith(b"42\r\n")


def test_writing_can_only_clear_bits():
    source = """
        from machine import mem32
        mem32[0x68000] = 0
        locked = mem32[0x68000]
        mem32[0x4001E504] = 1
        mem32[0x68000] = 0b0110
        mem32[0x68000] = 0b0011
        print(locked, mem32[0x68000])
    """
    assert execute(bare_board("v2"), source) == "-1 2"


def test_files_are_found_after_a_sweep_has_moved_them():
    board = bare_board("v2")
    source = """
    for n in range(5):
        write('kept%d' % n, str(n))
        write('junk', 'x' * 3800)
    write('last', 'y' * 1000)
    """
    execute(board, WRITE + source)
    assert board.flash_image().flash[0x6D000] == 0xFD  # the spare page has changed ends
    assert board.read_files() == eval(execute(board, READ_ALL))
    assert board.read_files()["kept3"] == b"3"


def test_a_power_cut_stops_a_file_part_way(board):
    before = board.flash_log.operations
    board.cut_power_at_write(50)
    start(board, WRITE + "    display.show('X'); write('cut', 'x' * 400); print('saved')")
    board.run(200)
    assert not board.powered
    assert board.flash_log.operations == before + 50
    assert b"saved" not in board.hardware.serial.take()
    assert not any(board.hardware.leds.pixels)
    board.reset()
    run_until(board, b">>> ")
    assert board.read_files() == eval(execute(board, READ_ALL))
    assert len(board.read_files()["cut"]) < 400


def test_a_recorded_power_cut_leaves_what_a_real_one_does(model):
    recorded, cut = bare_board(model), bare_board(model)
    images = recorded.record_power_cuts()
    cut.cut_power_at_write(7)
    for board in recorded, cut:
        start(board, WRITE + "    write('file', 'content')")
        board.run(100)
    assert images[6] == cut.flash_image()
    assert images[5] != images[6] != images[7]


def test_a_power_cut_leaves_a_page_half_erased():
    board = bare_board("v2")
    source = """
        from machine import mem32
        mem32[0x4001E504] = 1
        mem32[0x68000] = mem32[0x68FFC] = 0
        mem32[0x4001E508] = 0x68000
    """
    board.cut_power_at_write(3)
    start(board, source)
    board.run(200)
    flash = board.flash_image().flash
    assert (flash[0x68000], flash[0x68FFC]) == (0xFF, 0)
