import subprocess
from fnmatch import fnmatchcase
from pathlib import Path

import pytest
import uflash

from bitjack.board import drives, windows
from bitjack.board.drives import Drive, boards_among, matching, patterns, port_of
from bitjack.board.ports import Port
from bitjack.errors import UserError
from support.usb import V1_ID, V2_ID, FakeDrive


@pytest.mark.parametrize(
    ("platform", "mount"),
    [
        ("linux", "media/ada/MICROBIT"),
        ("linux", "media/Ada Lovelace/MICROBIT1"),
        ("linux", "media/MICROBIT"),
        ("linux", "run/media/ada/MAINTENANCE"),
        ("linux", "mnt/chromeos/removable/MICROBIT (1)"),
        ("linux", "mnt/e"),
        ("darwin", "Volumes/MICROBIT"),
        ("darwin", "Volumes/MICROBIT 1"),
    ],
)
def test_a_drive_is_found_where_each_system_mounts_it(tmp_path, platform, mount):
    FakeDrive(tmp_path / mount)
    found = boards_among(matching(f"{tmp_path}{pattern}" for pattern in patterns(platform)))
    assert [drive.path for drive in found] == [tmp_path / mount]


def test_windows_tries_each_letter_after_its_own_disk(monkeypatch):
    monkeypatch.setattr(windows, "may_be_usb", lambda root: root != "N:\\")
    tried = [x for x in "ACDNZ" if any(fnmatchcase(f"{x}:\\", p) for p in patterns("win32"))]
    assert tried == ["D", "Z"]


def test_what_only_looks_like_a_drive_is_left_out(tmp_path):
    (tmp_path / "MICROBIT").mkdir()  # a mount point left behind
    FakeDrive(tmp_path / "DAPLINK", board_id="0240000034544e45")  # another maker's board
    (tmp_path / "DAPLINK/MICROBIT.HTM").unlink()
    FakeDrive(tmp_path / "MICROBIT1")
    (tmp_path / "MICROBIT2").symlink_to(tmp_path / "MICROBIT1")
    assert [drive.path.name for drive in boards_among(sorted(tmp_path.iterdir()))] == ["MICROBIT1"]


def test_uflash_adds_a_candidate_and_its_failure_is_harmless(tmp_path, monkeypatch):
    monkeypatch.setattr(drives, "patterns", lambda: [])
    monkeypatch.setattr(uflash, "find_microbit", lambda: str(FakeDrive(tmp_path / "odd").path))
    assert [drive.path for drive in drives.find_drives()] == [tmp_path / "odd"]

    def no_mount_command():
        raise subprocess.CalledProcessError(1, "mount")

    monkeypatch.setattr(uflash, "find_microbit", no_mount_command)
    assert drives.find_drives() == []


@pytest.mark.parametrize(
    ("board_id", "name"),
    [
        (V1_ID, "micro:bit V1.5 at"),
        (V2_ID, "micro:bit V2 at"),
        ("9906" + V2_ID[4:], "micro:bit V2.2 at"),
        ("9907" + V2_ID[4:], "micro:bit at"),
        ("", "micro:bit at"),
    ],
)
def test_the_board_is_named(tmp_path, board_id, name):
    assert str(Drive.at(FakeDrive(tmp_path, board_id).path)) == f"{name} {tmp_path}"


def test_an_id_that_is_not_one_is_ignored(tmp_path):
    assert Drive.at(FakeDrive(tmp_path, "9904/../../x").path).board_id == ""


def test_each_drive_is_paired_with_its_own_port():
    one, other, old = Drive(Path("D"), V1_ID), Drive(Path("E"), V2_ID), Drive(Path("F"))
    ports = [Port("COM3", V2_ID), Port("COM4", V1_ID)]
    assert port_of(one, [one, other], ports).device == "COM4"
    assert port_of(old, [old], ports[:1]).device == "COM3"
    assert port_of(one, [one], [Port("COM5")]).device == "COM5"
    for drive, all_drives, all_ports in [
        (one, [one], ports[:1]),
        (old, [old, other], ports),
        (one, [one, other], [Port("COM5")]),
    ]:
        with pytest.raises(UserError, match="port was not found"):
            port_of(drive, all_drives, all_ports)


def test_a_drive_letter_is_known_by_its_label(tmp_path, monkeypatch):
    monkeypatch.setattr(windows, "volume_label", lambda root: "MAINTENANCE")
    assert Drive.at(Path(tmp_path.anchor)).maintenance
