"""An OLED that comes, goes or drops writes. The picture must end up as if nothing had happened."""

import pytest

from host_sim.board import Hardware
from host_sim.shim.api.i2c import MicroBitI2C

STACK = "T 6 2 T 5 T 9 7 8 T"
KEYS = "B A B"


@pytest.fixture
def picture(start):
    game = start(STACK)
    game.answer(KEYS)
    assert any(game.hardware.oled.picture())
    return game.hardware.oled.picture()


def test_the_game_plays_without_an_oled_and_finds_one_plugged_in_later(start, picture):
    game = start(STACK, hardware=Hardware.create(oled=False))
    assert game.last("boot")["oled"] == "no"
    game.answer("B")
    game.hardware.plug_oled(True)
    game.answer("A B")
    if len(game.events("boot")) > 1:  # a V1 restarts into its OLED program, with an empty table
        picture = start(STACK, files=game.board.read_files()).hardware.oled.picture()
    assert any(picture) and game.hardware.oled.picture() == picture


@pytest.mark.parametrize("edition", [{"full": True}, {"display": "either"}])
@pytest.mark.parametrize("keys", ["", "B", "B AB", "AB"])
@pytest.mark.parametrize("was_there", [True, False])
def test_on_a_v2_an_oled_comes_back_within_a_second(lean, edition, keys, was_there):
    steady = lean(STACK, **edition)
    game = lean(STACK, hardware=Hardware.create(was_there), **edition)
    steady.answer(keys)
    game.answer(keys)
    logged = len(game.lines)
    game.hardware.plug_oled(False)
    game.hardware.plug_oled(True)
    game.run(1000)
    assert game.hardware.oled.picture() == steady.hardware.oled.picture()
    assert len(game.lines) == logged


def test_a_bus_that_is_held_low_hangs_a_v2_only_once(lean, monkeypatch):
    tries = []

    def hang(bus, address):
        tries.append(address)
        bus._clock.spend(10_000)
        return False

    monkeypatch.setattr(MicroBitI2C, "_send_address", hang)
    game = lean(STACK, full=True)
    game.answer(KEYS)
    game.run(2000)
    assert len(tries) == 1


def test_unplugging_mid_round_does_not_stop_the_game(start):
    game = start(STACK)
    game.answer("B")
    game.hardware.plug_oled(False)
    game.answer("A")
    if len(game.events("boot")) > 1:  # a V1 restarts into its LED program, and the round is void
        assert (game.last("boot")["oled"], game.last("offer")["bank"]) == ("no", "500")
        game.answer("B A")
    game.answer("B")
    assert game.last("result")["net"] == "10"


def test_an_oled_that_lost_power_between_writes_is_set_up_again(start, picture):
    game = start(STACK)
    game.answer("B")
    game.hardware.plug_oled(False)
    game.hardware.plug_oled(True)
    game.answer("A B")
    assert game.hardware.oled.picture() == picture


def test_one_failed_write_is_made_good_before_the_next_question(start):
    clean, faulty = start(STACK), start(STACK)
    clean.answer("B A")
    faulty.answer("B")
    faulty.hardware.i2c.fail_next(1)
    faulty.answer("A")
    assert faulty.hardware.oled.picture() == clean.hardware.oled.picture()


@pytest.mark.parametrize("failures", [1, 2, 3])
@pytest.mark.parametrize("after", ["", "B", "B A"])
def test_unanswered_writes_leave_no_stale_picture(lean, after, failures):
    for edition in ({"full": True}, {"display": "either"}):
        clean, faulty = lean(STACK, **edition), lean(STACK, **edition)
        clean.answer(after + " B")
        faulty.answer(after)
        faulty.hardware.i2c.fail_next(failures)
        faulty.answer("B")
        assert faulty.hardware.oled.picture() == clean.hardware.oled.picture()


@pytest.mark.parametrize("edition", [{"full": True}, {"display": "either"}])
def test_a_v2_sets_the_bus_speed_again_after_an_error(lean, edition, monkeypatch):
    """Its runtime's recovery drops the bus to 100 kHz."""
    speeds, init = [], MicroBitI2C.init
    monkeypatch.setattr(MicroBitI2C, "init", lambda bus, freq=0: speeds.append(freq) or init(bus))
    game = lean(STACK, **edition)
    game.answer("B")
    speeds.clear()
    game.hardware.i2c.fail_next(1)
    game.answer("A")
    assert set(speeds) == {400_000}


def test_a_panel_that_misses_its_first_writes_is_found(start):
    hardware = Hardware.create()
    hardware.i2c.fail_next(2)
    assert start(hardware=hardware).last("boot")["oled"] == "yes"


def test_the_second_address(start, picture):
    hardware = Hardware(oled_address=0x3D)
    hardware.plug_oled(True)
    start(STACK, hardware=hardware).answer(KEYS)
    assert hardware.oled.picture() == picture


def test_an_sh1106(start, picture):
    game = start(STACK, panel="sh1106")
    game.answer(KEYS)
    assert game.hardware.oled.picture() == picture


def test_settings_left_by_another_program_are_undone(start, picture):
    hardware = Hardware.create()
    hardware.oled.write(b"\x00\x20\x01\x21\x10\x20\xa0\xc0\xa7\xd6\x01\xd3\x09\x55\xa8\x1f\x2f\xaf")
    start(STACK, hardware=hardware).answer(KEYS)
    assert hardware.oled.picture() == picture


def test_a_v1s_oled_program_makes_good_one_failed_write(lean):
    clean, faulty = lean(STACK, display="oled"), lean(STACK, display="oled")
    clean.answer("B A")
    faulty.answer("B")
    faulty.hardware.i2c.fail_next(1)
    faulty.answer("A")
    assert len(faulty.events("boot")) == 1
    assert faulty.hardware.oled.picture() == clean.hardware.oled.picture()


def test_a_v1s_led_program_restarts_after_the_round_in_which_an_oled_arrives(lean):
    game = lean(STACK, display="leds", hardware=Hardware.create(oled=False))
    game.answer("B")
    game.hardware.plug_oled(True)
    game.answer("A B")
    assert [line.split()[0] for line in game.events("boot", "result")] == ["boot", "result", "boot"]
    assert game.last("offer")["bank"] == "510"
