"""Random programs print the same after the build as before it."""

import pytest

from bitjack.build import build
from bitjack.build.compile.depth import DEEPEST
from bitjack.build.edition import START_NAME, compile_program
from support.built import own_files, printed, printed_as_written, printed_by, printed_on
from support.random_programs import TOPICS, random_program

pytestmark = pytest.mark.filterwarnings("ignore::SyntaxWarning")  # such as of `1 is row`
ON_A_V1 = [topic for topic in TOPICS if topic != "properties"]  # it has none


@pytest.mark.parametrize("seed", range(40))
def test_on_this_computer(seed, monkeypatch):
    monkeypatch.setitem(DEEPEST, "v1", DEEPEST["v2"])  # they run here at any depth
    monkeypatch.setattr("bitjack.build.compile.stack.LIMIT", 10_000)
    board, topics = ("v1", ON_A_V1) if seed % 2 else ("v2", list(TOPICS))
    modules = random_program(seed, topics=topics)
    made = compile_program(own_files(modules), board)
    assert printed_by(made) == printed(modules["mine"], modules=modules), modules["mine"]


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(100, 112))
def test_on_a_real_v2(seed):
    modules = random_program(seed)
    pieces = [piece.text for piece in compile_program(own_files(modules), "v2").pieces]
    shrunk = "\n".join([*pieces, f"{START_NAME}()\n"])
    assert printed_as_written({"mine": shrunk}, "v2") == printed_as_written(modules, "v2"), modules[
        "mine"
    ]


@pytest.mark.slow
def test_on_a_real_v1(own):
    """Even small ones may be too much for a V1 as they are written. Those prove nothing."""
    compared = 0
    for seed in range(200, 220):
        modules = random_program(seed, "p", ON_A_V1)
        expected = printed_as_written(modules, "v1")
        if not any("MemoryError" in line or "RuntimeError" in line for line in expected):
            entry = modules.pop("mine")
            made = build(own(f"import cards\n{entry}", **modules), ["v1"])
            assert printed_on("v1", made.hex) == expected, entry
            compared += 1
    assert compared >= 8
