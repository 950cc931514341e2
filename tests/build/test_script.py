"""One main.py that is a whole game."""

import re
from pathlib import Path

import pytest
import uflash

from bitjack.build import build, hexfile
from bitjack.build.gather import EXAMPLES, examples
from bitjack.build.hexfile import CHUNK_LIMITS
from bitjack.build.pack.script import check_script_output, script
from bitjack.errors import UserError
from bitjack.source.art import Art
from bitjack.source.cards import parse_cards
from bitjack.source.loader import FIRMWARE
from bitjack.source.rules import Rules
from bitjack.source.settings import Settings
from host_sim.board import Hardware
from host_sim.driver import Driver
from host_sim.emulator import EmulatedBoard
from host_sim.shim import ShimBoard
from support.examples import ROUNDS, example_settings, play_a_round
from support.game import Game

RUNTIMES = ["uflash", "2.1.2"]

# Each line is something that a pupil does, and that sharing one file with the kit could break.
AWKWARD = {
    "main.py": """\
# My game, café edition
from microbit import *
from buttons import *
from main import Deck as Pack
import draw as screen, kit, leds
import helper
from helper import double
max = len = 3  # the kit needs both
_kit = display = cards = "mine"
def sleep(): pass
kit.connect()
screen.text(0, "café ♥", "ok")
leds.show(leds.named("win"))
helper.count()
print("got", max, _kit, Pack(2).size, BOTH, double(4), helper.calls, __name__)
kit.first_press("end", 50)""",
    "helper.py": """\
calls = 0  # so far
max = "its own"
def count():
    global calls
    calls += 1
def double(n): return 2 * n
if __name__ == "__main__":
    print("got a test")
""",
}


def script_of(folder, files):
    for name, text in files.items():
        (folder / name).write_text(text, encoding="utf-8")
    return script(Settings(game=str(folder / next(iter(files)))))


def on_shim(text):
    return ShimBoard({"main.py": text.encode()}, Hardware.create(seed=1))


def on_v2(text, runtime, folder):
    if runtime == "uflash":
        (folder / "main.py").write_text(text, encoding="utf-8")
        uflash.main([str(folder / "main.py"), str(folder)])
        hex_text = (folder / "micropython.hex").read_text()
    else:
        hex_text = hexfile.add_program({"main.py": text.encode()}, ["v2"])
    return EmulatedBoard(hex_text, "v2", Hardware.create(seed=1))


def test_a_game_is_there_as_written_after_only_the_kit_that_it_uses():
    text = script(example_settings("snap"))
    assert text.endswith((EXAMPLES / "snap.py").read_text())
    assert ".first_press=" in text and "def shuffle(" in text
    assert not any(unused in text for unused in ("class Table", ".select=", ".best="))
    with on_shim(text) as board:
        play_a_round(board, "snap")


@pytest.mark.parametrize(
    "engine", ["shim", *(pytest.param(name, marks=pytest.mark.slow) for name in RUNTIMES)]
)
def test_a_game_and_its_modules_keep_their_own_names(tmp_path, engine):
    text = script_of(tmp_path, AWKWARD)
    assert AWKWARD["helper.py"] in text
    assert AWKWARD["main.py"] in text
    with on_shim(text) if engine == "shim" else on_v2(text, engine, tmp_path) as board:
        driver = Driver(board)
        assert driver.wait_for(("got", "Traceback")) == "got 3 mine 104 3 8 1 __main__"
        driver.run(200)
        assert driver.lines[1] == "ask what=end" and "Traceback" not in str(driver.lines)
        screen = Game.__new__(Game)
        screen.hardware = board.hardware
        assert (screen.text(0), screen.leds()) == ("CAF□ ♥ OK", "win")


def test_an_edited_script_can_be_given_more_of_the_kit(tmp_path):
    first = script_of(tmp_path, AWKWARD)
    (elsewhere := tmp_path / "school").mkdir()
    assert script_of(elsewhere, {"main.py": first}) == first
    second = script_of(elsewhere, {"main.py": first + "kit.play(kit.WIN)\n"})
    assert "music" in second and "music" not in first
    line = first.count("\n") + 1
    with pytest.raises(UserError, match=f"line {line}: .*json"):
        script_of(elsewhere, {"main.py": first + "import json\n"})


@pytest.mark.slow
def test_an_edited_script_can_be_a_hex_for_a_v1(tmp_path):
    files = {
        "war.py": "import kit, helper\nfrom main import Deck\nprint('got', helper.n(Deck()))",
        "helper.py": "def n(deck):\n    return deck.size",
    }
    (elsewhere := tmp_path / "school").mkdir()
    text = script_of(tmp_path, files) + "kit.ask('more')\nprint([][1])\n"
    (elsewhere / "main.py").write_text(text, encoding="utf-8")
    made = build(Settings(game=str(elsewhere / "main.py")), ["v1"])
    with EmulatedBoard(made.hex, "v1") as board:
        driver = Driver(board)
        driver.wait_for("ask")
        assert driver.lines == ["got 52", "ask what=more"]
        driver.press("A", rest_ms=300)
    *_, frame = (made.source_map.translate(s, "v1") for s in driver.lines if "File" in s)
    assert re.search(r'main.py", line (\d+)', frame) and "school" in frame


@pytest.mark.parametrize(
    ("beside", "size"),
    [(None, 52), ("print('another game')", 52), ("class Deck:\n    size = 32", 32)],
    ids=["its script", "another program", "a deck of its own"],
)
def test_a_main_py_beside_a_game_is_its_deck_only_if_it_has_one(tmp_path, beside, size):
    game = {"war.py": "from main import Deck\nprint('got', Deck().size)"}
    (tmp_path / "main.py").write_text(beside or script_of(tmp_path, game), encoding="utf-8")
    text = script_of(tmp_path, game)
    with on_shim(text) as board:
        assert Driver(board).wait_for(("got", "another", "Traceback")) == f"got {size}"


def test_a_coding_line_is_honoured(tmp_path):
    (tmp_path / "game.py").write_bytes("# coding: cp1251\nprint('туз')".encode("cp1251"))
    assert script(Settings(game=str(tmp_path / "game.py"))).endswith("print('туз')\n")


def test_a_script_has_every_picture(tmp_path):
    pictures = Art().files()["pictures"]
    game = f"import leds\nfrom microbit import display\nfor n in range({len(pictures) // 25}):\n"
    game += " leds.show(n)\n print(*[display.get_pixel(i % 5, i // 5) for i in range(25)])\n"
    with on_shim(script_of(tmp_path, {"game.py": game + "print('end')"})) as board:
        (driver := Driver(board)).wait_for("end")
    shown = driver.lines[: driver.lines.index("end")]
    assert bytes(map(int, " ".join(shown).split())) == pictures


@pytest.mark.slow
def test_blackjack_fits_a_script_with_its_largest_options():
    rules = Rules.parse("bet=first,soft=hit,resplit_aces=yes,decks=8,double=10-11,payout=6:5")
    text = script(Settings(rules=rules, bank=100_000, stack=parse_cards("AH 9S KC 2D 3D", 8)))
    assert hexfile.chunks({"main.py": text.encode()}) <= CHUNK_LIMITS["v2"]


def test_a_program_that_uses_no_kit_is_itself(tmp_path):
    assert script_of(tmp_path, {"game.py": "print(01)  # one\n"}).splitlines()[2:] == [
        "print(01)  # one"
    ]


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"game.py": "import kit\nprint(f'{1}')"}, "line 2: .*f-strings"),
        ({"game.py": "open('words').read()", "words": "snap"}, "cannot hold words"),
        ({"game.py": "#" * 21_000}, "too big for a script"),
        ({"game.py": "x = 1\n" * 800}, "too much code"),
    ],
)
def test_what_cannot_be_a_script_is_refused(tmp_path, files, cause):
    with pytest.raises(UserError, match=cause):
        script_of(tmp_path, files)


def test_only_an_unedited_script_is_written_over(tmp_path):
    text = script_of(tmp_path, {"game.py": "print(1)"})
    output = tmp_path / "main.py"
    output.write_text(text, newline="\r\n")
    check_script_output(output, Settings())
    for work in (text + "print(2)\n", "print(1)"):
        output.write_text(work)
        with pytest.raises(UserError, match="would be lost"):
            check_script_output(output, Settings())
    with pytest.raises(UserError, match=r"ends in \.py"):
        check_script_output(tmp_path / "game.hex", Settings())


@pytest.mark.slow
@pytest.mark.parametrize("runtime", RUNTIMES)
@pytest.mark.parametrize("example", ROUNDS)
def test_an_example_plays_as_a_script(tmp_path, example, runtime):
    text = script(example_settings(example))
    with on_v2(text, runtime, tmp_path) as board:
        play_a_round(board, example)


@pytest.mark.slow
@pytest.mark.parametrize("runtime", RUNTIMES)
def test_blackjack_plays_and_saves_as_a_script(tmp_path, runtime):
    stack = "TH 6S 9D TC KH"
    text = script(Settings(stack=parse_cards(stack, 6)))
    assert hexfile.chunks({"main.py": text.encode()}) <= CHUNK_LIMITS["v2"]
    source = Game(stack, display="either")
    with on_v2(text, runtime, tmp_path) as board, source.board:
        driver = Driver(board)
        driver.wait_for("ask")
        for player in (driver, source):
            player.answer("B B")
        assert board.hardware.oled.picture() == source.hardware.oled.picture()
        assert board.hardware.leds.rows() == source.hardware.leds.rows()
        driver.press("")
        board.reset()
        assert driver.wait_for("offer").endswith("bank=510")


@pytest.mark.slow
@pytest.mark.parametrize("runtime", RUNTIMES)
def test_the_firmwares_main_py_alone_says_what_to_do(tmp_path, runtime):
    with on_v2((FIRMWARE / "main.py").read_text(encoding="utf-8"), runtime, tmp_path) as board:
        assert "bitjack build --script" in Driver(board).wait_for("ImportError")


@pytest.mark.slow
@pytest.mark.parametrize("game", ["blackjack", "twenty-one", None])
def test_a_v1_has_too_little_memory_for_a_script_as_the_manual_says(game):
    text = script(Settings(game=game)) if game else (FIRMWARE / "main.py").read_text("utf-8")
    with EmulatedBoard(hexfile.add_program({"main.py": text.encode()}, ["v1"]), "v1") as board:
        assert Driver(board).wait_for(("MemoryError", "ask")).startswith("MemoryError")


def test_the_command_writes_a_script_that_runs(bitjack, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("game.py").write_text("import kit\nkit.ask('hello')", encoding="utf-16")
    assert "Wrote main.py" in bitjack("build", "--game", "game.py", "--script").out
    assert "ask what=hello" in bitjack("run", "main.py", "--seconds", 1).lines
    assert bitjack("build", "--game", "game.py", "--script", "-o", "game.py").refused("input")
    assert bitjack("build", "--script", "--board", "v1").refused("V1")
    assert bitjack("build", "--script", "--game", "radio").refused("radio")
    assert bitjack("build", "-o", "main.py").refused("--script")


@pytest.mark.slow
@pytest.mark.parametrize("example", examples())
def test_the_script_of_any_example_is_small_enough_to_save_safely(example):
    text = script(Settings(game=example))
    small_files = text.count("\n_write(") + text.count("\n_module(")
    assert hexfile.chunks({"main.py": text.encode()}) + small_files <= CHUNK_LIMITS["v2"]


@pytest.mark.parametrize("helper", ["'''a'''", "'''a'''; " + '"""b"""', "print('\\n')  # \\"])
def test_any_module_comes_out_of_a_script_as_it_went_in(tmp_path, helper):
    first = script_of(tmp_path, {"game.py": "import h", "h.py": f"import cards\n{helper}\n"})
    (elsewhere := tmp_path / "school").mkdir()
    assert script_of(elsewhere, {"main.py": first}) == first and "The kit" in first
