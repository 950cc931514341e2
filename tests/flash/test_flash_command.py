"""`bitjack flash`, on a computer whose drives are folders and whose boards are emulated."""

from functools import cache

import pytest

from bitjack.board.flash.transfer import Timeouts
from bitjack.board.ports import Port
from bitjack.build import build
from bitjack.build.hexfile import add_program
from bitjack.source.settings import Settings
from host_sim.driver import Driver
from host_sim.emulator import EmulatedBoard
from support.usb import V1_ID, V2_ID, FakeDrive, Pty, WiredBoard, computer_in, save_of, wait_until

pytestmark = pytest.mark.slow

IDLE = b"from microbit import sleep\nwhile True: sleep(50)\n"


def board_with(model, files):
    return WiredBoard(EmulatedBoard(add_program({"main.py": IDLE, **files}, [model]), model))


def saves_in(hex_text, model):
    with EmulatedBoard(hex_text, model) as board:
        return {name: data for name, data in board.read_files().items() if name.startswith("save")}


@cache
def plain_hex(*boards):
    return build(Settings(), boards or ("v1", "v2")).hex


@pytest.mark.parametrize(("model", "board_id"), [("v1", V1_ID), ("v2", V2_ID)])
def test_an_upgrade_keeps_the_bankroll(tmp_path, flash, plug_in, model, board_id):
    old_hex = build(Settings(), extra_files={"save1": save_of(1230)}).hex
    old = plug_in(WiredBoard(EmulatedBoard(old_hex, model)))
    drive = plug_in(FakeDrive(tmp_path / "media/MICROBIT", board_id))
    wait_until(lambda: old.said("ask what=bet"))

    status, out, err = flash(ports=[Port(old.device, board_id)])

    assert (status, err) == (0, "")
    assert f"Flashed micro:bit {model.upper()}" in out and "kept its save" in out
    assert "1,230 chips" in flash("--saves").out
    wait_until(lambda: old.said("ask what=bet") == 2)  # reading the save restarts the game
    with EmulatedBoard(drive.received[0], model) as new:
        assert "bank=1230" in Driver(new).wait_for("offer")


def test_fresh_does_not_touch_the_port(flash, drive, plug_in):
    pty = plug_in(Pty())
    status, out, _ = flash("--fresh", ports=[Port(pty.device, V2_ID)])
    assert (status, drive.received, pty.heard()) == (0, [plain_hex("v2")], b"")
    assert out.splitlines()[0] == f"Found micro:bit V2 at {drive.path}"


def test_the_map_is_kept_for_the_monitor(tmp_path, flash, drive):
    flash("--fresh")
    assert (
        computer_in(tmp_path).map_path.read_text() == build(Settings(), ["v2"]).source_map.to_json()
    )


def test_a_save_that_cannot_be_read_stops_the_flash(flash, drive, plug_in):
    silent = [Port(plug_in(Pty()).device, V2_ID)]
    for ports, reason in [([], "port was not found"), (silent, "is silent")]:
        status, _, err = flash(ports=ports, answer_s=0.1)
        assert (status, drive.received, err.count("\n")) == (1, [], 1)
        assert reason in err and "nothing was erased" in err and "--fresh" in err


def test_the_user_may_agree_to_lose_it(flash, drive):
    def agree(question):
        assert "may hold a saved game" in question and not drive.received
        return True

    assert flash(agrees=agree)[0] == 0
    assert drive.received == [plain_hex("v2")]


def test_a_failed_flash_does_not_cost_the_save(flash, drive, plug_in):
    board = plug_in(board_with("v1", {"save0": b"precious"}))
    drive.error = "The transfer timed out."
    status, _, err = flash("--port", board.device)
    assert status == 1 and "error 504" in err

    drive.error = None
    erased = [Port(plug_in(Pty()).device, V2_ID)]
    assert flash(ports=erased, answer_s=0.1)[0] == 0
    assert saves_in(drive.received[-1], "v2") == {"save0": b"precious"}


def test_all_gives_each_board_its_own_save_and_goes_on_after_trouble(tmp_path, flash, plug_in):
    ids = [f"{V1_ID[:-1]}{number}" for number in range(5)]
    drives = [plug_in(FakeDrive(tmp_path / f"media/MICROBIT{n}", ids[n])) for n in range(5)]
    drives[0].error = "The transfer timed out."
    saves = {0: {}, 2: {"save0": b"ada"}, 3: {"save1": b"bob"}, 4: {}}  # 1 has no port
    ports = [Port(plug_in(board_with("v1", saves[n])).device, ids[n]) for n in reversed(saves)]

    status, out, err = flash("--all", "--board", "v1", ports=ports)

    assert {n: saves_in(drives[n].received[0], "v1") for n in saves} == saves
    assert (status, drives[1].received) == (1, [])
    assert "Flashed 3 of 5 boards" in out
    assert f"not flashed: {drives[0].path}, {drives[1].path};" in err


def test_several_boards_are_listed(tmp_path, flash, drive, plug_in):
    other = plug_in(FakeDrive(tmp_path / "media/MICROBIT 1", V1_ID))
    status, out, err = flash("--fresh")
    assert (status, drive.received, other.received) == (1, [], [])
    assert out == f"micro:bit V2 at {drive.path}\nmicro:bit V1.5 at {other.path}\n"
    assert "--drive" in err and "--all" in err
    assert flash("--fresh", "--drive", other.path)[0] == 0
    assert (drive.received, other.received) == ([], [plain_hex("v1")])


@pytest.mark.parametrize(("label", "mode"), [("MAINTENANCE", "Interface"), ("E", "Bootloader")])
def test_maintenance_mode_is_refused(tmp_path, flash, label, mode):
    path = FakeDrive(tmp_path / "media" / label, mode=mode).path
    for options in [(), ("--all",), ("--drive", path)]:
        status, _, err = flash("--fresh", *options)
        assert status == 1 and "MAINTENANCE mode" in err
        assert not list(path.glob("*.hex"))


def test_with_no_board_the_hex_is_left_for_dragging(tmp_path, flash):
    (tmp_path / "bitjack.hex").write_text("another build")
    for _ in range(2):
        status, _, err = flash()
        assert status == 1 and len(err.splitlines()) == 1
        assert f"in {tmp_path}/media" in err and f"drag {tmp_path / 'bitjack-2.hex'}" in err
    assert (tmp_path / "bitjack-2.hex").read_text() == plain_hex()
    assert (tmp_path / "bitjack.hex").read_text() == "another build"


def test_a_plain_folder_is_written_but_unconfirmed(tmp_path, flash):
    status, out, _ = flash("--drive", tmp_path, timeouts=Timeouts(to_leave=0.1))
    assert status == 0 and "Written but unconfirmed" in out
    assert (tmp_path / "bitjack.hex").read_text() == plain_hex()


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--drive nowhere", "there is no folder nowhere"),
        ("--all --port COM3", "cannot go with --all"),
        ("--board v1", "cannot run a v1 hex"),
        ("--rules decks=9", "decks can be 1 to 8"),
        ("--game nonsense", "there is no game"),
    ],
)
def test_bad_options_touch_nothing(flash, drive, options, cause):
    status, _, err = flash("--fresh", *options.split())
    assert (status, drive.received) == (1, [])
    assert cause in err


@pytest.mark.parametrize(("model", "board_id"), [("v1", V1_ID), ("v2", V2_ID), ("v1", "")])
def test_a_ready_hex_gets_the_boards_save(tmp_path, flash, plug_in, model, board_id):
    (tmp_path / "game.hex").write_bytes(plain_hex().replace("\n", "\r\n").encode())
    drive = plug_in(FakeDrive(tmp_path / "media/MICROBIT", board_id))
    old = plug_in(board_with("v1", {"save0": save_of(770)}))
    assert flash("game.hex", "--port", old.device).status == 0
    with EmulatedBoard(drive.received[0], model) as new:
        assert "bank=770" in Driver(new).wait_for("offer")


def test_a_ready_hex_goes_unchanged_to_a_board_of_unknown_kind(tmp_path, flash, plug_in):
    (tmp_path / "game.hex").write_bytes(plain_hex().replace("\n", "\r\n").encode())
    drive = plug_in(FakeDrive(tmp_path / "media/MICROBIT", ""))
    assert flash("game.hex", "--fresh").status == 0
    assert drive.received == [plain_hex()]


def test_the_boards_save_replaces_one_in_a_ready_hex(tmp_path, flash, drive, plug_in):
    (tmp_path / "own.hex").write_text(add_program({"main.py": IDLE, "save1": b"x"}, ["v2"]))
    port = plug_in(board_with("v1", {"save0": save_of(770)})).device
    assert flash("own.hex", "--port", port).status == 0
    assert saves_in(drive.received[0], "v2") == {"save0": save_of(770)}


def test_a_ready_hex_that_cannot_take_the_save_asks_first(tmp_path, flash, drive, plug_in):
    (tmp_path / "own.hex").write_text(add_program({"main.py": IDLE, "big": bytes(20_000)}, ["v2"]))
    port = plug_in(board_with("v1", {"save0": save_of(770)})).device
    assert flash("own.hex", "--port", port).status == 1 and not drive.received
    assert "--restore 1" in flash("own.hex", "--port", port, agrees=bool).out
    assert saves_in(drive.received[0], "v2") == {}
    assert "770 chips" in flash("--saves").out


def test_a_wrong_ready_hex_touches_nothing(tmp_path, flash, drive):
    hexes = {
        "for a V1 alone": plain_hex("v1"),
        "truncated": plain_hex()[:50_000],
        "not an Intel hex": "print('hello')",
    }
    for cause, text in hexes.items():
        (tmp_path / "game.hex").write_text(text)
        status, _, err = flash("game.hex", "--fresh")
        assert (status, drive.received) == (1, []) and cause in err
    assert "already built" in flash("game.hex", "--bank", "20").err
