"""A user's program goes on a board as it is written, wherever it fits."""

import random

import pytest

from bitjack.build import build
from bitjack.build.gather import EXAMPLES, program
from bitjack.build.product import v1_problems
from bitjack.errors import UserError
from bitjack.source.board_syntax import for_computer, read_source
from bitjack.source.own_data import LARGEST_DATA, files_written, named_files
from bitjack.source.settings import Settings
from host_sim.driver import Driver
from host_sim.emulator import EmulatedBoard
from support.built import printed_on

DEEP = """
def d(n):
    for i in range(n): out.append(bytearray([i]))
def c(n):
    for i in range(n): d(n); d(i)
def b(n):
    for i in range(n): c(n); c(i)
def a(n):
    for i in range(n): b(n); b(i)
out = []
a(1); a(2)
print(len(out))
out.clear()
"""
RECURSIVE = "def f(n): return n and n + f(n - 1)\nx = f(4)\nprint(x)\nprint('end')"
NEWER_BOARD = """
from microbit import *
try:
    speaker.on()
    new = True
except:
    new = False
if new:
    set_volume(9)
print(new)
"""
ASSEMBLER = "@micropython.asm_thumb\ndef twice(r0):\n    add(r0, r0, r0)\nprint(twice(21))"
WRITES = """
for name in ("code", "start", "phrases", "0", "font"):
    with open(name, "w") as file:
        file.write("mine")
"""
USES_THE_KIT = """
from buttons import *
from main import Deck
import draw, kit, leds, oled
class Top(Deck):
    def pick(self): return self.cursor
deck = Top(packs=2)
deck.shuffle()
print(deck.draw(), deck.draw(), deck.size, BOTH, repr(Deck), oled.address)
kit.connect()
leds.show(leds.named("win"))
draw.text = lambda page, left, right="": print("mine", left)
kit.say(page=0, words="hi")
print(oled.address, __name__)
"""

# Each is a kit game, with the lines that it prints.
CASES = {
    "deep start": ("v1", {"main.py": DEEP.replace("a(1); a(2)", "b(1); b(2)")}, ["12"]),
    "recursion at the start": ("v1", {"main.py": RECURSIVE}, ["10", "end"]),
    "a newer board": ("v1", {"main.py": NEWER_BOARD}, ["False"]),
    "an old exercise beside it": (
        "v2",
        {"main.py": "import music\nmusic.pitch(440, 10)\nprint(1)", "music.py": "print(2)"},
        ["1"],
    ),
    "data": (
        "v1",
        {"main.py": "for n in 1, 2: print(open('map%d' % n).read())", "map1": "a", "map2": "b"},
        ["a", "b"],
    ),
    "assembler": ("v2", {"main.py": ASSEMBLER}, ["42"]),
    "tabs": ("v1", {"main.py": "if 1:\n        print(1)\n\tprint(007)"}, ["1", "7"]),
    "names in strings": (
        "v2",
        {
            "main.py": "n = 7\n__import__('one')\nprint(eval('n'), getattr(cards, 'na' + 'me')(0))",
            "one.py": "print(1)",
        },
        ["1", "7 AH"],
    ),
    **{
        f"the kit's own names on a {board}": (
            board,
            {"main.py": USES_THE_KIT},
            ["0 1 104 3 <class 'Deck'> 0", "mine hi", "60 __main__"],
        )
        for board in ("v1", "v2")
    },
}


@pytest.fixture
def folder(tmp_path):
    def save(files):
        for name, text in files.items():
            (tmp_path / name).write_text(text, encoding="utf-8")
        return Settings(game=str(tmp_path / next(iter(files))))

    return save


def comments(lines):
    return "".join(f"# {random.Random(n).randbytes(24).hex()}\n" for n in range(lines))


@pytest.mark.slow
@pytest.mark.parametrize("case", CASES)
def test_a_kit_game_on_the_real_runtime(folder, case):
    board, files, lines = CASES[case]
    made = build(folder(files | {"main.py": f"import cards\n{files['main.py']}"}), [board])
    assert printed_on(board, made.hex) == lines


@pytest.mark.slow
def test_a_program_with_none_of_our_modules_is_just_its_files(folder):
    files = {
        "war.py": "import h  # é\nif 1:\n\tprint(007, open('a').read())",
        "h.py": "x=1",
        "a": "b",
    }
    made = build(folder(files))
    files["main.py"] = files.pop("war.py")
    for board, usage in made.usage.items():
        assert usage.files == {name: text.encode() for name, text in files.items()}
        assert not usage.warnings and printed_on(board, made.hex) == ["7 b"]


@pytest.mark.parametrize(
    "source, line, cause",
    [
        ("x = 1\nprint(f'{x}')", 2, "no f-strings"),
        ("if input():\n prnit()", 2, "no prnit"),
        ("try:\n while 1: prnit()\nexcept: pass", 2, "no prnit"),
        ("def (", 1, "invalid syntax"),
        (NEWER_BOARD, 9, "a V1 has no set_volume"),
        (DEEP.replace("a(1)", "[[[a(1) for x in 'x'] for y in 'y'] for z in 'z']"), 5, "nest 7"),
    ],
)
def test_our_checks_only_warn_of_such_a_program(folder, source, line, cause):
    settings = folder({"main.py": source})
    (warning,) = v1_problems(settings)
    assert (warning.path, warning.line) == (settings.game, line) and cause in warning.problem


@pytest.mark.slow
def test_a_warning_does_not_stop_the_build(folder):
    made = build(folder({"main.py": "print(f'{1}')"}), ["v2"])
    assert "Warning" in made.report() and made.usage["v2"].files == {"main.py": b"print(f'{1}')"}


def test_what_a_v1_cannot_take_is_known_without_a_hex(folder):
    large = "".join(f"def f{n}(a):\n    print(a, {n}, a * 2)\nf{n}(f{n})\n" for n in range(120))
    for source in large, f"import cards\n{large}":
        assert "too big for a V1" in str(*v1_problems(folder({"main.py": source})))
    (refusal,) = v1_problems(folder({"main.py": "import kit\nprint(eval('1'))"}))
    assert refusal.line == 2 and "uses eval" in refusal.problem and "a V2 alone" in refusal.problem
    assert v1_problems(folder({"main.py": "import cards\nprint(cards.name(1))"})) == []


@pytest.mark.parametrize("line", ["size += 1", "if size > 2: size = 9", "for size in [size]: pass"])
def test_a_class_that_changes_a_name_which_it_may_read_from_outside_is_not_shrunk(folder, line):
    source = f"import cards\nsize = 3\nclass Pile:\n    {line}\nprint(Pile.size)"
    (refusal,) = v1_problems(folder({"main.py": source}))
    assert refusal.line == 4 and "changes size" in refusal.problem


@pytest.mark.slow
@pytest.mark.parametrize("example", ["poker", "eights"])
def test_a_v2_gets_a_kit_game_as_it_is_written(example):
    usage = build(Settings(game=example), ["v2"]).usage["v2"]
    for path in EXAMPLES.glob(f"{example}*.py"):
        assert usage.files[path.name] == path.read_bytes()
    assert not usage.warnings


@pytest.mark.slow
def test_a_kit_game_is_shrunk_only_if_it_would_not_fit(folder):
    saves = "import scores\nprint(scores.best('mine', 3))\n"
    for lines, is_shrunk in (100, False), (175, False), (250, True):
        made = build(folder({"war.py": comments(lines) + saves}), ["v2"])
        assert ("war.py" not in made.usage["v2"].files) == is_shrunk == ("shrunk" in made.report())
        assert "power cut" not in made.report() and printed_on("v2", made.hex) == ["3"]


@pytest.mark.slow
@pytest.mark.parametrize("board", ["v1", "v2"])
def test_a_program_may_write_any_file(folder, board):
    made = build(folder({"main.py": f"import draw\n{WRITES}\nprint(len(draw.font) > 4)"}), [board])
    with EmulatedBoard(made.hex, board) as emulated:
        driver = Driver(emulated)
        for _ in range(2):
            driver.wait_for("MicroPython")
            driver.run(100)
            emulated.reset()
    assert sum(line.endswith("True") for line in driver.lines) == 2


def test_an_empty_program_is_refused(folder):
    with pytest.raises(UserError, match=r"main\.py is empty"):
        program(folder({"main.py": " \n"}))


@pytest.mark.slow
def test_a_program_that_never_saves_may_fill_the_files(folder):
    made = build(folder({"main.py": "print(open('big').read(1))", "big": "x" * 15_000}), ["v2"])
    assert made.usage["v2"].chunks > 96
    assert printed_on("v2", made.hex) == ["x"]


def test_the_files_that_a_program_writes_are_counted(folder, tmp_path):
    folder({"main.py": "open('a'), open('b', 'w'), open('b', 'wb'), open('c%d' % n, mode='w')"})
    assert files_written([tmp_path / "main.py"]) == 3


@pytest.mark.parametrize(
    "written, read",
    [
        ("if 1:\n        a = '''\n\tx'''\n\tb", "if 1:\n        a = '''\n\tx'''\n        b"),
        ("a = 'é', 007, 0, 100, 09", "a = 'é', 7, 0, 100, 9"),
        ("a = 'é', b'é'  # b'é'", "a = 'é', b'\\xc3\\xa9'  # b'é'"),
        ("def (", "def ("),
    ],
)
def test_what_only_a_board_can_read(written, read):
    assert for_computer(written) == read


@pytest.mark.parametrize(
    "source, names",
    [
        ("open('a.txt')", {"a.txt"}),
        ("NAMES = ['a.txt', 'map1']\nopen(NAMES[0])", {"a.txt", "map1"}),
        ("open('map' + input())", {"map1", "map2"}),
        ("name = '{}.txt'.format(input())\nopen(name)", {"a.txt"}),
        ("import os\n[n for n in os.listdir() if n.endswith('.txt')]", {"a.txt"}),
        ("import os\n[n for n in os.listdir() if n.startswith('map')]", {"map1", "map2"}),
        ("open(input()).read().endswith('.txt')", set()),
        ("open(input())", set()),
        ("print('a.txt')", set()),
        ("open('a.txt', 'w')", set()),
        ("LOG = 'a.txt'\nopen(LOG, 'w')", set()),
        ("LOG = 'a.txt'\nopen(LOG, 'w'), open(LOG)", {"a.txt"}),
        ("open('empty')", set()),
        ("open('../a.txt'), open('.')", set()),
    ],
)
def test_only_the_files_that_a_program_names_go_along(folder, tmp_path, source, names):
    folder({"main.py": source, "a.txt": "a", "map1": "1", "map2": "2", "map.hex": ":", "empty": ""})
    assert named_files(tmp_path / "main.py").keys() == names


@pytest.mark.parametrize("encoding", ["cp1251", "utf-8", "utf-16"])
def test_a_coding_line_is_honoured(tmp_path, encoding):
    (tmp_path / "a.py").write_bytes("# coding: cp1251\r\nprint('туз')".encode(encoding))
    assert read_source(tmp_path / "a.py") == "# coding: cp1251\nprint('туз')"


def test_a_data_file_that_no_board_holds(folder):
    with pytest.raises(UserError, match="big is over 28,000 bytes"):
        program(folder({"main.py": "open('big')", "big": "x" * (LARGEST_DATA + 1)}))


@pytest.mark.parametrize("name", ["war.py", "main.py", "my game.py", "menu.py"])
def test_the_shim_gets_the_program_under_its_own_name(folder, name):
    source = program(folder({name: "import kit"}))
    assert f"{source.entry}.py" == name
    assert source.files()[name] == b"import kit"
