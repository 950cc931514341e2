"""Random programs, thick with side effects, print the same after the build as before it."""

import random

import pytest

from bitjack.build.compile.depth import DEEPEST
from support.built import compiled, printed, printed_by

PRELUDE = """\
g = 1
h = 2
FIXED = 3
row = [1, 2, 3]
class Box:
    def __init__(self): self.held = 0
    def swap(self, new):
        old = self.held
        self.held = new
        return old
box = Box()
def say(n):
    print(n)
    return n
"""


class Writer:
    def __init__(self, seed):
        self.chance = random.Random(seed)
        self.functions = []

    def pick(self, *options):
        return self.chance.choice(options)

    def value(self, names, depth=2):
        if not depth or self.chance.random() < 0.3:
            return self.pick(*names, *names, "g", "h", "FIXED", "0", "1", "5", "box.held", "row[0]")
        calls = [f"{name}({', '.join(['{}'] * count)})" for name, count in self.functions]
        form = self.pick(
            *calls,
            *calls[-1:] * 3,
            *("({} + {})", "({} - {})", "({} * {} % 7)", "({} < {})", "({} == 1)", "(not {})"),
            *("({} and {})", "({} or {})", "({} if {} else {})", "({} <= {} < {})", "min({}, {})"),
            *("say({})", "box.swap({})", "row[{} % 3]", "sum([{} + n for n in row])"),
        )
        return form.format(*(self.value(names, depth - 1) for _ in range(form.count("{}"))))

    def block(self, names, depth, jumps):
        lines = []
        for _ in range(self.pick(1, 1, 2, 3)):
            value, target = self.value(names), self.pick(*names, "g", "h", "box.held", "row[0]")
            simple = [f"{target} = {value}", f"{target} += {value}", value, f"print({value})"]
            nested = [f"if {value}:", f"if {value}:", f"for {self.pick(*names)} in range(2):"]
            line = self.pick(*simple, *(jump.format(value) for jump in jumps), *nested * depth)
            lines.append(line)
            if line in nested:
                inner = jumps + ["break", "continue"] * line.startswith("for")
                lines += self.indented(names, depth - 1, inner)
                if self.pick(0, 1):
                    lines += ["else:", *self.indented(names, depth - 1, jumps)]
        return lines

    def indented(self, *arguments):
        return [f"    {line}" for line in self.block(*arguments)]

    def program(self):
        lines = []
        for name in "pqrs":
            names = ["a", "b"][: self.pick(0, 1, 2)]
            lines += [f"def {name}({', '.join(names)}):", "    global g, h"]
            own = []
            if self.pick(0, 1, 1):
                own = ["c"]
                lines.append(f"    c = {self.value(names)}")
                lines += self.indented(names + own, 2, ["return {}"])
            lines.append(f"    return {self.value(names + own)}")
            self.functions.append((name, len(names)))
        lines += ["x = 0", *self.block(["x"], 1, []), *self.block(["x"], 1, [])]
        return PRELUDE + "\n".join([*lines, f"print({self.value(['x'])}, g, h, row, box.held)"])


@pytest.mark.parametrize("seed", range(60))
def test_a_random_program(seed, monkeypatch):
    monkeypatch.setitem(DEEPEST, "v1", DEEPEST["v2"])  # they run on this computer, at any depth
    source = Writer(seed).program()
    assert printed_by(compiled(source, "v1" if seed % 2 else "v2")) == printed(source), source
