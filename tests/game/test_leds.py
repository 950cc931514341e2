"""The game on the LEDs alone, read from their pixels."""

from itertools import groupby

import pytest

from host_sim.board import Hardware
from support.game import LED_PICTURES

STEP_MS = 10
STILL_MS = 150  # anything that changes sooner is in motion


def dimmed(picture):
    return [[int(level * 0.36 + 0.5) for level in row] for row in picture]


NAMES = {str(dimmed(picture)): f"dim {name}" for name, picture in LED_PICTURES.items()}
NAMES |= {str(picture): name for name, picture in LED_PICTURES.items()}


@pytest.fixture
def bare(start):
    return lambda *args, **options: start(*args, hardware=Hardware.create(oled=False), **options)


def film(game, ms=None):
    """What stands still, or else "moving", and for how long: for `ms`, or up to a question."""
    frames = []
    while len(frames) * STEP_MS < (ms or 20_000) and (ms or not game.poll("ask")):
        game.run(STEP_MS)
        frames.append(str(game.hardware.leds.rows()))
    runs = [(rows, STEP_MS * len(list(run))) for rows, run in groupby(frames)]
    runs = [(NAMES.get(rows) if ms >= STILL_MS else "moving", ms) for rows, ms in runs]
    return [(name, sum(ms for _, ms in run)) for name, run in groupby(runs, lambda run: run[0])]


def stills(game, ms=None):
    return [name for name, _ in film(game, ms) if name not in ("moving", "blank")]


def after(game, keys):
    """The stills from the last key to the next question."""
    *first, last = keys.split()
    game.answer(" ".join(first))
    game.press(last, rest_ms=0)
    return stills(game)


def arrows(game, ms=14_000):
    return {name for name in stills(game, ms) if name.startswith("point")}


def test_no_two_pictures_are_alike():
    assert len({str(picture) for picture in LED_PICTURES.values()}) == len(LED_PICTURES)


def test_each_bet_shows_at_once_and_the_chips_come_within_a_second_and_a_half(bare):
    game = bare()
    assert stills(game, 1500) == ["bet10", "chips"]
    for bet in (20, 50, 100, 200, 10):
        game.answer("A")
        assert game.leds() == f"bet{bet}"


@pytest.mark.parametrize(
    ("stack", "keys", "shown"),
    [
        ("K 6 3 T", "B", "dim 6, king, 3"),
        ("K 6 3 T 5", "B A", "5"),
        ("K 6 3 T Q", "B A", "queen, bust, lose"),
        ("K 6 9 5 3 7", "B B", "dim 5, dim 11, dim 3, dim 14, dim 7, dim 21, lose"),
        ("5 J 6 7 6", "B AB B", "6, 17, dim 7, dim 17, push"),
        ("8 9 8 9 T 2", "B AB B", "hand1, 8, 10"),
        ("8 9 8 9 T 2", "B AB B B", "hand2, 8, 2"),
        ("8 9 8 9 T 2", "B AB B B B", "dim 9, dim 18, 18, push, 10, lose, lose"),
    ],
)
def test_every_card_is_shown_with_whose_it_is_and_then_the_total(bare, stack, keys, shown):
    assert after(bare(stack), keys) == shown.split(", ")


def test_a_broke_player_sees_the_dealers_chips_drop_in_and_waits_for_no_words(bare):
    game = bare("K 9 6 T", bank=10)
    game.answer("B")
    game.press("B", rest_ms=0)
    shown = film(game)
    assert "dim chips" in dict(shown)
    assert max(ms for name, ms in shown if name == "moving") <= 2000


def test_your_cards_rise_and_the_dealers_drop(bare):
    game = bare("8 8 8 8")
    game.press("B", rest_ms=0)
    frames = [(game.run(STEP_MS), game.hardware.leds.rows())[1] for _ in range(150)]
    edges = [rows for rows, _ in groupby(frames) if sum(map(any, rows)) == 1]
    assert [list(map(max, rows)) for rows in edges[:2]] == [[3, 0, 0, 0, 0], [0, 0, 0, 0, 9]]


def test_only_a_blackjack_is_a_firework(bare):
    natural, drawn = bare("A 9 K 7"), bare("5 9 6 8 K")
    natural.press("B")
    drawn.answer("B")
    drawn.press("A")
    assert natural.watch_leds(3500).count("star") == 3
    assert {"21", "star"} & set(drawn.watch_leds(3500)) == {"21"}


@pytest.mark.parametrize(
    ("stack", "shown"),
    [
        ("T 6 6 T", "16, dim 6"),
        ("A 6 5 T", "16, ace, 16, dim 6"),
        ("8 6 8 T", "16, split, 16, dim 6"),
    ],
)
def test_a_soft_hand_and_a_pair_can_be_told(bare, stack, shown):
    game = bare(stack)
    game.answer("B")
    assert stills(game, 3400)[: shown.count(",") + 1] == shown.split(", ")


@pytest.mark.parametrize(
    ("stack", "keys", "needed"),
    [
        ("T 6 2 T", "B", {"12", "dim 6"}),
        ("8 6 8 T", "B", {"16", "dim 6"}),
        ("T A 2 5", "B", {"insure", "12", "dim ace"}),
        ("T 6 2 T", "B AB A", {"surrender", "12", "dim 6"}),
    ],
)
def test_a_question_holds_still_and_keeps_the_dealer_in_sight_even_with_help(
    bare, stack, keys, needed
):
    game = bare(stack)
    game.answer(keys)
    shown = film(game, 28_000)
    assert sum(ms for name, ms in shown if name in needed) > 14_000
    away = groupby(shown, lambda run: run[0].startswith("dim"))
    assert max(sum(ms for _, ms in runs) for seen, runs in away if not seen) <= 4000


def test_the_card_to_bet_on_is_shown_even_to_a_player_who_skips(bare):
    game = bare("T 9 7 J Q", "bet=first")
    game.answer("B")
    game.press("B")
    assert after(game, "B")[-1] == "queen"


@pytest.mark.parametrize("bank", [500, 99_990])
def test_from_a_stand_to_the_next_bet_is_about_five_seconds_with_little_scrolling(bare, bank):
    game = bare("T 6 7 T 3", bank=bank)
    game.answer("B")
    game.press("B", rest_ms=0)
    shown = film(game)
    assert sum(ms for _, ms in shown) < 5600
    assert 1000 < max(ms for name, ms in shown if name == "moving") <= 2000


@pytest.mark.parametrize(("key", "ms"), [("A", 200), ("B", 1700), ("AB", 3000), ("A", 3700)])
def test_a_press_at_any_point_of_a_result_only_skips_it(bare, key, ms):
    game = bare("T 9 7 J")
    game.answer("B")
    game.press("B", rest_ms=ms - 100)
    assert game.lines[-1] != "ask what=bet"
    game.press(key, rest_ms=0)
    assert game.wait_for("ask", 600) == "ask what=bet"
    game.run(500)
    assert game.lines[-2:] == ["offer stake=10 bank=490", "ask what=bet"]


def test_skipping_still_shows_who_won(bare):
    game = bare("T 2 7 3 4 5 6")
    game.answer("B")
    game.press("B")
    assert after(game, "A") == ["lose"]


def test_a_button_is_explained_until_it_has_been_used(bare):
    game = bare("2 6 3 T 4 T T 6 2 T")
    game.answer("B A")
    assert arrows(game) == {"point-b", "point-both"}
    game.answer("B B")
    assert set(stills(game, 15_000)) == {"12", "dim 6"}
