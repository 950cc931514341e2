"""`bitjack doctor`, on the real runtimes behind a pty."""

import re
from functools import cache

import pytest

from bitjack.board.doctor.checks import EMULATED_FRAME_MS
from bitjack.board.ports import Port
from bitjack.build import build
from bitjack.commands import doctor as command
from bitjack.source.settings import Settings
from host_sim.board import Hardware
from host_sim.emulator import EmulatedBoard
from support.usb import V1_ID, V2_ID, FakeDrive, Pty, WiredBoard, computer_in, save_of, wait_until

pytestmark = pytest.mark.slow

IDS = {"v1": V1_ID, "v2": V2_ID}


@cache
def game(model):
    return build(Settings(), [model], {"save0": save_of(1230)}).hex


@pytest.fixture
def doctor(tmp_path, monkeypatch, bitjack):
    def run(*options, prompt=lambda line: None, **computer):
        monkeypatch.setattr(command, "this_computer", lambda: computer_in(tmp_path, **computer))
        monkeypatch.setattr("bitjack.board.doctor.checks.note", prompt)
        return bitjack("doctor", *options)

    return run


def letters_shown(picture):
    """How many letters are on the test card: runs of columns with something lit in its middle."""
    columns = "".join(str(max(picture[y * 128 + x] for y in range(8, 56))) for x in range(128))
    return len(re.findall("1+", columns))


@pytest.mark.parametrize("panel", ["ssd1306", "sh1106", None])
@pytest.mark.parametrize("model", ["v1", "v2"])
def test_a_whole_examination(tmp_path, doctor, model, panel):
    FakeDrive(tmp_path / "media/MICROBIT", IDS[model])
    hardware = Hardware.create(bool(panel), panel=panel or "ssd1306", seed=1)
    cards = []

    def press(line):
        cards.append(hardware.oled.picture())
        hardware.buttons.hold(re.search("button (.)", line)[1])

    with WiredBoard(EmulatedBoard(game(model), model, hardware)) as wired:
        wait_until(lambda: wired.said("ask what=bet"))
        files, writes = wired.board.read_files(), wired.board.flash_log.operations
        status, out, err = doctor(ports=[Port(wired.device, IDS[model])], prompt=press)
        hardware.buttons.hold("")
        wait_until(lambda: wired.said("offer stake=10 bank=1230") == 2)
        assert (wired.board.read_files(), wired.board.flash_log.operations) == (files, writes)

    assert (status, err) == (0, ""), out
    for fact in (f"micro:bit {model.upper()}", "DAPLink    0257", "bytes free", "B   works"):
        assert fact in out
    assert f"MicroPython {'1.1.1' if model == 'v1' else '2.1.2'}" in out
    if not panel:
        assert "none answers" in out and "SCL to pin 19" in " ".join(out.split())
        return
    assert f"seems to be an {panel.upper()}" in out
    assert letters_shown(cards[0]) == len(panel)
    assert abs(int(re.search(r"(\d+) ms, beside", out)[1]) - EMULATED_FRAME_MS[model]) <= 1


def test_a_stuck_button_and_a_dead_one(tmp_path, doctor):
    FakeDrive(tmp_path / "media/MICROBIT", V1_ID)
    with WiredBoard(EmulatedBoard(game("v1"), "v1", Hardware.create(False))) as wired:
        wired.board.hardware.buttons.hold("A")
        status, out, err = doctor("--wait", 0.1, "--port", wired.device)
    assert status == 1 and "button A, button B" in err
    assert "pin 5" in out and "no press in 0.1 s" in out


def test_no_board_at_all(doctor):
    status, out, err = doctor()
    assert status == 1 and "drive, port" in err and "cable" in out


def test_a_board_without_micropython_that_refused_a_hex(tmp_path, doctor):
    drive = FakeDrive(tmp_path / "media/MICROBIT")
    (drive.path / "FAIL.TXT").write_text("error: The transfer timed out.")
    with Pty() as pty:
        status, out, _ = doctor(ports=[Port(pty.device, V2_ID)], answer_s=0.1)
    assert status == 1 and "Error 504" in out and "Run bitjack flash" in out
