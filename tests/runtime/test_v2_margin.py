"""With 3 KB of a V2's heap taken away, every part opens. A crash raises in TimedPlayer."""

import pytest

from bitjack.bench.options import HEAP_TAKEN
from bitjack.bench.parts import PARTS, at_bet
from bitjack.bench.timed_player import TimedPlayer
from bitjack.build import build
from bitjack.settings import Settings

pytestmark = pytest.mark.slow


def test_every_part_opens_and_then_a_ride_reaches_its_first_stop():
    """Each part leaves its names on the heap, so the Ride, which needs most, comes last."""
    player = TimedPlayer(build(Settings(), ["v2"]).hex, "v2", 1, heap_taken=HEAP_TAKEN["v2"])
    with player.board:
        player.wait_for_question()  # the first press then comes while the game is still loading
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
        for _ in range(20):
            if player.question != "ask what=perk":
                player.answer("B")
        assert player.question == "ask what=perk"
        for key, question in ("B", "bet"), ("AB", "aboard"), ("AB", "bet"):
            player.answer(key)
            assert player.question == f"ask what={question}"
