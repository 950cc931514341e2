"""A program that works on a board as it is written is built, and does the same afterwards."""

from itertools import takewhile

import pytest

from bitjack.build import build
from bitjack.build.gather import program
from bitjack.build.product import edition
from bitjack.errors import UserError
from bitjack.source.board_syntax import for_computer, read_source
from bitjack.source.own_data import LARGEST_DATA, named_files
from bitjack.source.settings import Settings
from host_sim.driver import Driver
from host_sim.emulator import EmulatedBoard
from support.built import printed_by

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
OTHER_PLATFORM = """
import os
if os.uname().sysname == "microbit":
    from utime import sleep_ms
else:
    from smbus2 import *
    SMBus(1).write_byte_data(0, 0)
print("ok")
"""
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
CHOICE = """
def play(which):
    if which:
        import one as game
    else:
        import two as game
    print(game.score())
print("menu")
for _ in range(2):
    play(len(str(_)))
"""
GAME = "print('{0}')\nclass Score:\n    n = {0}\ndef score():\n    return Score.n"

# Each has its files, and the lines that a board prints when it is given them as they are.
CASES = {
    "deep start": ("v1", {"main.py": DEEP}, ["24"]),
    "recursion at the start": ("v1", {"main.py": RECURSIVE}, ["10", "end"]),
    "a file named as a built-in module": (
        "v1",
        {
            "main.py": "import random\nprint(random.randint(1, 1))",
            "random.py": "def randint(a, b): return 9",
        },
        ["1"],
    ),
    "an old exercise beside it": (
        "v2",
        {"main.py": "import music\nmusic.pitch(440, 10)\nprint(1)", "music.py": "print(2)"},
        ["1"],
    ),
    "data": (
        "v2",
        {"main.py": "for n in 1, 2: print(open('map%d' % n).read())", "map1": "a", "map2": "b"},
        ["a", "b"],
    ),
    "another platform": ("v2", {"main.py": OTHER_PLATFORM}, ["ok"]),
    "a newer board": ("v1", {"main.py": NEWER_BOARD}, ["False"]),
    "assembler on a V1": ("v1", {"main.py": ASSEMBLER}, ["42"]),
    "assembler on a V2": ("v2", {"main.py": ASSEMBLER}, ["42"]),
    "tabs": ("v2", {"main.py": "if 1:\n        print(1)\n\tprint(007)"}, ["1", "7"]),
    "const with no import": ("v2", {"main.py": "N = const(3)\nprint(N)"}, ["3"]),
    "a choice of modules": (
        "v1",
        {"main.py": CHOICE, "one.py": GAME.format(1), "two.py": GAME.format(2)},
        ["menu", "1", "1", "1"],
    ),
    "a helper that fails to import": (
        "v2",
        {
            "main.py": "try:\n import screen\nexcept ImportError:\n print('none')",
            "screen.py": "from tkinter import *\nTk().mainloop()",
        },
        ["none"],
    ),
    "a star through a helper": (
        "v1",
        {"main.py": "from common import *\nprint(floor(2.5))", "common.py": "from math import *"},
        ["2"],
    ),
    "__import__": (
        "v1",
        {"main.py": "for name in ['one']: __import__(name)", "one.py": "print(1)"},
        ["1"],
    ),
    "eval and exec": (
        "v1",
        {"main.py": "n = 7\nfor _ in [1]:\n exec('m = n + 1')\n print(eval('n'), m)"},
        ["7 8"],
    ),
    **{
        f"locals and dir on a {board}": (
            board,
            {
                "main.py": "name = 'Al'\nlist = 1\n"
                "class C:\n size = 2\n twice = locals()['size'] * 2\n"
                "print('{name}'.format(**locals()), 'name' in dir(), C.twice)"
            },
            ["Al True 4"],
        )
        for board in ("v1", "v2")
    },
    "a helper's name": ("v1", {"main.py": "import h\nprint(h.__name__)", "h.py": "n = 1"}, ["h"]),
    "a module that it writes": (
        "v2",
        {"main.py": "with open('kept.py', 'w') as f: f.write('N=3')\nimport kept\nprint(kept.N)"},
        ["3"],
    ),
    "async": ("v2", {"main.py": "async def f(): print(1)\nlist(f())"}, ["1"]),
    "keywords after **": ("v1", {"main.py": "print(1, 2, **{'sep': '-'}, end='!\\n')"}, ["1-2!"]),
    "a strip's length": (
        "v2",
        {"main.py": "import microbit, neopixel\nprint(neopixel.NeoPixel(microbit.pin0, 8).n)"},
        ["8"],
    ),
}


@pytest.fixture
def folder(tmp_path):
    def save(files):
        for name, text in files.items():
            (tmp_path / name).write_text(text, encoding="utf-8")
        return Settings(game=str(tmp_path / next(iter(files))))

    return save


def output(driver):
    start = len(driver.lines)
    driver.wait_for("MicroPython")  # the REPL's greeting, once the program has ended
    return list(takewhile(lambda line: not line.startswith("MicroPython"), driver.lines[start:]))


@pytest.mark.slow
@pytest.mark.parametrize("case", CASES)
def test_on_the_real_runtime(folder, case):
    board, files, lines = CASES[case]
    assert output(Driver(EmulatedBoard(build(folder(files), [board]).hex, board))) == lines


@pytest.mark.slow
@pytest.mark.parametrize("board", ["v1", "v2"])
def test_a_program_may_write_any_file(folder, board):
    made = build(folder({"main.py": f"import draw\n{WRITES}\nprint(len(draw.font) > 4)"}), [board])
    driver = Driver(EmulatedBoard(made.hex, board))
    assert output(driver) == ["True"]
    driver.run(100)
    driver.board.reset()
    assert output(driver)[-1].endswith("True")  # after the last run's prompt


def test_a_module_runs_only_when_it_is_imported(folder):
    _, files, lines = CASES["a choice of modules"]
    assert printed_by(edition(folder(files), "v2", full=True)).split() == lines


def test_what_only_another_platform_reaches_gets_a_warning(folder):
    first, *_ = edition(folder({"main.py": OTHER_PLATFORM}), "v2", full=True).locations.warnings
    assert "main.py, line 6: a micro:bit has no module smbus2" in first


@pytest.mark.parametrize(
    "source, cause",
    [
        (OTHER_PLATFORM + "prnit()", "line 9: a micro:bit has no prnit"),
        ("if input():\n prnit()", "no prnit"),
        ("try:\n while 1: prnit()\nexcept: pass", "no prnit"),
        (" \n", "main.py is empty"),
    ],
)
def test_what_would_fail_is_still_refused(folder, source, cause):
    with pytest.raises(UserError, match=cause):
        edition(folder({"main.py": source}), "v2", full=True)


@pytest.mark.parametrize(
    "files, cause",
    [
        ({"main.py": "import kit\n__import__('math')"}, "line 2: __import__"),
        ({"main.py": "__import__('one')", "one.py": "f'{1}'"}, "one.py, line 1: .* no f-strings"),
    ],
)
def test_what_can_be_neither_linked_nor_left_as_written(folder, files, cause):
    with pytest.raises(UserError, match=cause):
        build(folder(files), ["v2"])


@pytest.mark.slow
def test_a_program_that_never_saves_may_fill_the_files(folder):
    made = build(folder({"main.py": "print(open('big').read(1))", "big": "x" * 15_000}), ["v2"])
    assert made.usage["v2"].chunks > 96
    assert output(Driver(EmulatedBoard(made.hex, "v2"))) == ["x"]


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
