"""Edits to the art, the bets and settings.py take effect, or get one line that says where."""

import shutil

import pytest

from bitjack.build.gather import program
from bitjack.errors import UserError
from bitjack.source import art, loader
from bitjack.source.settings import Settings

LEDS, SCENERY = "pictures.leds.txt", "scenery.sprites.txt"
OFFERED = loader.load("moves").BETS
BETS = str(OFFERED)
SUITS_TOP = ".##...##. ....#.... ....#.... ...###..."
NEW_PICTURE = "= bet990\n" + "#.#.#\n" * 5 + "= blank"


@pytest.fixture
def edit(tmp_path, monkeypatch):
    """Changes a copy of a file, and returns the changed line's number."""
    monkeypatch.setattr(art, "ART", shutil.copytree(art.ART, tmp_path / "art"))
    for name in ("moves", "settings"):
        shutil.copy(loader._PATHS[name], art.ART)
        monkeypatch.setitem(loader._PATHS, name, art.ART / f"{name}.py")

    def change(name, old, new):
        before, after = (art.ART / name).read_text().split(old, 1)
        (art.ART / name).write_text(before + new + after)
        return before.count("\n") + 1

    return change


@pytest.mark.parametrize(
    ("name", "old", "new", "cause"),
    [
        (LEDS, "..... ..#..", "...... ..#..", "'blank' has 6 pixels: draw 5"),
        (LEDS, "..... ..#..", "..x.. ..#..", "'x' is not a pixel"),
        (LEDS, "..... ..#..", ".......#..", "check the spaces"),
        (LEDS, "lose push win", "lose push star", "'star' is on line"),
        (LEDS, "= 20 21 bust\n##.4. ###.# #...#", "= 20 21 bust", "has 4 rows: draw 5"),
        (LEDS, "-- Every", "- Every", "a comment with --"),
        (SCENERY, "....#########....\n", "....#########...\n", "16 pixels: draw 17"),
        (SCENERY, f"(9 by 9)\n{SUITS_TOP}", "(9 by 9)", "has 8 rows: draw 9"),
        (SCENERY, "(9 by 9)", f"(9 by 9)\n{SUITS_TOP}", "has 10 rows: draw 9"),
        (SCENERY, "(9 by 9)", "(9x9)", "a size such as"),
        ("font.oled.txt", "= P Q", "= p Q", "no picture 'P'"),
        ("small.sprites.txt", "= N O", "= n O", "no picture 'N'"),
        ("bold.sprites.txt", "= N O", "= n O", "no picture 'N'"),
        ("moves.py", BETS, "(10, 25)", "a bet of 25 cannot work"),
        ("moves.py", BETS, "(20, 10)", "smallest to the largest"),
        ("moves.py", BETS, "(10)", "like (10,)"),
        ("moves.py", BETS, "(10 20)", "invalid syntax"),
        ("moves.py", BETS, "(1000,)", "too few to bet"),
        ("moves.py", BETS, "tuple(range(10, 90, 10))", "keep at most 7"),
        ("moves.py", BETS, "(10, 990)", "draw bet990"),
        ("settings.py", "MUTE = False", "MUTE = true", "'true' is not defined"),
        ("settings.py", "BANK = 500", "BANK = 5", "give 10 to 100000"),
        ("settings.py", 'RULES_TEXT = ""', 'RULES_TEXT = "deks=2"', "unknown rule 'deks'"),
        ("settings.py", 'BOARD = "v2"', 'BOARD = "v1"', "use --board"),
    ],
)
def test_a_slip_is_named_with_its_file_and_line(bitjack, edit, tmp_path, name, old, new, cause):
    place = f"{name}, line {edit(name, old, new)}: "
    assert bitjack("play", "--keys", "").refused(place, cause)
    assert bitjack("build", "-o", tmp_path / "out.hex").refused(place, cause)


def test_a_sprite_that_has_lost_its_name_is_traced_to_both_files(edit):
    line = edit(SCENERY, "trophy", "trophey")
    with pytest.raises(UserError, match=rf"\.py, line \d+: .*line {line} there has 'trophey'"):
        program(Settings())


def test_a_sprite_drawn_too_wide_for_its_card_is_refused_and_a_new_one_needs_no_size(edit):
    edit(SCENERY, "= heart", "= dot\n#\n= heart")
    assert art.Art().scenery.sheet.pictures["dot"] == [[9]]
    line = edit(SCENERY, "(9 by 9)", "(8 by 9)")
    with pytest.raises(UserError, match=f"line {line + 1}: .*'heart' has 9 pixels: draw 8"):
        art.Art()


def test_a_picture_drawn_first_changes_no_other_and_serves_a_new_bet(edit):
    old = art.Art()
    before = old.files()["pictures"]
    edit(LEDS, "= blank", NEW_PICTURE)
    edit("moves.py", BETS, "(10, 990)")
    packed = art.Art()
    pictures, first = packed.files()["pictures"], packed.leds.numbers["each-bet"]
    for name in ("win", "star", "21"):
        was = old.leds.numbers[name]
        assert pictures[25 * packed.leds.numbers[name] :][:25] == before[25 * was :][:25]
    ten = before[25 * old.leds.numbers["each-bet"] :][:25]
    assert pictures[25 * first :][:50] == ten + b"\x09\0\x09\0\x09" * 5
    assert packed.scenery.order[packed.scenery.numbers["each-pile"] + 1] == "pile200"


def test_a_game_shows_a_picture_by_its_name(bitjack, tmp_path):
    path = tmp_path / "mine.py"
    path.write_text(
        'import kit, leds\nprint("é", leds.named(\n"1") == leds.NUMBER + 1)\nkit.ask("end")'
    )
    assert "é True" in bitjack("play", "--game", path, "--keys", "").lines


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_art_may_be_saved_as_windows_does(edit, encoding):
    before, path = art.Art().files(), art.ART / LEDS
    path.write_text(path.read_text().replace("\n", " \n"), encoding, newline="\r\n")
    assert art.Art().files() == before


def test_settings_take_effect_and_options_override_them(bitjack, edit, tmp_path):
    edit("settings.py", "MUTE = False", "MUTE = True")
    edit("settings.py", "COLUMN_OFFSET = 0", "COLUMN_OFFSET = 2")
    edit("settings.py", "BANK = 500", "BANK = 70")
    edit("settings.py", 'STACK = b""', "STACK = bytes([3])")
    edit("settings.py", 'RULES_TEXT = ""', 'RULES_TEXT = "decks=2 cut=50"')
    path = tmp_path / "mine.py"
    names = "MUTE, COLUMN_OFFSET, BANK, STACK[0], RULES[0], RULES[1]"
    path.write_text(f"import kit\nfrom settings import *\nprint({names})\nkit.ask('end')")
    play = ("play", "--game", path, "--keys", "")
    assert "True 2 70 3 2 50" in bitjack(*play).lines
    options = ("--no-mute", "--panel", "ssd1306", "--bank", 90, "--stack", "AH", "--rules", "cut=9")
    assert "False 0 90 0 2 9" in bitjack(*play, *options).lines


def test_a_v2_can_be_given_the_lean_edition(bitjack, edit):
    edit("settings.py", "FULL = True", "FULL = False")
    lines = bitjack("play", "--keys", "AB").lines
    assert lines.count("ask what=bet") == 2 and "ask what=menu" not in lines
