"""A board's clock goes back to 0 after 12 days. No game may notice."""

import pytest

from host_sim.shim.api.microbit import Microbit
from support.radio import BoardPlayer, Party, events, stacked

PERIOD = 2**30
STACK = "T 6 2 T 5 T " * 2


@pytest.fixture(params=[1500, 2300, 3100])
def wrapping(request, monkeypatch):
    """The clock wraps that many milliseconds after the start."""
    uptime = Microbit.running_time
    monkeypatch.setattr(
        Microbit, "running_time", lambda board: (uptime(board) - request.param) % PERIOD
    )


def test_the_solo_game_plays_on(wrapping, start):
    game = start(STACK)
    game.answer("B A B B A B")
    assert game.last("result")["bank"] == "520"


def test_a_lone_radio_board_plays_on(wrapping):
    party = Party([BoardPlayer.on_shim(stacked(STACK), 1)])
    [player] = party.players
    party.answer(player, "B A B B A B", 4000)
    assert events(player, "result")[-1]["bank"] == "520"
