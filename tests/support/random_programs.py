"""Random programs, thick with side effects and with values that a careless rewrite would change."""

import random

PRELUDE = """\
import lib
from lib import *
g = 1
h = 2
FIXED = 3
row = [1, 2, 3]
class Box:
    def __init__(self): self.held = 0
    def keep(self, new): self.held = new
    def swap(self, new):
        old = self.held
        self.keep(new)
        return old
box = Box()
"""
LIB = """\
import state
level = 1
for turn in range(2): pass
def say(n):
    print(n)
    return n
def up():
    global level
    level += 1
    return level + state.n
"""
CARD = """\
class Card:
    def __init__(self, n): self.n = n
    def __repr__(self): return "C"
    def __eq__(self, other): return say(2)
    def __ne__(self, other): return not self == other
    def __lt__(self, other): return say(0)
    def __add__(self, other): return up()
    def __len__(self): return self.n
    def __getitem__(self, at): return say(row[at])
"""
PROPERTY = """\
class Dial:
    @property
    def at(self): return up()
    @at.setter
    def at(self, new): say(new)
dial = Dial()
"""
ATOMS = ["g", "h", "FIXED", "0", "1", "5", "box.held", "row[0]"]
FORMS = [
    *("({} + {})", "({} - {})", "({} * 3 % 7)", "({} < {})", "({} == 1)", "({} != 0)", "(not {})"),
    *(
        "({} == 0)",
        "(not {} > 0)",
        "(not {} == {})",
        "({} + 1 + 1)",
        "({} and True)",
        "min({}, {})",
    ),
    *("({} and {})", "({} or {})", "({} if {} else {})", "({} <= {} < {})", "({} or False)"),
    *(
        "({} is None)",
        "(True if {} else {})",
        "say({})",
        "box.swap({})",
        "row[{} % 3]",
        "[{} for n in row][1]",
    ),
]
# What each topic adds: definitions, values, expressions and things to assign to.
TOPICS = {
    "floats": ("", ["float('nan')", "16777216.0", "100000000000.0"], ["({} * 0.1)"], []),
    "errors": (
        "if row[0] == 9: unset = 1\n",
        ["'a'", "None", "unset"],
        ["(6 // {})", "b'ab'[{}]", "len({})", "({} + 'b' + 'c')"],
        [],
    ),
    "aliases": ("other = row\n", ["row", "row[:2]", "other"], ["[{}]", "({} is row)"], ["other"]),
    "iterators": (
        "it = iter(range(40))\ndef count():\n    while 1: yield say(g)\ngen = count()\n",
        ["next(it)", "next(gen)"],
        ["({} in it)"],
        [],
    ),
    "modules": (
        "",
        ["level", "lib.level", "state.n", "up()", "turn"],
        [],
        ["state.n", "lib.level"],
    ),
    "operators": (CARD, ["Card(0)", "Card(1)"], ["Card(1)[{}]"], []),
    "properties": (PROPERTY, ["dial.at"], [], ["dial.at"]),
}


def random_program(seed, functions="pqrs", topics=tuple(TOPICS)):
    """Each module's source. The entry is `mine`."""
    return {"mine": _Writer(seed, topics).program(functions), "lib": LIB, "state": "n = 0\n"}


class _Writer:
    def __init__(self, seed, topics):
        self.chance = random.Random(seed)
        chosen = [TOPICS[topic] for topic in self.chance.sample(topics, self.pick(0, 1, 2, 2))]
        self.prelude = PRELUDE + "".join(topic[0] for topic in chosen)
        self.atoms = ATOMS + 2 * [atom for topic in chosen for atom in topic[1]]
        self.forms = FORMS + 2 * [form for topic in chosen for form in topic[2]]
        self.targets = ["g", "h", "box.held", "row[0]", *(t for topic in chosen for t in topic[3])]
        self.calls = []

    def pick(self, *options):
        return self.chance.choice(options)

    def value(self, names, depth=2):
        if not depth or self.chance.random() < 0.3:
            return self.pick(*names * 4, *self.atoms)
        form = self.pick(*self.calls * 2, *self.calls[-1:] * 4, *self.forms)
        return form.format(*(self.value(names, depth - 1) for _ in range(form.count("{}"))))

    def block(self, names, depth, jumps):
        lines = []
        for _ in range(self.pick(1, 1, 2, 3)):
            value, target = self.value(names), self.pick(*names, *self.targets)
            simple = [f"{target} = {value}", f"{target} += {value}", value, f"print({value})"]
            if jumps[:1] == ["return {}"]:  # a local that is set once, and perhaps not at all
                name = f"t{self.chance.randrange(10**6)}"
                simple += [f"{name} = {value}; print({self.value([name])}, {name})"] * 2
                simple += [f"d = {value}", self.pick("pass", "pass", "print(d)")]
            loop = f"for {self.pick(*names)} in range(2):"
            nested = [f"if {value}:", f"if {value}:", loop, "try:"]
            line = self.pick(*simple, *(jump.format(value) for jump in jumps), *nested * depth)
            lines.append(line)
            if line in nested:
                inner = jumps + ["break", "continue"] * (line == loop)
                lines += self.indented(names, depth - 1, inner)
                if line == "try:" or self.pick(0, 1):
                    lines.append("except TypeError:" if line == "try:" else "else:")
                    lines += self.indented(names, depth - 1, jumps)
        return lines

    def indented(self, *arguments):
        return [f" {line}" for line in self.block(*arguments)]

    def program(self, functions):
        lines = []
        for name in functions:
            names = ["a", "b"][: self.pick(0, 1, 2)]
            lines += [f"def {name}({', '.join(names)}):", " global g, h, other"]
            own = []
            if self.pick(0, 1, 1):
                own = ["c"]
                lines.append(f" c = {self.value(names)}")
                lines += self.indented(names + own, 2, ["return {}"])
                lines.append(" if FIXED == 9: d = 0")
            lines.append(f" return {self.value(names + own)}")
            self.calls.append(f"{name}({', '.join(['{}'] * len(names))})")
        lines.append("x = 0")
        for call in self.calls[-3:]:
            arguments = (self.value(["x"], 1) for _ in range(2))
            lines += ["try:", *self.indented(["x"], 1, []), f" print({call.format(*arguments)})"]
            lines.append("except Exception as error: print(type(error))")
        return self.prelude + "\n".join([*lines, "print(g, h, row, box.held, lib.level, x)\n"])
