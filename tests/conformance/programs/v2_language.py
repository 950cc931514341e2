"""Where CPython and MicroPython part. Each line of CASES is tried with eval."""

import math  # noqa: F401
from struct import pack_into

from microbit import Image, button_a, display, sleep  # noqa: F401
from report import check


def having(**methods):
    return type("Thing", (), methods)()


class Card:
    def __init__(self, rank):
        self.rank = rank

    def __lt__(self, other):
        return self.rank < other.rank

    def __mul__(self, times):
        return times


def run(source):
    names = {}
    exec(source, names)
    return names["x"]


def packed_short():
    row = bytearray([7] * 6)
    pack_into("<BH2s", row, 0, 1, 2)
    return row


def ties(reverse):
    pairs = [(chr(65 + n), n * n % 5) for n in range(26)]
    return "".join([name for name, _ in sorted(pairs, key=lambda p: p[1], reverse=reverse)])


def lit_after(stop):
    display.show("AK", delay=50, loop=True, wait=False)
    stop()
    sleep(120)
    return any(display.get_pixel(x, 2) for x in range(5))


CASES = r"""
[*range(3)]
{**{1: 2}}
max(*[1, 2], 3)
lambda a, /: a
{1: 2} | {3: 4}
run("x = {}\nx |= {1: 2}")
sorted({1} | {2})
{1: 2}.keys() & {1}
len({1: 2}.keys())
2 in {1: 2}.values(), {1: 2}.items()
round(1234, -2)
round(3.14159, ndigits=2)
int("12", base=10)
sum([1], start=2)
(5).to_bytes(2, byteorder="big")
(300).to_bytes(1, "big")
pow(2, 3, 5)
"ace".startswith(("a", "k"))
range(5).index(2)
Exception.__init__
having.__name__
setattr(lambda: 0, "calls", 1)
run("def x(): pass\nx.calls = 1")
run("from microbit import *\ndisplay.brightness = x = 1")
run("import math\nmath.tau = x = 6")
sum([having(__radd__=lambda s, o: 1)])
having(__add__=lambda s, o: 1) + 2
-having(__neg__=lambda s: 1)
Card(3) * 2
max([Card(3), Card(9)]).rank
min([Card(3), Card(9)]).rank
int("300") is 300, "".join(["h", "it"]) is "hit", [] is []
"i" in b"hit", b"hit".startswith("h"), b"@" + "a"
run("x = {'a': 1, 'b': 2}\nfor name in x: del x[name]")
run("x = bytearray(2)\nx[0] = ~4\nx[1] -= 1")
run("import array\nx = array.array('h', [0])\nx[0] = 40000")
run("x = [1, 2]\nx[-1] += x.pop()")
run("x = bytearray(2)\nx[len(x) - 1] = 300")
run("x = [[]]\ny = x[0]\nx[0] += [1]\nx = y")
int.from_bytes(b"ab")
int.from_bytes(b"ab", "little")
print(1, sep=None)
bytearray(1).extend([1])
run("x = bytearray(1)\nx.extend(b'a')\nx.extend('b')")
run("x = [1, 2, 3]\nx[::2] = [0, 0]")
run("x = [1, 2, 3]\nx[0:2:1] = [4]\ndel x[:1:None]")
"ace"[::1]
"ace".endswith("e", 1)
packed_short()
ties(False), ties(True)
str(10 / 3), "{} {:.2f} {:6}".format(2 / 3, 0.125, 2.0), "%s %.1f %d" % (2 / 3, 0.25, 0.29 * 100)
[round(n * 1.37, 1) for n in range(55, 65)], [1 / n for n in range(3, 400, 45)]
0.1 + 0.2 == 0.3, sum([0.1] * 10), 2**0.5, math.sqrt(2), math.pi, float(2**24 + 1), 1e38 * 10
0.01, 1e-4, 1e7, 99.99, type(1 / 2) is float
button_a, button_a.is_pressed, sleep, print, type(button_a), Image
lit_after(display.clear), lit_after(lambda: display.show(Image()))
"""
for case in CASES.strip().split("\n"):
    check(case, lambda case=case: eval(case))
