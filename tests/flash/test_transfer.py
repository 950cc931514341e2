"""Writing to a folder that behaves like DAPLink's drive."""

import errno
import os
import shutil
from pathlib import Path

import pytest
import uflash

from bitjack.board.drives import Drive, read_note
from bitjack.board.flash import failures, transfer
from bitjack.board.flash.transfer import Timeouts, Transfer
from bitjack.errors import UserError
from support.usb import V1_ID, FakeDrive, computer_in, wait_until

HEX = ":020000040000FA\n:00000001FF\n"


@pytest.fixture
def drive(tmp_path):
    with FakeDrive(tmp_path / "media/MICROBIT") as drive:
        yield drive


@pytest.fixture
def flash(tmp_path, monkeypatch):
    monkeypatch.setattr(transfer, "REORDERS_WRITES", False)

    def run(path, to_leave=20, to_return=20):
        timeouts = Timeouts(to_leave, to_return, 0.02)
        copying = Transfer(Drive.at(path), computer_in(tmp_path).find_drives, timeouts)
        copying.write(HEX)
        return copying.confirm()

    return run


@pytest.mark.parametrize("stays_mounted", [False, True])
def test_a_flash_that_takes(drive, flash, stays_mounted):
    drive.stays_mounted = stays_mounted
    assert flash(drive.path)
    assert drive.received == [HEX]


@pytest.mark.parametrize(
    ("error", "meaning"),
    [
        ("The transfer timed out.", "error 504, the copy stalled"),
        ("An error occurred during the transfer", "error 503"),
        ("File sent out of order by PC. Target might not be programmed correctly.", "error 506"),
        ("The hex file cannot be decoded. Checksum calculation failure occurred.", "error 521"),
        ("The hex file cannot be decoded. Parser logic failure occurred.", "error 522"),
        (
            "The hex file you dropped isn't compatible with this mode or device. "
            "Are you in MAINTENANCE mode?",
            "error 524",
        ),
        ("The application file format is unknown and cannot be parsed.", "error 528"),
        ("Flash algorithm write command FAILURE", 'says "Flash algorithm write command FAILURE"'),
    ],
)
def test_a_refusal_is_put_in_plain_words(drive, flash, error, meaning):
    drive.error = error
    with pytest.raises(UserError, match=f"refused the hex: .*{meaning}"):
        flash(drive.path)


def test_the_last_flashs_failure_is_not_this_ones(drive, flash):
    (drive.path / "FAIL.TXT").write_text("error: The transfer timed out.")
    assert flash(drive.path)


def test_a_drive_that_returns_under_another_name(drive, flash):
    drive.returns_at, drive.error = drive.path.with_name("MICROBIT 1"), "The transfer timed out."
    with pytest.raises(UserError, match="504"):
        flash(drive.path)


def test_a_drive_that_never_returns(drive, flash):
    drive.returns_at = None
    with pytest.raises(UserError, match="did not come back"):
        flash(drive.path, to_return=0.2)


def test_a_folder_that_never_goes_away(tmp_path, flash):
    assert not flash(tmp_path, to_leave=0.1)
    assert (tmp_path / "bitjack.hex").read_text() == HEX


def test_another_board_in_its_place_is_not_written_to(tmp_path):
    chosen = Drive.at(FakeDrive(tmp_path / "MICROBIT").path)
    shutil.rmtree(chosen.path)
    FakeDrive(chosen.path, V1_ID)
    with pytest.raises(UserError, match="has gone"):
        Transfer(chosen, list, Timeouts()).write(HEX)
    assert not list(chosen.path.glob("*.hex"))


def test_a_full_disk_leaves_no_half_file(tmp_path, flash, monkeypatch):
    def fill_up(text, path):
        Path(path).write_text(text[:5])
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(uflash, "save_hex", fill_up)
    with pytest.raises(UserError, match="cannot write.*No space left"):
        flash(tmp_path)
    assert not list(tmp_path.iterdir())


def test_a_board_that_leaves_mid_copy_gives_its_own_reason(drive, flash, monkeypatch):
    def lose_the_drive(text, path):
        Path(path).write_text(text)
        wait_until(lambda: (drive.path / "FAIL.TXT").exists())
        raise OSError(errno.EIO, "Input/output error")

    drive.error = "The hex file cannot be decoded. Checksum calculation failure occurred."
    monkeypatch.setattr(uflash, "save_hex", lose_the_drive)
    with pytest.raises(UserError, match="521"):
        flash(drive.path)


def test_the_bare_sentence_of_an_old_board_is_understood(tmp_path):
    (tmp_path / "FAIL.TXT").write_bytes(b"The transfer timed out.\r\n")
    assert "error 504" in failures.explain(read_note(tmp_path / "FAIL.TXT"))


@pytest.mark.parametrize(("board_id", "sizes"), [(V1_ID, [4096, 8192, 8400]), ("", [8400])])
def test_macos_writes_in_order_unless_the_board_is_too_old(tmp_path, monkeypatch, board_id, sizes):
    synced = []
    drive = Drive.at(FakeDrive(tmp_path, board_id).path)
    monkeypatch.setattr(transfer, "REORDERS_WRITES", True)
    monkeypatch.setattr(os, "fsync", lambda file: synced.append(os.fstat(file).st_size))
    Transfer(drive, list, Timeouts()).write(HEX * 300)
    assert synced == sizes
    assert (tmp_path / "bitjack.hex").read_text() == HEX * 300
