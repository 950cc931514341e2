"""The game on the LEDs alone."""

import pytest

from bitjack.source.loader import load
from host_sim.board import Hardware
from support.game import LED_PICTURES, saved

BETS = load("moves").BETS


@pytest.fixture
def bare(start):
    """The player has played before. test_led_help.py has the one who has not."""
    return lambda *args: start(*args, files=saved(1000), hardware=Hardware.create(oled=False))


def in_order(seen, *names):
    remaining = iter(seen)
    return all(name in remaining for name in names)


def test_no_two_pictures_are_alike():
    assert len({str(picture) for picture in LED_PICTURES.values()}) == len(LED_PICTURES)


def test_the_bet_is_rising_bars(bare):
    game = bare()
    for bet in (*BETS, BETS[0]):
        assert game.leds() == f"bet{bet}"
        game.answer("A")


def test_your_total_and_the_dealers_card_show_within_one_and_a_half_seconds(bare):
    game = bare("T 6 7 T")
    game.answer("B")
    assert game.watch_leds(1200) == ["17", "dots6"]


def test_a_soft_total_pulses(bare):
    game = bare("A T 6 9")
    game.answer("B")
    assert game.watch_leds(1200) == ["17", None, "17", "dots10"]


def test_a_pair_looks_different_from_any_other_total(bare):
    pair, other = bare("8 6 8 T"), bare("T 6 6 T")
    pair.answer("B")
    other.answer("B")
    assert pair.watch_leds(1500) == ["16", "pair", "16", "dots6"]
    assert other.watch_leds(1200) == ["16", "dots6"]


def test_the_dealers_dots_grow_before_the_result(bare):
    game = bare("T 6 9 5 3 4")
    game.answer("B")
    game.press("B")
    assert in_order(game.watch_leds(5000), "dots11", "dots14", "dots18", "win")


def test_a_bust(bare):
    game = bare("T 6 9 5 T")
    game.answer("B")
    game.press("A")
    assert in_order(game.watch_leds(4000), "bust", "lose")


def test_insurance_and_the_list_of_moves(bare):
    game = bare("8 A 8 5")
    seen = []
    for keys in ("B", "B AB", "A", "A"):
        game.answer(keys)
        seen.append(game.leds())
    assert seen == ["insure", "double", "split", "surrender"]


def test_split_hands_are_numbered_before_their_turns_and_results(bare):
    game = bare("8 9 8 9 T 2")
    game.answer("B AB A")
    game.press("B")
    assert in_order(game.watch_leds(1500), "hand1", "18")
    game.press("B")
    assert in_order(game.watch_leds(2000), "hand2", "10")
    game.press("B")
    assert in_order(game.watch_leds(7000), "hand1", "push", "hand2", "lose")
