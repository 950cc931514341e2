"""Which hexes boot, and what is said about the others."""

import io
import struct

import pytest
import uflash
from intelhex import IntelHex

from bitjack.build.hexfile import add_program
from host_sim.board import SimError
from host_sim.emulator import EmulatedBoard
from host_sim.emulator.hexfile import MAX_CHARACTERS
from support.emulated import run_until, runtime_hex

pytestmark = pytest.mark.slow

END_RECORD = ":00000001FF\n"
WHICH_CHIP = b"import os\nprint(os.uname().machine)\n"


@pytest.fixture(scope="module")
def universal_hex():
    return add_program({"main.py": WHICH_CHIP}, boards=("v1", "v2"))


def refusal(text, model):
    with pytest.raises(SimError) as caught:
        EmulatedBoard(text, model)
    assert "\n" not in str(caught.value)
    return str(caught.value)


@pytest.mark.parametrize(("model", "chip"), [("v1", b"nRF51822"), ("v2", b"nRF52833")])
def test_each_board_boots_its_half_of_a_universal_hex(universal_hex, model, chip):
    board = EmulatedBoard(universal_hex, model)
    run_until(board, b">>> ")
    assert board.hardware.serial.output.lstrip(b"\0").startswith(b"micro:bit with " + chip)
    assert board.read_files() == {"main.py": WHICH_CHIP}


def test_the_older_runtimes_that_uflash_writes_boot_too(model):
    program = b"from microbit import *\nprint(0x3C in i2c.scan(), accelerometer.get_z())\n"
    board = EmulatedBoard(uflash.embed_fs_uhex(uflash._RUNTIME, program), model)
    run_until(board, b">>> ")
    assert board.hardware.serial.output.lstrip(b"\0").startswith(b"True -1024")
    with pytest.raises(SimError, match="heap can be measured only"):
        board.free_heap()


def test_a_hex_that_a_text_editor_has_saved_still_loads():
    plain = runtime_hex("v1")
    saved = "\ufeff" + plain.lower().replace("\n", " \r\n") + "\r\n\r\n"
    assert EmulatedBoard(saved, "v1").flash_image() == EmulatedBoard(plain, "v1").flash_image()


@pytest.mark.parametrize("cut", [100_000, 100_001, -len(END_RECORD)])
def test_a_truncated_hex_is_refused(model, cut):
    assert "truncated" in refusal(runtime_hex(model).rstrip()[:cut], model)


def test_a_universal_hex_cut_in_its_second_half_is_refused_by_a_v1_too(universal_hex):
    assert "truncated" in refusal(universal_hex[:-5000], "v1")


@pytest.mark.parametrize(
    ("record", "complaint"),
    [
        (":0100000000FE", "line 3 of the hex has a bad checksum"),
        (":0200000000FE", "line 3 of the hex is not a valid record"),
        (":01000000ZZFF", "line 3 of the hex is not a valid record"),
        ("hello", "line 3 of the hex is not a valid record"),
        (":", "line 3 of the hex is not a valid record"),
        (":020000040800F2\n:0100000000FF", "data at 0x8000000"),
    ],
)
def test_a_damaged_record_is_named(record, complaint):
    lines = runtime_hex("v1").splitlines()
    lines.insert(2, record)
    assert complaint in refusal("\n".join(lines), "v1")


@pytest.mark.parametrize(("made_for", "model"), [("v1", "v2"), ("v2", "v1")])
def test_a_hex_for_the_other_board_names_the_right_engine(made_for, model):
    assert f"--engine {made_for}" in refusal(runtime_hex(made_for), model)


@pytest.mark.parametrize("text", ["", "print('hello')\n", "\0" * 1000, "PK\x03\x04"])
def test_other_files_are_not_hexes(text):
    assert "not an Intel hex" in refusal(text, "v2")


def test_a_hex_without_a_program_is_refused(model):
    assert "no program" in refusal(END_RECORD, model)


def test_a_makecode_hex_for_a_v1_is_named(model):
    assert "MakeCode" in refusal(
        ":08000000C0070000010100002F\n:02010000FEE718\n" + END_RECORD, model
    )


def test_a_runtime_from_before_the_filesystem_had_a_layout_is_named_as_too_old(model):
    old = IntelHex()
    old.puts(0, struct.pack("<II", 0x2000_4000, 0x101))
    old.puts(0x200, b"MicroPython v1.7-9-gbe020eb on 2016-04-18; micro:bit with nRF51822")
    old.write_hex_file(text := io.StringIO())
    assert "from 2016, which is too old" in refusal(text.getvalue(), model)


def test_an_enormous_hex_is_refused():
    assert "too big" in refusal(":" * (MAX_CHARACTERS + 1), "v2")


def test_there_is_no_v3():
    assert "v1 or v2" in refusal(END_RECORD, "v3")
