"""The built game plays as its source does: the same log and pixels, press for press."""

import random
from functools import partial

import pytest

from bitjack.build.gather import program
from bitjack.build.pack import launcher
from bitjack.build.product import edition
from bitjack.source.rules import Rules
from bitjack.source.settings import Settings
from host_sim.board import Hardware
from host_sim.driver import Driver
from host_sim.shim import ShimBoard
from support.built import LARGEST_RULES

PRESSES = 100
slow = partial(pytest.param, marks=pytest.mark.slow)


def without_assembler(code):
    """A V2's files. The shim cannot run the unpacker, so this launcher looks each piece up."""
    files = launcher.for_v2(code).files
    pieces = [*(piece for part in code.parts for piece in part), *code.pieces]
    texts = dict(zip(launcher.compress(pieces)[1], pieces, strict=True))
    start = f"from struct import pack_into\ntexts = {texts}\n"
    start += "def unpack(text, n, packed, table): pack_into('%ds' % n, text, 0, texts[packed])\n"
    launch = files[launcher.START].partition(b"def launch")[1:]
    return files | {launcher.START: b"".join([start.encode(), *launch])}


def play(files, oled):
    hardware, chance, seen = Hardware.create(oled, seed=7), random.Random(7), []
    with ShimBoard({}, hardware, rom=files) as board:
        driver = Driver(board)
        question = driver.wait_for("ask")
        for _ in range(PRESSES):
            keys = "A B AB" if question == "ask what=move" else "A B B B"
            question = driver.answer(chance.choice(keys.split()))
            seen.append((hardware.oled.picture(), hardware.leds.rows()))
        return driver.lines, seen, board.read_files()


@pytest.mark.parametrize(
    "board, full, display, rules",
    [
        ("v1", False, "oled", ""),
        ("v1", False, "leds", ""),
        slow("v1", False, "oled", LARGEST_RULES),
        slow("v1", False, "leds", LARGEST_RULES),
        slow("v1", False, "oled", "decks=1,cut=0,dealer=16,hands=1,double=no,peek=no,payout=1:1"),
        ("v2", False, "either", ""),
        ("v2", True, "either", ""),
    ],
)
def test_seeded_games(board, full, display, rules):
    settings, oled = Settings(Rules.parse(rules)), display != "leds"
    made = edition(settings, board, full, display)
    pieces, *parts = ([piece.text.encode() for piece in p] for p in (made.pieces, *made.parts))
    built = play(without_assembler(launcher.Code(pieces, made.names, parts, made.data)), oled)
    source = play(program(settings, board, full, display).files(), oled)
    assert sum(line.startswith("result") for line in source[0]) > 15
    assert not any(line.startswith("Traceback") for line in source[0])
    assert built == source
