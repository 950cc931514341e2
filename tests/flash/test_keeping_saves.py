"""`flash` never loses a bankroll silently. The hex here is just the save, spelled out."""

import os
from datetime import UTC, datetime, timedelta

import pytest

from bitjack.board.copies import TIME_FORMAT
from bitjack.board.flash import choice
from bitjack.board.flash.steps import Firmware
from bitjack.board.flash.transfer import Timeouts
from bitjack.board.ports import Port
from bitjack.board.repl import NoReply
from bitjack.board.saves import describe
from bitjack.commands import flash as command
from support.usb import V1_ID, V2_ID, FakeDrive, save_of

SILENT = None
TIMED_OUT = "The transfer timed out."


@pytest.fixture
def flash_board(flash, monkeypatch):
    """Flashes a V2 that has these chips, or none, or is SILENT. `questions` gets what is asked."""

    def make(save, boards):
        return Firmware(f"{describe(save)} for {' '.join(boards)}\n:00000001FF\n", None)

    def run(chips, *options, answer=False, **computer):
        def read_through(device, answer_s):
            if chips is SILENT:
                raise NoReply(f"{device} is silent")
            return {"save1": save_of(chips)} if chips else {}

        def agrees(question):
            run.questions.append(question)
            return answer

        run.questions = []
        monkeypatch.setattr(choice, "read_through", read_through)
        return flash(*options, **{"ports": [Port("COM3", V2_ID)], "agrees": agrees} | computer)

    monkeypatch.setattr(command, "maker", lambda args: make)
    return run


def written(drive):
    return [text.splitlines()[0] for text in drive.received]


def age_copies(tmp_path, days):
    for folder in (tmp_path / "kept/saves").glob("*/*"):
        folder.rename(folder.with_name(f"{datetime.now(UTC) - timedelta(days):{TIME_FORMAT}}"))


@pytest.fixture
def refused_9000(flash_board, drive):
    drive.error = TIMED_OUT
    assert flash_board(9000).status == 1
    drive.error = None
    drive.received.clear()


@pytest.mark.parametrize("chips", [SILENT, 0])
def test_straight_after_a_refusal_the_copy_goes_back(flash_board, drive, refused_9000, chips):
    assert flash_board(chips).status == 0
    assert (written(drive), flash_board.questions) == (["9,000 chips for v2"], [])


def test_an_old_copy_is_not_written_unasked(tmp_path, flash_board, drive, refused_9000):
    age_copies(tmp_path, 21)
    status, _, err = flash_board(SILENT)
    assert (status, drive.received) == (1, [])
    assert "9,000 chips" in flash_board.questions[0] and "--restore 1" in err
    assert flash_board(SILENT, answer=True).status == 0
    assert written(drive) == ["9,000 chips for v2"]


def test_nor_is_the_copy_of_an_unconfirmed_flash(tmp_path, flash_board):
    still = FakeDrive(tmp_path / "media/MICROBIT")  # it is not running, so it never stirs
    assert "unconfirmed" in flash_board(9000, timeouts=Timeouts(0.01)).out
    (still.path / "bitjack.hex").unlink()
    assert flash_board(SILENT).status == 1
    assert flash_board.questions and not list(still.path.glob("*.hex"))


@pytest.mark.parametrize(("answer", "chips"), [(True, "9,000"), (False, "490")])
def test_two_saves_that_disagree_are_both_kept(flash_board, drive, refused_9000, answer, chips):
    assert flash_board(490, answer=answer).status == 0
    [question] = flash_board.questions
    assert "490 chips" in question and "9,000 chips" in question
    assert written(drive) == [f"{chips} chips for v2"]
    listed = flash_board(0, "--saves").out
    assert "490 chips" in listed and "9,000 chips" in listed
    assert flash_board(600).status == 0 and not flash_board.questions


def test_a_question_names_the_waiting_copy_if_the_port_is_lost(flash_board, drive, refused_9000):
    status, _, err = flash_board(0, ports=[])
    assert (status, drive.received) == (1, []) and "--restore 1" in err
    assert all("9,000 chips" in question for question in flash_board.questions[:2])
    assert flash_board(0, ports=[], answer=True).status == 0
    assert written(drive) == ["9,000 chips for v2"]


def test_a_refusal_stands_if_the_board_ignores_the_second_try(flash_board, drive):
    drive.error, tick = TIMED_OUT, drive.tick
    drive.tick = lambda: drive.received or tick()
    status, _, err = flash_board(50, timeouts=Timeouts(0.5, 20, 0.02))
    assert status == 1 and "error 504" in err


def test_restoring_keeps_what_it_replaces(flash_board, drive):
    flash_board(9000)
    out = flash_board(20, "--restore", 1).out
    assert "--restore 2 brings back 20 chips" in out and "restored copy 1 (9,000 chips)" in out
    flash_board(SILENT, "--restore", 2, "--fresh")
    assert written(drive)[1:] == ["9,000 chips for v2", "20 chips for v2"]
    assert "there is no copy 99" in flash_board(0, "--restore", 99).err


def test_a_copy_that_has_lost_its_files_is_not_called_restored(tmp_path, flash_board, drive):
    flash_board(9000)
    next((tmp_path / "kept/saves").glob("*/*/save1")).unlink()
    status, _, err = flash_board(20, "--restore", 1)
    assert (status, len(drive.received)) == (1, 1) and "has lost its files" in err


def test_an_unconfirmed_board_is_not_counted_as_flashed(tmp_path, flash_board):
    for name in ("MICROBIT", "MICROBIT1"):
        FakeDrive(tmp_path / "media" / name)  # it is not running, so it never stirs
    assert "Flashed 0 of 2" in flash_board(0, "--all", "--fresh", timeouts=Timeouts(0.01)).out


def test_the_spare_copy_of_the_first_release_is_offered(tmp_path, flash_board, drive):
    old = tmp_path / "kept/saves" / V2_ID / "save0"
    old.parent.mkdir(parents=True)
    old.write_bytes(save_of(9000))
    os.utime(old, (1_750_000_000, 1_750_000_000))
    assert "9,000 chips, copied 2025-06-1" in flash_board(0, "--saves").out
    flash_board(0, answer=True)
    assert flash_board.questions and written(drive) == ["9,000 chips for v2"]


def test_another_boards_port_is_refused(flash_board, drive):
    status, _, err = flash_board(70, "--port", "COM4", ports=[Port("COM4", V1_ID)], answer=True)
    assert (status, drive.received) == (1, []) and "belongs to another board" in err


def test_nothing_is_erased_if_the_copy_cannot_be_kept(tmp_path, flash_board, drive):
    (tmp_path / "kept").write_text("a file is in the way")
    status, _, err = flash_board(9000)
    assert (status, drive.received) == (1, []) and "cannot keep a copy" in err


def test_each_named_drive_gets_its_own_half(tmp_path, flash_board, drive, plug_in):
    other = plug_in(FakeDrive(tmp_path / "media/MICROBIT1", V1_ID))
    drives = ["--drive", drive.path, "--drive", other.path, "--drive", drive.path]
    assert flash_board(0, "--fresh", *drives).status == 0
    assert [line[-2:] for line in written(drive) + written(other)] == ["v2", "v1"]


@pytest.mark.parametrize(
    ("error", "refusals", "status", "tries"),
    [(TIMED_OUT, 1, 0, 2), (TIMED_OUT, 5, 1, 2), ("It is not compatible", 1, 1, 1)],
)
def test_a_bad_copy_is_sent_once_more(flash_board, drive, error, refusals, status, tries):
    drive.error, drive.refusals = error, refusals
    assert (flash_board(50).status, len(drive.received)) == (status, tries)
