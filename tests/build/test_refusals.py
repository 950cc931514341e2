"""What cannot work on a board is refused in one line, before anything is written."""

import random
import re
from dataclasses import replace

import pytest

from bitjack.build import build, gather, product
from bitjack.build.edition import compile_program
from bitjack.build.product import v1_problems
from bitjack.errors import UserError
from bitjack.source.settings import Settings
from host_sim.driver import Driver
from host_sim.emulator import EmulatedBoard
from support.built import compiled


@pytest.mark.parametrize(
    "line, cause",
    [
        ("print(f'{1}')", "no f-strings"),
        ("match 1:\n case 1: pass", "no match statement"),
        ("async def f(): pass", "no async"),
        ("print([*range(3)])", r"no \* inside a list"),
        ("def f(a, /): pass", "no positional-only"),
        ("from . import other", "no packages"),
        ("import json\nprint(json)", "no module json"),
        ("from random import shuffle\nshuffle([])", "no random.shuffle"),
        ("print(input().zfill(3))", "no attribute or method .zfill"),
        ("print(prnit)", "no prnit"),
        ("print(n := input(), n)", "a V1 has no := operator: avoid it, or build for a V2 alone"),
        ("print(memoryview(b''))", "a V1 has no memoryview"),
        ("def (", "invalid syntax"),
        ("return", "outside function"),
        ("print(" + "-" * 150 + "input())", "nested too deeply"),
    ],
)
def test_what_a_board_lacks_is_refused_by_file_and_line(line, cause):
    with pytest.raises(UserError, match=f"^mine.py, line 3: .*{cause}"):
        compiled(f"# A comment\n\n{line}\n")


def test_a_fault_in_an_imported_module_names_that_module(own):
    with pytest.raises(UserError, match=r"helper\.py, line 2: a micro:bit has no f-strings"):
        build(own("import kit, helper", helper="x = 1\nprint(f'{x}')"), ["v2"])


def nested(levels, innermost):
    """Functions that are passed around as well as called, so that none can be inlined."""
    names = [f"f{n}" for n in range(levels)]
    bodies = [f"{name}()" for name in names[1:]] + [innermost]
    lines = [f"def {name}(): return {body}" for name, body in zip(names, bodies, strict=True)]
    return "\n".join([*lines, f"print(f0(), {', '.join(names)})"])


def test_a_call_path_that_is_too_deep_for_a_v1():
    assert len(compiled(nested(5, "1")).calls) == 6
    with pytest.raises(UserError, match=r"line 6: calls nest 7 deep here \(start > f0 > .* > f5\)"):
        compiled(nested(6, "1"))
    with pytest.raises(UserError, match="f4 > print"):
        compiled(nested(5, "print(1)"))
    assert len(compiled(nested(6, "1"), "v2").calls) == 7


def filling(levels, innermost):
    """Methods with as many locals as a V1 keeps on its stack. Its runtime has their names too."""
    names = ["play", "show", "start", "value"][:levels]
    bodies = [f"s.{name}(a, b, c, d)" for name in names[1:]] + [innermost]
    lines = [f" def {n}(s, a, b, c, d): return {x}" for n, x in zip(names, bodies, strict=True)]
    passed = ", ".join(f"C.{name}" for name in names)
    return "\n".join(["class C:", *lines, f"print('got', C().play(1, 2, 3, 4), {passed})"])


@pytest.mark.slow
@pytest.mark.parametrize("levels", [3, 4])
@pytest.mark.parametrize(
    "innermost", ["a + b", "str(a)", "'%s' % a", "'{}'.format(a)", "max([a, b, c, d, a, b])"]
)
def test_what_would_fill_a_v1s_stack_is_refused_and_nothing_else(
    own, monkeypatch, levels, innermost
):
    settings = own("import cards\n" + filling(levels, innermost))
    refusals = v1_problems(settings)
    assert all((one.path, one.line) == (settings.game, levels + 2) for one in refusals)
    monkeypatch.setattr("bitjack.build.compile.stack.LIMIT", 10_000)
    monkeypatch.setattr(product, "_compiled", compile_program)  # past the cache
    with EmulatedBoard(build(settings, ["v1"]).hex, "v1") as board:
        ending = Driver(board).wait_for(("got", "RuntimeError"))
    assert ending.startswith("RuntimeError" if refusals else "got")


def test_a_path_that_ends_in_the_kit_is_blamed_on_the_users_line(own):
    settings = own("import draw\n" + nested(4, "draw.text(0, f0), draw.text(1, f1)"))
    (refusal,) = v1_problems(settings)
    assert (refusal.path, refusal.line) == (settings.game, 5)
    assert "f3 > text" in refusal.problem and "a V2 alone" in refusal.problem


@pytest.mark.slow
def test_a_program_that_would_make_the_runtime_sweep_its_files_gets_a_warning(own):
    chance = random.Random(1)
    lines = ["import cards"] + [f"print('{chance.randbytes(250).hex()}')" for _ in range(50)]
    lines.append("for n in range(99):\n with open('score', 'w') as f: f.write(str(n))")
    made = build(own("\n".join([*lines, "print('got', open('score').read())"])), ["v2"])
    assert made.usage["v2"].chunks > 96 and "a power cut" in made.report()
    with EmulatedBoard(made.hex, "v2") as board:
        assert Driver(board).wait_for(("got", "Traceback")) == "got 98"


@pytest.mark.slow
def test_a_stack_never_builds_over_the_safe_limit():
    with pytest.raises(UserError, match="stack fewer cards"):
        build(Settings(stack=bytes(random.Random(1).choices(range(52), k=14_000))), ["v2"])
    made = build(Settings(stack=bytes(range(52))), ["v2"])
    with EmulatedBoard(made.hex, "v2") as board:
        driver = Driver(board)
        driver.wait_for("ask")
        driver.answer("B")
        assert driver.answer("B") == "ask what=bet"
        assert sum(line.startswith(("boot", "result")) for line in driver.lines) == 2


@pytest.mark.slow
def test_what_a_refusal_says_to_leave_out_makes_room(monkeypatch):
    spare = build(Settings(), ["v2"]).usage["v2"].spare_bytes
    monkeypatch.setattr("bitjack.build.pack.room.BANKROLL_CHUNKS", 4 - spare // 126 - 5)
    with pytest.raises(UserError, match=r"V2 by about [56]\d\d bytes: delete AUTOPLAY .*menu.py"):
        build(Settings(), ["v2"])
    whole = gather.program(Settings())
    menu = re.sub(r'(?s)Item\(\s*"AUTOPLAY".*?\n        \),', "", whole.modules["menu"])
    edited = replace(whole, modules=whole.modules | {"menu": menu})
    real = product.program
    monkeypatch.setattr(product, "program", lambda *of: edited if of[2:3] == (True,) else real(*of))
    assert build(Settings(), ["v2"]).usage["v2"].spare_bytes > 0


@pytest.mark.slow
def test_blackjack_must_have_room_to_save_safely(monkeypatch):
    monkeypatch.setattr("bitjack.build.pack.room.CARRIED_CHUNKS", 100)
    with pytest.raises(UserError, match=r"too big for a V1 by about [\d,]+ bytes"):
        build(Settings(), ["v1"])


@pytest.mark.parametrize(
    "options, cause",
    [
        ("-o game.txt", "ends in .hex"),
        ("-o nowhere/game.hex", "nowhere"),
        ("--rules decks=9", "decks"),
        ("--bank 5", "--bank 5 is out of range"),
        ("--game nonesuch", "there is no game 'nonesuch'"),
        ("--game bad.py", "bad.py, line 1"),
    ],
)
def test_the_command_leaves_an_earlier_hex_alone(tmp_path, monkeypatch, bitjack, options, cause):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "bad.py").write_text("import kit; print(f'{1}')")
    (tmp_path / "bitjack.hex").write_text("earlier")
    assert bitjack("build", *options.split()).refused(cause)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["bad.py", "bitjack.hex"]
    assert (tmp_path / "bitjack.hex").read_text() == "earlier"
