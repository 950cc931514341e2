"""The hex on the real V2 runtime: one game tries everything, as booting is slow."""

from dataclasses import replace
from itertools import pairwise
from statistics import median

import pytest

from bench.boards import V2_DEBOUNCE_MS
from bench.timed_player import TimedPlayer
from bitjack.build import build, product
from bitjack.build.gather import program, with_values
from bitjack.source.cards import parse_cards
from bitjack.source.settings import Settings
from support.full import pick, scroll_to
from support.oled_text import PLAYERS_PAGE, OledText
from support.runtimes import logged

pytestmark = pytest.mark.slow

CARDS = "TH 6S 9C KD 9S  AH 9S KC 7D"
IDLE_MS = 2000


def sleepy_program(*args):
    """Two minutes take most of one to emulate. test_feel.py sits through them on the shim."""
    source = program(*args)
    if "idle" not in source.modules:  # the lean edition
        return source
    oled = with_values(source.modules["oled"], {"IDLE_MS": IDLE_MS})
    return replace(source, modules=source.modules | {"oled": oled})


@pytest.fixture
def table(monkeypatch):
    monkeypatch.setattr(product, "program", sleepy_program)
    made = build(Settings(stack=parse_cards(CARDS, 6)), boards=("v2",))
    player = TimedPlayer(made.hex, "v2", seed=1)
    assert player.wait_for_question() < 3000
    yield player
    player.board.close()


def test_a_whole_game(table):
    driver, hardware = table.driver, table.board.hardware

    driver.answer("AB")
    pick(driver, "coach")
    assert OledText(hardware).says("POINTS OUT MISTAKES")

    turns = [table.answer(key) for key in ("AB", "B", "AB")]
    pick(driver, "hint")
    screen = OledText(hardware)
    assert screen.says("BEST: STAND") and screen.hand(PLAYERS_PAGE) == "TH 9C"

    notes = hardware.speaker.notes_started
    turns += [table.answer(key) for key in "AB"]
    assert logged(driver, "mistake", "best") == ["stand"]
    assert logged(driver, "record", "value") == ["505"]
    assert hardware.speaker.notes_started - notes > 20

    for turn in turns:
        assert turn.frames[0].started_ms - turn.released_ms - V2_DEBOUNCE_MS <= 50
        assert turn.free_heap > 10_000
    assert median(b.started_ms - a.started_ms for a, b in pairwise(turns[-1].frames)) <= 40

    driver.answer("AB")
    pick(driver, "autoplay")
    scroll_to(driver, "start")
    driver.press("B")
    driver.run(1000)
    assert driver.answer("A") == "ask what=again"
    played = int(logged(driver, "autodone", "rounds")[0])
    assert 0 < played < 1000  # `make bench` times them all
    assert OledText(hardware).says(f"ROUND {played}")

    picture = hardware.oled.picture()
    driver.wait_for("sleep", IDLE_MS + 100)
    driver.run(50)
    assert not any(hardware.oled.picture()) and not any(hardware.leds.pixels)
    assert driver.answer("B") == "ask what=again"
    assert hardware.oled.picture() == picture
