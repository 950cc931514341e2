"""A kit game does on a board what its source says: shrunk for a V1, or left alone on a V2."""

from functools import cache
from textwrap import dedent

import pytest

from bitjack.build import build, hexfile
from bitjack.build.edition import compile_program
from bitjack.build.pack.script import script
from support.built import own_files, printed, printed_as_written, printed_by, printed_on

# Each is a program, or a program and its modules, that a careless build would change.
PROGRAMS = {
    "a star brings a module too": {
        "mine": "import config\nfrom engine import *\nconfig.speed = 9\nprint(get())",
        "config": "speed = 1",
        "engine": "import config\ndef get():\n    return config.speed",
    },
    "a star through a helper": {
        "mine": "from common import *\ni = 5\ndef late(): return floor(2.5)\nprint(late(), i)",
        "common": "from math import *\nfor i in ():\n    pass",
    },
    "from copies": {
        "mine": "import state\nfrom state import total\nstate.add(5)\nprint(total, state.total)",
        "state": "total = 0\ndef add(x):\n    global total\n    total += x",
    },
    "an import runs when it is reached": {
        "mine": "print('menu')\ndef start():\n    import level\nstart()\nstart()",
        "level": "print('level runs', __name__)",
    },
    "a module as a value": {
        "mine": """
            import one, two
            for game in one, two:
                game.n += 10
                game.up()
                print(game.n)
            print(one.n)
        """,
        "one": "n = 1\ndef up():\n    global n\n    n += 1",
        "two": "n = max = 5\ndef up():\n    print(n, max)",
    },
    "a helper that fails to import": {
        "mine": "try:\n import screen\nexcept ImportError:\n print('none')",
        "screen": "try:\n import nonesuch\nfinally:\n print('tried')",
    },
    "operators on a class": """
        class Card:
            def __init__(self, rank): self.rank = rank
            def __eq__(self, other): return self.rank == other.rank
            def __ne__(self, other): return not self == other
        print(Card(1) != Card(2))
    """,
    "an expression that raises": """
        def is_number(x):
            try:
                x + 1
                return True
            except TypeError:
                return False
        for v in (1, "a"):
            print(is_number(v))
    """,
    "an argument is worked out once": """
        def two(row):
            return [row, row]
        cells = [1, 2, 3]
        grid = two(cells[:2])
        grid[0][0] = 7
        print(grid)
    """,
    "a list that is added to": """
        def grow(row):
            row += [1]
            return 0
        def both(row):
            before = len(row)
            print(grow(row), before)
        for n in 1, 2: both([n])
    """,
    "text, and the names of classes": {
        "mine": """
            import other
            NAME = "Zo\\u00eb"
            class Ship: pass
            print("%-5s|" % NAME, repr(type(Ship()))[-6:], repr(other.Ship)[-6:], other.Ship.size)
        """,
        "other": "size = 3\nclass Ship:\n    size = size",
    },
    "floats": """
        def f(v): return v + 1 + 1
        def g(v):
            if not v > 0: return "not positive"
            return "positive"
        print(int(f(16777216.0)), g(float("nan")), g(1))
        print(100000000000.0 == 1e11, 0.00003 == 3e-5, True & True)
    """,
    "variables that are not set": """
        sum = sum([1, 2])
        def f(n):
            if n: x = 1
            return x
        for n in 1, 0:
            try: print(f(n), sum)
            except Exception: print("no x")
            try: print(later)
            except Exception: print("not yet")
        later = 5
    """,
    "a keyword that is a built-in's name": """
        def larger(a): return max(a, 3)
        def f(max, **rest): return larger(max), rest
        for n in 1, 5: print(f(max=n, i=0))
    """,
    "looking for a feature": """
        try:
            from microbit import nonesuch
            print("found")
        except ImportError:
            print("not there")
        try:
            (5).mark = 1
        except Exception:
            print("no mark")
    """,
}


def modules_of(name):
    program = PROGRAMS[name]
    modules = program if isinstance(program, dict) else {"mine": program}
    return {name: dedent(source) for name, source in modules.items()}


@cache
def as_written(name, board):
    return printed_as_written(modules_of(name), board)


@pytest.mark.parametrize("name", PROGRAMS)
def test_shrunk_on_this_computer(name):
    modules = modules_of(name)
    made = compile_program(own_files(modules), "v1")
    assert printed_by(made) == printed(modules["mine"], modules=modules)


@pytest.mark.slow
@pytest.mark.parametrize("way", ["v1", "v2", "script"])
@pytest.mark.parametrize("name", PROGRAMS)
def test_on_the_real_runtime(own, name, way):
    modules, board = modules_of(name), "v1" if way == "v1" else "v2"
    entry = modules.pop("mine")
    expected = as_written(name, board)
    assert expected and not any("Traceback" in line for line in expected)
    settings = own(f"import cards\n{entry}", **modules)
    if way == "script":
        hex_text = hexfile.add_program({"main.py": script(settings).encode()}, [board])
    else:
        hex_text = build(settings, [board]).hex
    assert printed_on(board, hex_text) == expected
