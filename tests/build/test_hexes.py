"""Whole hexes, on the real runtimes."""

import os
import subprocess

import pytest
from micropython_microbit_fs import get_files
from universal_hex import is_uhex

from bitjack.build import build, hexfile
from bitjack.build.sourcemap import SourceMap
from bitjack.source.loader import FIRMWARE
from bitjack.source.rules import Rules
from bitjack.source.settings import Settings
from host_sim.board import Hardware
from host_sim.driver import Driver
from host_sim.emulator import EmulatedBoard
from support.command import IN_A_NEW_PROCESS
from support.game import Game

pytestmark = pytest.mark.slow

both_boards = pytest.mark.parametrize("board", ["v1", "v2"])


def start(hex_text, board, **hardware):
    driver = Driver(EmulatedBoard(hex_text, board, Hardware.create(seed=1, **hardware)))
    driver.wait_for("ask")
    return driver


def play_a_round(driver):
    while not any(line.startswith("result") for line in driver.lines):
        driver.answer("B")


def test_another_process_builds_the_very_same_bytes(tmp_path):
    made = build(Settings())
    command = [*IN_A_NEW_PROCESS, "build"]
    environment = os.environ | {"PYTHONHASHSEED": "12345"}
    done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, check=True)
    assert is_uhex(made.hex)
    assert (tmp_path / "bitjack.hex").read_bytes() == made.hex.encode()
    assert SourceMap.load(tmp_path / "bitjack.map.json") == made.source_map
    assert f"{made.usage['v2'].spare_bytes:,} bytes of packed" in done.stdout.decode()


def test_an_editor_opens_a_hex_for_a_v2_and_its_files_alone_play(bitjack, tmp_path):
    board = "v2"
    assert bitjack("build", "--board", board, "-o", tmp_path / "one.hex").status == 0
    files = {file.name: file.content for file in get_files((tmp_path / "one.hex").read_text())}
    assert files["main.py"].isascii()
    driver = start(hexfile.add_program(files, [board]), board)
    play_a_round(driver)
    assert "oled=yes" in driver.lines[0]
    assert any(driver.board.hardware.oled.picture())
    assert driver.answer("AB") == "ask what=bet"  # the lean edition has no menu


def test_another_builds_code_in_the_spare_flash_is_not_run():
    usage = build(Settings(), ["v2"]).usage["v2"]
    stale = usage.image.spare_flash | {max(usage.image.spare_flash): b"else"}
    assert (
        start(hexfile.board_hex("v2", usage.files, stale, {}), "v2").answer("AB") == "ask what=bet"
    )


@both_boards
def test_the_options_reach_the_board(board):
    rules = Rules.parse("decks=2,payout=6:5")
    settings = Settings(rules, bank=70, panel="sh1106", mute=True)
    driver = start(build(settings, [board]).hex, board, panel="sh1106")
    assert f"rules {rules.text(' ')}" in driver.lines
    assert "offer stake=10 bank=70" in driver.lines
    shim = Game(rules="decks=2,payout=6:5", bank=70, full=board == "v2")  # on an SSD1306
    with shim.board:
        assert driver.board.hardware.oled.picture() == shim.hardware.oled.picture()
    play_a_round(driver)
    assert driver.board.hardware.speaker.notes_started == 0


@both_boards
@pytest.mark.parametrize(
    "game, keys, line",
    [
        ("deck-demo", "B", "scroll text=2X1"),
        ("higher-lower", "B", "guess card=9H streak=1 best=1"),
        ("war", "A", "dealt a=5H b=9H"),
    ],
)
def test_the_examples_and_the_program_in_the_guide(board, game, keys, line, own):
    if game == "war":
        guide = (FIRMWARE.parent / "docs" / "your-own-game.md").read_text(encoding="utf-8")
        game = own(guide.split("```python\n")[1].split("```")[0]).game
    driver = start(build(Settings(game=game, stack=bytes((4, 8))), [board]).hex, board)
    driver.answer(keys)
    assert line in driver.lines
    assert any(driver.board.hardware.oled.picture())


def test_the_radio_game_tells_a_v1_that_it_needs_a_v2():
    driver = Driver(EmulatedBoard(build(Settings(game="radio"), ["v1"]).hex, "v1"))
    assert driver.wait_for("V2") == "V2 ONLY"


@both_boards
def test_the_source_map_leads_from_a_traceback_to_the_source(board, own):
    source = "def share(n):\n    if n > 1:\n        print(n)\n    return 6 // n\n"
    made = build(own(source + "print(list(map(share, [1, 0])))"), [board])
    driver = Driver(EmulatedBoard(made.hex, board))
    driver.wait_for("ZeroDivisionError")
    assert made.source_map.translate(driver.lines[-2], board).endswith('mine.py", line 4, in share')


def test_a_table_with_a_chart_of_its_own_fits_a_v2():
    settings = Settings(rules=Rules.parse("das=no"), bank=100_000, panel="sh1106")
    made = build(settings, ["v2"])
    assert made.usage["v2"].chunks <= hexfile.CHUNK_LIMITS["v2"]
    assert "das=no" in " ".join(start(made.hex, "v2", panel="sh1106").lines)
