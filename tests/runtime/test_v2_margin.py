"""With 3 KB of a V2's heap taken away, every part opens. A crash raises in TimedPlayer."""

import pytest

from bench.boards import V2_RESERVE
from bench.endurance import KEYS, Soak
from bench.options import HEAP_TAKEN
from bench.parts import PARTS, at_bet
from bench.timed_player import TimedPlayer
from bitjack.build import build
from bitjack.source.settings import Settings

pytestmark = pytest.mark.slow


def test_room_is_left_for_a_pupils_changes():
    assert build(Settings(), ["v2"]).usage["v2"].spare_bytes >= V2_RESERVE


def test_every_part_opens_and_then_a_ride_reaches_its_first_stop():
    """Each part leaves its names on the heap, so the Ride, which needs most, comes last."""
    player = TimedPlayer(build(Settings(), ["v2"]).hex, "v2", 1, heap_taken=HEAP_TAKEN["v2"])
    with player.board:
        player.wait_for_question()
        opened = []
        for part in PARTS:
            part.reach(player)
            player.answer(part.opens)
            opened.append(player.question.removeprefix("ask what="))
            if part.closes:
                player.answer(part.closes)
        assert opened == ["menu", "stats", "auto", "new", "ride", "move"]
        at_bet(player)
        player.answer("L")
        player.answer("B")
        player.answer("B")
        for _ in range(20):
            if player.question != "ask what=perk":
                player.answer("B")
        assert player.question == "ask what=perk"
        for key, question in ("AB", "aboard"), ("AB", "perk"):
            player.answer(key)
            assert player.question == f"ask what={question}"


def test_parts_still_open_once_rounds_have_scattered_pictures_over_the_heap():
    keys = KEYS | {"AB": 25, "L": 0}
    soak = Soak(build(Settings(), ["v2"]).hex, "v2", 4, keys, HEAP_TAKEN["v2"])
    with soak.board:
        while soak.rounds < 10:
            soak.play_round()
            if soak.rounds >= 5:  # a ride goes on and on, so the table's rounds come first
                soak.keys["L"] = 25
        log = soak.board.hardware.serial.output.decode()
    assert soak.boots == 1
    assert [what for what in ("menu", "aboard", "perk") if f"ask what={what}" not in log] == []
