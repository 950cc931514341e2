"""Each pass, on small programs. Names here are as the linker spells them, less their module."""

import ast
import re
from textwrap import dedent

import pytest

from bitjack.build.compile import depth, layout, tree
from bitjack.build.compile.effects import Effects
from bitjack.build.compile.link import link
from bitjack.build.compile.locations import Locations
from bitjack.build.compile.passes.arguments import drop_needless_parameters
from bitjack.build.compile.passes.defer_buffers import defer_buffers
from bitjack.build.compile.passes.flatten import flatten
from bitjack.build.compile.passes.forward import forward
from bitjack.build.compile.passes.inline import inline
from bitjack.build.compile.passes.localise import localise
from bitjack.build.compile.passes.methods import methods_to_functions
from bitjack.build.compile.passes.propagate import propagate
from bitjack.build.compile.passes.shake import shake
from bitjack.build.compile.passes.strings_to_file import strings_to_file
from bitjack.build.compile.passes.tidy import tidy
from bitjack.build.compile.slots import share_slots
from bitjack.build.runtime import runtime
from support.built import compiled, one_file, printed, printed_by, text_of

SAME = None


def linked(source):
    return link(one_file(source), runtime("v1"), Locations())


def shown(block):
    return re.sub(r"mine\.|#\d+", "", ast.unparse(ast.Module(block, [])))


def applied(one_pass, program, *options):
    wants_effects = one_pass in (propagate, shake, forward, tidy)
    one_pass(program, *[Effects(program)] * wants_effects, *options)


def dropping(program):
    drop_needless_parameters(Effects(program))


def inlining(program):
    inline(program, function_cost=20)


CASES = {
    propagate: [
        ("N = 3\nprint(N * 2 + 1)", "N = 3\nprint(7)"),
        ("R = b'\\0\\5'\nif R[0]: print(1)\nelse: print(R[1])", "R = b'\\0\\5'\nprint(5)"),
        ("print(0.1 + 0.2, 1 // 0, 1 << 40, ' ' * 99)", SAME),
        ("n = 1\nn = 2\nprint(n)", SAME),
        ("def len(x): return 0\nprint(len('ab'))", SAME),
    ],
    shake: [
        ("def f(): return 1\ndef g(): return f()\nprint(f())", "def f(): return 1\nprint(f())"),
        ("n = 0\nn += 1\nx = input()", "input()"),
        ("n = input()\nn += 1\nn - 1", SAME),
        ("import math\nimport radio", "import radio as radio"),
        (
            "class C:\n def __len__(s): return 0\n def spare(s): return 1\nprint(C())",
            "class C:\n def __len__(s): return 0\nprint(C())",
        ),
    ],
    forward: [
        ("def f():\n x = input()\n print(x)", "def f(): print(input())"),
        ("def f():\n x = input()\n print(input(), x)", SAME),
        ("def f(a):\n x = a\n a += 1\n print(x, x)", SAME),
    ],
    dropping: [
        (
            "def f(a, b, c=2): print(a, c)\nf(1, 7)\nf(3, 8)",
            "def f(a):\n c = 2\n print(a, c)\nf(1)\nf(3)",
        ),
        ("def f(a, b): print(a)\nf(1, input())\nf(3, 8)", SAME),
    ],
    inlining: [
        ("def f(a): return a + 1\nprint(f(2), f(3))", "print(3, 4)"),
        (
            "def f(a):\n if a: return\n print(a)\nf(input())",
            "a = input()\nif a: pass\nelse: print(a)",
        ),
        ("def f(a): return a and f(a - 1)\nprint(f(3))", SAME),
        ("def f(): yield 1\nprint(f())", SAME),
    ],
    tidy: [
        ("def f(a):\n if a: return 1\n return 2", "def f(a): return 1 if a else 2"),
        ("if input():\n if input(): print(1)", "if input() and input(): print(1)"),
        ("print(not input() == 1)", "print(input() != 1)"),
        ("print(not len(id) > 1, not input() > 1)", "print(len(id) <= 1, not input() > 1)"),
        ("class C:\n def __ne__(s, o): return 0\nprint(not C() == 1)", SAME),
    ],
    methods_to_functions: [
        (
            "class C:\n def f(s): return s\n def g(s): return s.f()\nprint(C().g())",
            "def C_f(s): return s\nclass C:\n def g(s): return C.f(s)\nprint(C().g())",
        ),
        ("class C:\n def f(s): return s\n def g(s): return s.f()\nprint(C().f, C().g)", SAME),
    ],
    flatten: [
        (
            "class C:\n def __init__(s): s.n = 1\n def f(s): return s.n\nc = C()\nprint(c.f())",
            "def C___init__(): C.n = 1\ndef C_f(): return C.n\nC.__init__()\nprint(C.f())",
        ),
        ("class C:\n def f(s): return 1\nprint(C().f(), C().f())", SAME),
        ("class C:\n def f(s): return 1\nc = C()\nprint(c)", SAME),
    ],
}


@pytest.mark.parametrize(
    "apply, before, after",
    [(apply, *case) for apply, cases in CASES.items() for case in cases],
    ids=lambda value: getattr(value, "__name__", ""),
)
def test_a_pass(apply, before, after):
    program = linked(before)
    applied(apply, program)
    expected = ast.unparse(ast.parse(after or before))
    # Between passes, a function's name may have a dot in it, and a block may be empty.
    expected = expected.replace("C_", "C.").replace("pass", "")
    assert shown(program.body).replace("def .", "def ").split() == expected.split()


@pytest.mark.parametrize("late, nested", [((), True), (("mine",), False)])
def test_forward_keeps_the_brackets_of_a_part_shallow(late, nested):
    program = linked("def f():\n x = len(input())\n print(str(x))")
    applied(forward, program, late)
    assert ("print(str(len(input())))" in shown(program.body)) == nested


def test_docstrings_annotations_and_type_checking_go():
    source = """
        "About."
        TYPE_CHECKING = False
        if TYPE_CHECKING:
            import typing
        def f(a: "Card") -> int:
            "Doubles."
            b: int = a
            return b
    """
    assert shown(linked(source).body[1:]) == "def f(a):\n    b = a\n    return b"


def test_localise_takes_only_what_the_main_loop_has_to_itself():
    body = linked("a = 0\nb = 0\ndef f(): return b\nwhile f():\n a += 1\n b += 1").body
    localise(body)
    assert {tree.spelling(name) for name in tree.names(*body) if tree.is_local(name)} == {"a"}


def test_defer_buffers_moves_only_buffers_that_loading_does_not_need():
    source = """
        page = bytearray(128)
        font = open("font", "rb").read(6)
        save = open("save").read()
        used = bytearray(5)
        def clear(): used[0] = 0
        clear()
        print(page, font, save)
    """
    steps = layout.lay_out(linked(source).body)
    defer_buffers(steps, ["font"])
    assert [shown([step]).split()[0] for step in steps[-1].body[:-1]] == ["font", "page"]


def test_strings_to_file_moves_long_strings_to_files_unless_the_call_would_be_too_deep():
    calls = "".join(f"def f{n}(): return f{n + 1}()\n" for n in range(4))
    source = calls + "def f4(): return 'far down'\nprint(f0(), 'in a file', 'ab')"
    steps = layout.lay_out(linked(source).body)
    files = strings_to_file(steps, runtime("v1"), depth.at_the_limit(steps, "v1"))
    assert files == {"~0": b"in a file"}
    assert shown(steps[-1].body) == "print(f0(), <launcher>.text(0), 'ab')"


def test_strings_to_file_moves_a_tuple_of_words_only_if_they_are_picked_one_at_a_time():
    source = "A = ('one', 'two')\nB = ('ten', 'six')\nprint(A[id(1)], B[id(1)], B)"
    steps = layout.lay_out(linked(source).body)
    assert strings_to_file(steps, runtime("v1"), ()) == {"~0": b"one", "~1": b"two"}
    assert shown(steps[-1].body) == "print(<launcher>.text(range(0, 2)[id(1)]), B[id(1)], B)"


def test_strings_to_file_adds_no_file_to_those_that_it_shares():
    steps = layout.lay_out(linked("print('its own', 'in both')").body)
    assert strings_to_file(steps, runtime("v1"), (), ["other", "in both"]).keys() == {"~0", "~1"}
    assert shown(steps[-1].body) == "print('its own', <launcher>.text(1))"


def test_code_for_starting_up_is_unloaded():
    steps = layout.lay_out(linked("def f(): print(1)\nf()\nf()\nprint(2)").body)
    assert shown(steps[1:4]) == "f()\nf()\ndel f"


def test_locals_share_a_slot_only_if_their_lives_do_not_overlap():
    source = "def f():\n a = id(1)\n b = id(2)\n print(a, b)\n c = id(3)\n print(b, c)"
    groups = share_slots(linked(source).body[0], alone=())
    assert [list(map(tree.spelling, group)) for group in groups] == [["a", "c"], ["b"]]


@pytest.mark.parametrize("board", ["v1", "v2"])
def test_strings_keywords_and_the_runtimes_names_are_never_renamed(board):
    source = dedent("""
        class Hand:
            def __init__(self, holder): self.holder, self.pile = holder, []
            def append(self, card, face_up=True): self.pile.append((card, face_up))
        hands = [Hand("holder"), Hand(holder="pile")]
        for hand in hands:
            hand.append("hands", face_up=False)
            print(hand.holder.upper(), sorted(hand.pile, reverse=True), sep="Hand")
    """)
    made = compiled(source, board)
    text = text_of(made)
    for kept in ("'holder'", "'pile'", "'hands'", "sep='Hand'", "holder=", "face_up=", "reverse="):
        assert kept in text
    for kept in ("__init__", ".append(", ".upper(", "sorted(", "print("):
        assert kept in text
    assert "class Hand" in text and not re.search(r"\.holder|\.pile|in hands", text)
    assert printed_by(made) == printed(source)
