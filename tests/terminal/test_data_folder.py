"""What is kept from one run to the next: a program's files, its log, and the game's bankroll."""

import csv
import re
import shutil

import pytest

from bitjack.play.data_folder import claiming
from bitjack.play.stored_files import Saves
from support.slow import ENGINES, V2

WIN = ("--stack", "9H 6S TC KD 8D", "--keys", "B B")
HIGH_SCORE = """
score = int(open("score.txt").read()) + 1
with open("score.txt", "w") as file:
    file.write(str(score))
print(score)
"""
LOGGER = """
import log
log.set_labels("note", "n", timestamp=None)
log.add(note="=1+1", n=-3)
log.add(note='café "x"', n="@home")
"""
ROWS = [["'=1+1", "-3"], ['café "x"', "'@home"]]


def bank(bitjack, folder, game):
    outcome = bitjack("play", "--game", game, "--keys", "", "--data-dir", folder)
    return int(re.findall(r"bank=(\d+)", outcome.out)[-1]), outcome.err


def table(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))


@pytest.mark.parametrize("engine", ENGINES)
def test_a_data_file_keeps_the_boards_changes_until_the_original_changes(bitjack, script, engine):
    main = script(HIGH_SCORE, "game/main.py")
    original = main.with_name("score.txt")

    def score():
        return bitjack("run", main.parent, "--engine", engine, "--seconds", 1).lines[0]

    original.write_text("0")
    assert [score(), score(), score()] == ["1", "2", "3"]
    assert original.read_text() == "0"
    original.write_text("50")
    assert [score(), score()] == ["51", "52"]


def test_a_script_brings_the_data_file_that_it_names(bitjack, script):
    path = script(HIGH_SCORE)
    path.with_name("score.txt").write_text("7")
    assert bitjack("run", path, "--seconds", 1).lines[0] == "8"


def test_a_second_game_on_one_folder_is_told_and_saves_nothing(bitjack, tmp_path):
    bitjack("play", *WIN, "--data-dir", tmp_path)
    with claiming(tmp_path / "blackjack/board1", []):
        second = bitjack("play", *WIN, "--data-dir", tmp_path)
    assert second.status == 0 and "another game is using" in second.err
    assert "result round=1 net=10 bank=520" in second.lines
    assert bank(bitjack, tmp_path, "blackjack") == (510, "")


def test_a_save_that_overrules_bank_says_so(bitjack, tmp_path):
    assert bitjack("play", *WIN, "--bank", 70, "--data-dir", tmp_path).err == ""
    again = bitjack("play", "--keys", "", "--bank", 70, "--data-dir", tmp_path)
    assert "offer stake=10 bank=80" in again.lines and "and not --bank" in again.err


@pytest.mark.slow
@pytest.mark.parametrize("first", ["blackjack", "radio"])
def test_the_radio_and_solo_games_share_a_bankroll(bitjack, tmp_path, first):
    bitjack("play", *WIN, "--data-dir", tmp_path)
    (tmp_path / "blackjack").rename(tmp_path / first)
    assert bank(bitjack, tmp_path, "radio") == (510, "")
    bitjack("play", *WIN, "--data-dir", tmp_path)
    assert bank(bitjack, tmp_path, "radio") == bank(bitjack, tmp_path, "blackjack") == (520, "")


@pytest.mark.parametrize("richer", ["blackjack", "radio"])
def test_two_bankrolls_from_before_they_were_shared_are_merged(bitjack, tmp_path, richer):
    for game in ("radio", "blackjack"):
        chips = 900 if game == richer else 300
        bitjack("play", *WIN, "--bank", chips, "--data-dir", tmp_path / "made" / game)
        shutil.copytree(tmp_path / "made" / game / "blackjack", tmp_path / "data" / game)
    chips, remark = bank(bitjack, tmp_path / "data", "blackjack")
    (copies,) = (tmp_path / "data").glob("before-merging-*")
    assert chips == 910 and str(copies) in remark
    for game in ("radio", "blackjack"):
        assert (
            Saves(copies / game).files == Saves(tmp_path / "made" / game / "blackjack/board1").files
        )
    assert bank(bitjack, tmp_path / "data", "blackjack") == (910, "")


@pytest.mark.parametrize("engine", ["shim", V2])
def test_the_log_is_saved_with_text_staying_text(bitjack, script, tmp_path, engine):
    path = tmp_path / "out.csv"
    bitjack("run", script(LOGGER), "--engine", engine, "--keys", "3s", "--data-log", path)
    assert table(path) == [["note", "n"], *ROWS]


def test_the_log_grows_from_run_to_run(bitjack, script, tmp_path):
    for _ in range(2):
        outcome = bitjack("run", script(LOGGER), "--seconds", 1, "--data-dir", tmp_path / "data")
    (path,) = tmp_path.rglob("*.csv")
    assert str(path) in outcome.err
    assert table(path) == [["note", "n"], *ROWS, *ROWS]


def test_a_second_run_with_data_log_loses_no_rows(bitjack, script, tmp_path):
    path = tmp_path / "out.csv"
    for _ in range(2):
        bitjack("run", script(LOGGER), "--seconds", 1, "--data-log", path)
    assert table(path) == [["note", "n"], *ROWS, *ROWS]


def test_a_log_that_a_spreadsheet_has_respelt_is_left_alone(bitjack, script, tmp_path):
    command = ("run", script(LOGGER), "--seconds", 1, "--data-dir", tmp_path / "data")
    bitjack(*command)
    (path,) = tmp_path.rglob("*.csv")
    path.write_text("note;n\nx;1,5\n")
    assert bitjack(*command).refused("separated by commas")
    assert path.read_text() == "note;n\nx;1,5\n"


def test_the_log_cannot_replace_a_program(bitjack, script):
    path = script(LOGGER)
    assert bitjack("run", path, "--seconds", 1, "--data-log", path).refused(".csv")
