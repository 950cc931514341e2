from itertools import pairwise

import pytest

from bitjack.log.events import parse_line
from bitjack.source.loader import load


def set_up(game, dealer=0, play=0, bet=0):
    """Each number is how many times to change that choice."""
    game.menu("autoplay", *["dealer"] * dealer, *["play"] * play, *["bet"] * bet)
    game.scroll_to("start")


def rounds(game):
    events = map(parse_line, game.events("auto"))
    return [{key: int(value) for key, value in event.values.items()} for event in events]


def test_a_thousand_rounds_are_logged_and_drawn_and_cost_nothing(start):
    game = start()
    set_up(game, dealer=7)
    files = game.board.read_files()
    assert game.answer("B") == "ask what=again"
    assert game.events("autoplay") == [
        "autoplay table=casino play=chart stakes=flat dealer=16 chips=10000"
    ]
    played = rounds(game)
    net = sum(one["net"] for one in played)
    assert [one["round"] for one in played] == list(range(1, 1001))
    assert played[-1]["chips"] == 10_000 + net
    assert game.last("autodone") == {"rounds": "1000", "staked": "10000", "net": str(net)}
    assert game.screen.says("ROUND 1000") and game.screen.says(f"{net:+}")
    game.answer("B AB AB")
    assert game.last("offer")["bank"] == "500" and game.board.read_files() == files
    assert game.statistics()["rounds"] == "0" and game.events("shuffle") == ["shuffle count=1"]


def test_a_poor_way_to_play_draws_a_falling_graph_on_both_displays(start):
    game = start()
    set_up(game, play=1, bet=1)
    game.answer("B")
    played = rounds(game)
    assert played[-1]["chips"] < 9000
    rows = game.screen.rows[8:56]
    lowest = [max(y for y, row in enumerate(rows) if row[x] == "1") for x in (27, 127)]
    assert lowest[1] - lowest[0] > 10
    assert [row[4] for row in game.hardware.leds.rows()] == [0, 0, 3, 9, 9]
    for last, this in pairwise(played):  # and it was a martingale
        wanted = 10 if last["net"] > 0 else last["stake"] * (2 if last["net"] else 1)
        assert this["stake"] == (wanted if wanted <= load("moves").BETS[-1] else 10)


def test_betting_on_the_first_card_beats_the_house(start):
    game = start(oled=False)
    set_up(game, bet=2)
    game.answer("B")
    assert {one["stake"] for one in rounds(game)} == {10, 50, 100}
    assert int(game.last("autodone")["net"]) > 0


def test_on_the_leds_the_graph_stays_on_show(start):
    game = start(oled=False)
    set_up(game, play=2)
    game.press("B")
    game.answer("B")
    graph = game.hardware.leds.rows()
    shown = [(game.run(200), game.hardware.leds.rows() == graph)[1] for _ in range(150)]
    assert game.leds() is None and all(shown[:20]) and all(shown[-40:]) and sum(shown) > 120


@pytest.mark.parametrize("key", ["A", "B"])
def test_a_press_stops_it_and_leaves_the_graph_on_show(start, key):
    game = start()
    set_up(game, play=2)
    game.press("B")
    assert game.answer(key) == "ask what=again"
    played = len(rounds(game))
    assert 0 < played < 200 and game.screen.says(f"ROUND {played}")
    game.press("A")
    assert len(game.events("autoplay")) == 2
