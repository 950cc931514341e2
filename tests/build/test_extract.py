"""`bitjack extract` gives back the files that went into a hex, and overwrites nothing."""

from functools import cache
from pathlib import Path

import pytest
import uflash
from micropython_microbit_fs import File, add_files, get_bundled_hex

from bitjack.build import build
from bitjack.build.extract import python_files
from bitjack.build.hexfile import add_program, to_text
from bitjack.errors import UserError
from bitjack.source.settings import Settings

pytestmark = pytest.mark.slow

FILES = {"main.py": "# café\r\nimport helper\n".encode(), "helper.py": b"x = 1", "map": b"\0\xff"}


@cache
def v1_hex():
    return add_program(FILES | {"save0": b"1"}, ["v1"])


def test_the_command_writes_a_folder_and_replaces_nothing(bitjack, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("my game.hex").write_text(v1_hex(), "utf-8-sig", newline="\r\n")
    assert bitjack("extract", "my game.hex").status == 0
    assert {path.name: path.read_bytes() for path in Path("my game").iterdir()} == FILES
    Path("my game/helper.py").write_text("edited")
    status, _, err = bitjack("extract", "my game.hex")
    assert status == 1 and "helper.py is there already" in err
    assert Path("my game/helper.py").read_text() == "edited"


def test_a_name_cannot_lead_out_of_the_folder(bitjack, tmp_path):
    (tmp_path / "odd.hex").write_text(add_program({"main.py": b"1", "../x.py": b"2"}, ["v1"]))
    assert bitjack("extract", tmp_path / "odd.hex", "-o", tmp_path / "out").status == 1
    assert [path.name for path in tmp_path.iterdir()] == ["odd.hex"]


def test_a_script_that_an_old_editor_appended():
    assert python_files("old", to_text([(0x3E000, b"MP\x03\0x=1\0\0")])) == {"main.py": b"x=1"}


@pytest.mark.parametrize(
    "text, cause",
    [("print(1)", "not an Intel hex"), (to_text([(0, bytes(16))]), "if MakeCode made it")],
)
def test_other_files_are_named_for_what_they_are(text, cause):
    with pytest.raises(UserError, match=cause):
        python_files("it", text)


def test_hexes_from_other_tools():
    files = [File(name, data) for name, data in FILES.items()]
    assert python_files("it", add_files(get_bundled_hex(2).content, files)) == FILES
    assert python_files("it", uflash.embed_fs_uhex(uflash._RUNTIME, b"x = 1")) == {
        "main.py": b"x = 1"
    }
    with pytest.raises(UserError, match="but no program"):
        python_files("it", get_bundled_hex(1).content)


def test_a_kit_game_comes_out_as_it_was_written(tmp_path):
    files = {"war.py": b"import kit, aid  # mine\nprint(aid.x)\n", "aid.py": b"x = 1\n"}
    for name, data in files.items():
        (tmp_path / name).write_bytes(data)
    made = build(Settings(game=str(tmp_path / "war.py")), ["v2"])
    assert python_files("it", made.hex) == {"main.py": files["war.py"], "aid.py": files["aid.py"]}


def test_blackjack_has_no_source_in_it():
    with pytest.raises(UserError, match="shrunk to fit"):
        python_files("it", build(Settings(), ["v2"]).hex)
