"""Whatever a flash carries to a board, no save makes the runtime move another file.

Moving them all is called a sweep, and a power cut during one ruins the game.
"""

import builtins
import random

import pytest

from bitjack.board.flash.ready import ReadyHex
from bitjack.build import build, hexfile
from bitjack.build.pack import room
from bitjack.source.loader import load, module_paths
from bitjack.source.save_files import BANKROLL_FILES, SAVE_FILES, SCORE_FILES
from bitjack.source.settings import Settings
from host_sim.board import Hardware
from host_sim.driver import Driver
from host_sim.emulator import EmulatedBoard
from host_sim.emulator.filesystem import SPARE_PAGE, file_area, read_files
from host_sim.emulator.models import MODELS
from support.emulated import execute, run_until

pytestmark = pytest.mark.slow

WRITES = {"blackjack": BANKROLL_FILES, "radio": (*BANKROLL_FILES, "table"), "poker": SCORE_FILES}
# Rounds are slow, so this writes as a game does: two files in turn, and any third now and then.
SAVING = """
import random
random.seed({seed})
for n in range({count}):
    name = {names}[n % 2 if n else -1]
    with open(name, "w") as file:
        file.write("9" * random.choice([{longest}, {longest}, random.randrange({longest})]))
"""


def longest_save():
    """A check value, and the largest number that a V1 can hold at every place in the save."""
    names = {"__builtins__": vars(builtins) | {"__import__": lambda name, *_: load(name)}}
    exec(module_paths("full")["save_fields"].read_text(encoding="utf-8"), names)
    fields = [value for name, value in names.items() if name.isupper()]
    places = [max(field) if isinstance(field, range) else field for field in fields]
    count = 1 + max(place for place in places if isinstance(place, int))
    return len(" ".join(map(str, [65520, *[2**30 - 1] * count])))


def carried(chance):
    names = [name for name in SAVE_FILES if chance.random() < 0.8]
    longest = dict.fromkeys(BANKROLL_FILES, longest_save()) | dict.fromkeys(SCORE_FILES, 100)
    return {name: b"9" * chance.choice([longest[name], 20]) for name in names}


def started(image, model):
    board = EmulatedBoard(image, model, Hardware.create(seed=1))
    assert Driver(board).wait_for(("boot", "ask", "Traceback")).startswith(("boot", "ask"))
    return board


def assert_saves_move_nothing(board, model, game):
    area, page = file_area(board.flash_image(), MODELS[model]), MODELS[model].page_size
    board.hardware.serial.send(b"\x03")
    run_until(board, b">>> ")
    others = {name: data for name, data in board.read_files().items() if name not in WRITES[game]}
    for seed in range(1, 4):
        board.hardware.serial.send(b"\x01\x04")  # a soft reboot, which starts at another chunk
        board.run(300)
        board.hardware.serial.send(b"import music,radio;radio.off()\x04")
        board.run(50)
        source = SAVING.format(seed=seed, count=40, names=WRITES[game], longest=longest_save())
        execute(board, source, 20_000)
    assert len(board.flash_log.erased_pages) >= 3
    assert area.start not in board.flash_log.erased_pages  # a sweep erases every page
    assert board.flash_image().flash[area.stop - page] == SPARE_PAGE
    assert others.items() <= board.read_files().items()


@pytest.mark.parametrize(
    "game, model, ready",
    [
        ("blackjack", "v1", False),
        ("blackjack", "v2", False),
        ("blackjack", "v2", True),
        ("radio", "v2", False),
        ("poker", "v1", True),
        ("poker", "v2", False),
    ],
)
def test_whatever_is_carried_to_whichever_game(game, model, ready, tmp_path):
    save = carried(random.Random(f"{game} {model} {ready}"))
    if ready:
        (tmp_path / "game.hex").write_text(build(Settings(game=game), [model]).hex)
        text = ReadyHex(tmp_path / "game.hex")(save, [model]).hex
    else:
        text = build(Settings(game=game), [model], save).hex
    with started(text, model) as board:
        assert save.keys() <= board.read_files().keys()
        assert_saves_move_nothing(board, model, game)


def test_a_kit_game_whose_kit_is_in_the_spare_flash(tmp_path):
    game = "import kit, row, scores\nscores.best('a', 1)\nkit.ask('deal')\n"
    (tmp_path / "long.py").write_text(game + "# A long comment.\n" * 420)
    save = dict.fromkeys(BANKROLL_FILES, b"9" * 200)
    made = build(Settings(game=str(tmp_path / "long.py")), ["v2"], save)
    assert made.usage["v2"].image.spare_flash and "Warning" not in made.report()
    with started(made.hex, "v2") as board:
        assert_saves_move_nothing(board, "v2", "poker")


def test_an_edit_that_writes_another_file_gets_a_warning(monkeypatch):
    assert "Warning" not in build(Settings(), ["v2"]).report()
    monkeypatch.setitem(room.FILES_WRITTEN, "radio", 2)  # as if its table's file were the edit
    assert "another file" in build(Settings(game="radio"), ["v2"]).report()


def test_the_lean_edition_that_a_web_editor_leaves_on_a_v2():
    files = build(Settings(), ["v2"]).usage["v2"].files
    with started(hexfile.board_hex("v2", files, {}, {"best0": b"1 a 1"}), "v2") as board:
        assert_saves_move_nothing(board, "v2", "blackjack")


def test_a_v2_removes_a_file_whose_name_a_power_cut_spoiled():
    model = "v2"
    with started(build(Settings(), [model]).hex, model) as board:
        board.hardware.serial.send(b"\x03")
        run_until(board, b">>> ")
        board.hardware.serial.send(b"\x01\x04")
        board.run(300)
        names = set(board.read_files())
        cuts = board.record_power_cuts()
        execute(board, "open('save0', 'w').close()")
        spoiled = [
            image for image in cuts if set(read_files(image, MODELS[model])) - names - {"save0"}
        ]
    for image in spoiled[0], spoiled[-1]:  # before the name's length, and in the middle of it
        with started(image, model) as board:
            assert set(board.read_files()) == names


def test_a_v1_still_finds_the_games_text_after_a_sweep():
    with started(build(Settings(), ["v1"]).hex, "v1") as board:
        board.hardware.serial.send(b"\x03")
        run_until(board, b">>> ")
        board.hardware.serial.send(b"\x01\x04")
        board.run(300)
        first = file_area(board.flash_image(), MODELS["v1"]).start
        for name in "abcdefgh":  # each of these keeps another page in use
            if board.flash_image().flash[first] != SPARE_PAGE:
                execute(board, f"for name in '{name}xxxxxxx': open(name, 'w').close()")
        image = board.flash_image()
    assert image.flash[first] == SPARE_PAGE
    started(image, "v1").close()


def test_a_save_too_long_to_carry_safely_is_refused(model):
    with pytest.raises(hexfile.NoRoom):
        build(Settings(), [model], dict.fromkeys(SCORE_FILES, bytes(4000)))
