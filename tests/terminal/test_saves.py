import os

import pytest

from bitjack.errors import UserError
from bitjack.play.stored_files import Saves


def test_any_name_comes_back_and_stays_inside_the_folder(tmp_path):
    files = {name: name.encode() for name in ("save0", "../out", "..", ".x", "a/b", "é%20", "/")}
    Saves(tmp_path / "data").update(files)
    assert Saves(tmp_path / "data").files == files
    assert [path.name for path in tmp_path.iterdir()] == ["data"]


def test_only_what_the_board_deleted_is_removed(tmp_path):
    (tmp_path / ".DS_Store").write_text("not ours")
    saves = Saves(tmp_path)
    saves.update({"old": b"1", "kept": b"2"})
    saves.update({"kept": b"2"})
    assert sorted(path.name for path in tmp_path.iterdir()) == [".DS_Store", "kept"]


def test_a_full_disk_spares_the_old_save(tmp_path, monkeypatch):
    def no_room(descriptor):
        raise OSError(28, "No space left on device")

    saves = Saves(tmp_path)
    saves.update({"save0": b"old", "save1": b"older"})
    monkeypatch.setattr(os, "fsync", no_room)
    with pytest.raises(UserError, match="No space left"):
        saves.update({"save0": b"new"})
    assert {p.name: p.read_bytes() for p in tmp_path.iterdir()} == {
        "save0": b"old",
        "save1": b"older",
    }


def test_more_than_a_board_holds_is_refused(tmp_path):
    for name in "ab":
        (tmp_path / name).write_bytes(bytes(20_000))
    with pytest.raises(UserError, match="more than a board can"):
        Saves(tmp_path)
