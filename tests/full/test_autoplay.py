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
    set_up(game, dealer=2)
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


def test_on_the_leds_the_graph_and_the_result_keep_coming_round(start):
    game = start(oled=False)
    set_up(game, play=2)
    game.press("B")
    game.answer("B")
    graph = game.hardware.leds.rows()
    game.run(60_000)
    frames = [(game.run(100), game.hardware.leds.rows(), game.leds())[1:] for _ in range(80)]
    assert any(rows == graph for rows, _ in frames)
    assert {"win", "lose", "push"} & {name for _, name in frames}


@pytest.mark.parametrize(("changes", "limit"), [(0, 17), (1, 15), (2, 16), (3, 17)])
def test_the_chart_is_the_best_for_the_limit_chosen(start, changes, limit):
    """The board must play just as it does at a table that was built with that limit."""
    chosen, built = start(), start(rules=f"dealer={limit}")
    for game, presses in (chosen, changes), (built, 0):
        set_up(game, dealer=presses)
        game.press("B", rest_ms=1500)
    count = min(len(rounds(chosen)), len(rounds(built)))
    assert count > 200 and rounds(chosen)[:count] == rounds(built)[:count]


def test_an_oled_plugged_in_during_a_run_shows_it_within_a_second(start):
    game = start(oled=False)
    set_up(game)
    game.press("B")
    game.hardware.plug_oled(True)
    game.run(1000)
    assert not game.events("autodone") and game.screen.says("ROUND")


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
