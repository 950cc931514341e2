"""What the LEDs explain to a newcomer, and when they stop."""

from itertools import groupby

import pytest

from host_sim.board import Hardware
from support.game import saved

STEP_MS = 20


@pytest.fixture
def bare(start):
    return lambda *args, **options: start(*args, hardware=Hardware.create(oled=False), **options)


def film(game, ms):
    return [(game.run(STEP_MS), game.leds())[1] for _ in range(ms // STEP_MS)]


def story(game, ms):
    """The pictures in order, with "word" for any lettering."""
    return [name for name, _ in groupby(n or "word" for n in film(game, ms) if n != "blank")]


def arrows(game, ms=10_000):
    return {name for name in story(game, ms) if name.startswith("point")}


def test_with_no_save_the_first_bet_introduces_the_game(bare):
    game = bare()
    assert story(game, 7500)[:7] == ["word", "21", "point-b", "word", "point-b", "word", "bet10"]


def test_a_press_during_the_introduction_counts_and_ends_it(bare):
    game = bare()
    game.run(1000)
    game.answer("A")
    assert game.last("offer")["stake"] == "20"
    assert story(game, 1000) == ["bet20"]


def test_a_save_needs_no_introduction(bare):
    assert story(bare(files=saved(1)), 1000) == ["bet10"]


def test_the_first_hand_names_both_totals_and_points_at_the_buttons(bare):
    game = bare("T 6 2 T 5")
    game.answer("B")
    assert story(game, 9000) == [
        *("12", "word", "12", "dots6", "word", "dots6"),
        *("12", "point-a", "word", "12", "point-b", "word", "12"),
    ]


@pytest.mark.parametrize(
    "stack, rules, keys, hand",
    [
        ("T 6 2 T", "", "B", {"12", "dots6"}),
        ("8 6 8 T", "", "B", {"16", "dots6"}),
        ("T A 2 5", "", "B", {"12"}),
        ("T 6 2 T", "", "B AB A", {"12"}),
        ("T 6 2 T", "bet=first", "A", {"10"}),
    ],
)
def test_help_never_hides_the_hand_for_two_seconds(bare, stack, rules, keys, hand):
    game = bare(stack, rules)
    game.answer(keys)
    runs = groupby(film(game, 16_000), hand.__contains__)
    assert 1000 < STEP_MS * max(len(list(run)) for shown, run in runs if not shown) <= 2000


def test_both_noughts_of_a_spelled_bet_can_be_seen(bare):
    def letters(keys):
        game = bare("T 6 2 T", "bet=first", files=saved(5))
        game.answer(keys)
        frames = [(game.run(STEP_MS), game.hardware.leds.rows())[1] for _ in range(90)]
        return [rows for rows, _ in groupby(frames) if any(map(any, rows))]

    ten, hundred = letters(""), letters("A A A")
    assert hundred[1:] == [*ten[1:], ten[-1]]


def test_a_button_is_explained_until_it_has_been_used(bare):
    game = bare("2 6 3 T 4 T T 6 2 T")
    game.answer("B A")
    assert arrows(game) == {"point-b", "point-both"}
    game.answer("B B")
    assert set(story(game, 15_000)) == {"12", "dots6"}


def test_a_practised_player_is_told_only_how_to_split(bare):
    game = bare("8 6 8 T", files=saved(5))
    assert arrows(game) == set()
    game.answer("B")
    assert arrows(game) == {"point-both"}
    game.answer("AB AB")
    assert arrows(game) == set()
