"""Whatever a program prints of the built-in modules, or of their errors, the shim does not show."""

import re

from host_sim.driver import Driver
from host_sim.shim import ShimBoard

PROGRAM = b"""
def show(thing, depth):
    print(thing, type(thing))
    if callable(thing):
        for arguments in ([None] * 9, ()):
            try:
                thing(*arguments, nothing=1) if not arguments else thing(*arguments)
            except Exception as error:
                print(error)
    elif depth:
        for name in dir(thing):
            if name[0] != "_" and type(thing) not in (str, int, float, tuple, list, dict):
                show(getattr(thing, name), depth - 1)

for name in "microbit audio music radio random time os gc log machine power speech struct".split():
    show(__import__(name), 2)
show(open("x", "w"), 0)
print("done")
"""


def test_the_shims_own_names_never_show():
    with ShimBoard({"main.py": PROGRAM}) as board:
        driver = Driver(board)
        driver.wait_for("done")
    assert len(driver.lines) > 500
    insides = re.compile(r"host_sim|0x[0-9a-f]{6}|\w\.\w+\(\)|\b_[a-z]|'self'")
    assert not "; ".join(filter(insides.search, driver.lines))


def test_imports_follow_sys_path():
    files = {"main.py": b"import sys\nsys.path.insert(0, '~')\nimport m", "m.py": b"print(1)"}
    with ShimBoard(files | {"~/m.py": b"print(2)"}) as board:
        assert Driver(board).wait_for(("1", "2")) == "2"
