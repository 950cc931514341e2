"""The built radio game, on the real runtimes."""

import random

import pytest

from bitjack.build import build
from host_sim.board import Hardware
from host_sim.driver import Driver
from host_sim.emulator import EmulatedBoard
from support.radio import RADIO, BarePlayer, BoardPlayer, Party, Protocol, audit, events, stacked

pytestmark = pytest.mark.slow

ANSWER_MS = 200
HEAP_MARGIN = 4000

# With two seats, the first hits to 19 and the second splits eights; the dealer busts.
SETTINGS = stacked("TH 8C 6S 4H 8D TS 3C 5D 9H 7D")


def answer_ms(party: Party, player: BoardPlayer, keys: str) -> float:
    """Board time from the end of the last press to the line that logs the dealer's answer."""
    moves = len(events(player, "act"))
    party.answer(player, keys, rest_ms=0)
    released = player.board.now_ms
    party.run_until(lambda: len(events(player, "act")) > moves)
    return player.board.now_ms - released


def test_two_boards_play_a_round_and_answer_promptly():
    party = Party([BoardPlayer.on_runtime(SETTINGS, seed) for seed in range(2)], step_ms=10)
    # A guest may ask for its bet a moment before it is given a seat.
    party.run_until(lambda: all(one.asked and events(one, "table") for one in party.players))
    dealer, guest = sorted(party.players, key=lambda player: events(player, "table")[-1]["seat"])
    party.answer(dealer, "B")
    party.answer(guest, "B")
    moves = [(guest, "AB B"), (dealer, "A"), (guest, "B"), (dealer, "B"), (guest, "B")]
    assert max(answer_ms(party, player, keys) for player, keys in moves) <= ANSWER_MS
    party.run_until(lambda: events(dealer, "result") and events(guest, "result"))
    assert [dealer.saved, guest.saved] == [510, 520]
    assert audit(party.players, SETTINGS).seats == {2: 1}


def test_the_dealing_board_has_heap_to_spare_at_a_full_table():
    """The other three seats are not emulated, which is quicker and makes no difference to it."""
    dealer = BoardPlayer.on_runtime(SETTINGS, seed=1)
    party, protocol = Party([dealer], step_ms=20), Protocol(SETTINGS)
    party.run_until(lambda: dealer.asked)  # once its table is open, the others give way to it
    for _ in range(3):
        party.add(BarePlayer(protocol))
        party.run(300)
    for seed, player in enumerate(party.players):
        player.chance = random.Random(seed)
    while len(events(dealer, "result")) < 2:
        party.run(500)
        assert dealer.board.free_heap() >= HEAP_MARGIN
        assert dealer.board.now_ms < 30_000
    assert events(dealer, "table")[-1] == dict(number="1", seat="1", players="4", dealing="yes")
    assert audit(party.players, SETTINGS).seats[4]


def test_a_v1_scrolls_v2_only():
    board = EmulatedBoard(build(RADIO, boards=("v1",)).hex, "v1", Hardware.create(seed=1))
    assert Driver(board).wait_for("V2") == "V2 ONLY"
    frames = set()
    for _ in range(20):
        board.run(100)
        frames.add(bytes(board.hardware.leds.pixels))
    assert len(frames) > 10
