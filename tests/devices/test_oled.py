"""The OLED models, fed raw I2C bytes."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from host_sim.board import Hardware, SimError
from host_sim.devices import Sh1106, Ssd1306

UPRIGHT = "8D14 A1 C8 AF"
ALL_PIXELS = 128 * 64


def command(oled: Ssd1306, text: str) -> None:
    oled.write(bytes.fromhex("00" + text))


def draw(oled: Ssd1306, text: str) -> None:
    oled.write(bytes.fromhex("40" + text))


def lit(oled: Ssd1306) -> set[tuple[int, int]]:
    return {(n % 128, n // 128) for n, pixel in enumerate(oled.picture()) if pixel}


def cleared(oled: Ssd1306) -> Ssd1306:
    command(oled, UPRIGHT)
    for page in range(8):
        command(oled, f"B{page} 00 10")
        draw(oled, "00" * oled.COLUMNS)
    command(oled, "B0 00 10")
    return oled


@pytest.fixture
def oled() -> Ssd1306:
    return cleared(Ssd1306())


def test_it_starts_with_noise():
    oled = Ssd1306()
    command(oled, UPRIGHT)
    assert 0.4 < len(lit(oled)) / ALL_PIXELS < 0.6


@pytest.mark.parametrize(
    "init", ["", "AF", "8D14", "AF 8D14", "8D10 AF", "8D14 AF AE", "8D14 AF 8D10"]
)
def test_a_wrong_init_leaves_it_dark(init):
    oled = Ssd1306()
    command(oled, init)
    assert not lit(oled)


def test_switching_off_keeps_the_picture(oled):
    draw(oled, "01")
    command(oled, "AE AF")
    assert lit(oled) == {(0, 0)}


def test_a_byte_is_a_column_of_eight_with_bit_0_on_top(oled):
    command(oled, "B2 05 11")
    draw(oled, "81")
    assert lit(oled) == {(21, 16), (21, 23)}


def test_page_mode_wraps_within_the_page(oled):
    command(oled, "B1 0F 17")
    draw(oled, "01 02")
    assert lit(oled) == {(127, 8), (0, 9)}


def test_horizontal_mode_fills_its_window_by_rows_then_starts_again(oled):
    command(oled, "2000 210A0B 220203")
    draw(oled, "FF 01 02 04 08")
    assert lit(oled) == {(10, 19), (11, 16), (10, 25), (11, 26)}


def test_vertical_mode_fills_its_window_by_columns_then_starts_again(oled):
    command(oled, "2001 210A0B 220203")
    draw(oled, "FF 01 02 04 08")
    assert lit(oled) == {(10, 19), (10, 24), (11, 17), (11, 26)}


def test_it_forgives_what_popular_drivers_send(oled):
    command(oled, "2000 21007F 22003F B7 0F 17")
    draw(oled, "80 01")
    assert lit(oled) == {(127, 63), (0, 0)}


def test_single_byte_control_bytes_mix_commands_and_data(oled):
    oled.write(bytes.fromhex("80B1 C001 8005 40 0101"))
    assert lit(oled) == {(0, 8), (5, 8), (6, 8)}


def test_arguments_may_come_in_later_writes(oled):
    for byte in bytes.fromhex("2000 21 40 7F 22 04 07"):
        oled.write(bytes([0x80, byte]))
    draw(oled, "01")
    assert lit(oled) == {(64, 32)}


@pytest.mark.parametrize(
    "setting",
    ["81AE", "D5AE", "D9AE", "DBAE", "23AE", "ADAE", "A3AEAE", "29" + "AE" * 5, "26" + "AE" * 6],
)
def test_an_argument_is_not_taken_for_a_command(oled, setting):
    command(oled, setting + "B1")
    draw(oled, "01")
    assert lit(oled) == {(0, 8)}


def test_mirroring_columns_affects_only_later_data(oled):
    draw(oled, "01")
    command(oled, "A0")
    draw(oled, "01 02")
    assert lit(oled) == {(0, 0), (126, 0), (125, 1)}


@pytest.mark.parametrize(
    ("setting", "rows"),
    [
        ("C0", {61}),
        ("41", {1}),
        ("43", {63}),
        ("D301", {1}),
        ("D601", {4, 5}),
        ("A81F", {34}),
        ("A81F DA02", {5}),
    ],
)
def test_settings_that_move_rows_act_at_once(oled, setting, rows):
    draw(oled, "04")
    command(oled, setting)
    assert lit(oled) == {(0, y) for y in rows}


def test_inversion_and_all_lit_leave_ram_alone(oled):
    draw(oled, "01")
    command(oled, "A7")
    assert len(lit(oled)) == ALL_PIXELS - 1 and not oled.lit(0, 0)
    command(oled, "A5")
    assert len(lit(oled)) == ALL_PIXELS
    command(oled, "A4 A6")
    assert lit(oled) == {(0, 0)}


def test_the_status_byte_tells_the_chips_apart(oled):
    assert oled.read(1) == b"\x06"
    assert Sh1106().read(1) == b"\x48"


def test_an_sh1106_shows_columns_2_to_129():
    oled = cleared(Sh1106())
    draw(oled, "FF FF 01")
    command(oled, "01 18")
    draw(oled, "02 FF FF")
    assert lit(oled) == {(0, 0), (127, 1)}


def test_an_sh1106_driven_in_horizontal_mode_draws_one_page():
    oled = Sh1106()
    command(oled, UPRIGHT + "2000 21007F 220007 40")
    draw(oled, "00" * 1024)
    assert {y // 8 for _, y in lit(oled)} == set(range(1, 8))


def test_an_sh1106_has_its_own_pump_command():
    oled = Sh1106()
    command(oled, "AF")
    assert lit(oled)
    command(oled, "AD8A")
    assert not lit(oled)


@pytest.mark.parametrize("chip", [Ssd1306, Sh1106])
@settings(derandomize=True, max_examples=100, deadline=None, database=None)
@given(writes=st.lists(st.tuples(st.sampled_from(b"\0\x40\x80\xc0"), st.binary(max_size=200))))
def test_no_bytes_can_break_the_model(chip, writes):
    oled = chip()
    for control, data in writes:
        oled.write(bytes([control]) + data)
    command(oled, "E3" * 6 + UPRIGHT)
    assert len(oled.picture()) == ALL_PIXELS


def test_replugging_loses_the_settings_and_the_picture():
    hardware = Hardware.create()
    cleared(hardware.oled)
    hardware.plug_oled(False)
    assert not hardware.i2c.write(0x3C, b"\x00\xaf")
    hardware.plug_oled(True)
    assert hardware.i2c.write(0x3C, b"\x00\xaf")
    assert not lit(hardware.oled)
    command(hardware.oled, UPRIGHT)
    assert len(lit(hardware.oled)) > 1000


def test_an_unknown_panel_is_refused():
    with pytest.raises(SimError, match="ssd1306 or sh1106"):
        Hardware.create(panel="lcd")
