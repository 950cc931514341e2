"""A round that loses its power carries on, and the player gains and loses nothing by it."""

import pytest

from support.game import saved
from support.runtimes import on_runtime

ROUNDS = {
    "split and double": ("8H 6S 8C TD 3S TS 9D 7H", "", "A B AB B AB B B"),
    "insurance": ("TH AS 2C 5D 9H KD 4C", "", "B A A"),
    "first card": ("AH 9S 5C 3D 4H KD", "bet=first", "B A B"),
}


def cards(lines):
    return [line for line in lines if line.startswith("card")]


def story(lines):
    return [line for line in lines if line.startswith(("bet", "card", "act", "result"))]


def power_cuts(game, keys):
    """Play a round. For each save: the files, and all that was logged before the next save."""
    cuts, run = {}, game.run

    def watching(ms):
        for _ in range(int(ms // 2)):
            run(2)
            cuts[tuple(sorted(game.board.read_files().items()))] = list(game.lines)

    game.run = watching
    game.answer(keys)
    return [(dict(files), lines) for files, lines in cuts.items()]


@pytest.mark.parametrize("name", ROUNDS)
def test_whatever_has_been_seen_comes_back_after_a_cut_at_any_point(start, name):
    stack, rules, keys = ROUNDS[name]
    whole = start(stack, rules, oled=False)
    cuts = power_cuts(whole, keys)
    result = whole.events("result")[0]
    assert len(cuts) >= 4
    for files, lines in cuts:
        again = start("", rules, files=files, oled=False)  # with a shoe that is not stacked
        if result in lines:
            assert again.last("offer")["bank"] == whole.last("result")["bank"]
            assert not again.events("bet")
        else:
            assert story(again.lines)[: len(story(lines))] == story(lines)


def test_a_reset_brings_back_the_same_question_and_picture_and_the_round_counts_once(start):
    game = start("8H 6S 8C TD 3S TS 9D")
    game.answer("B AB B AB B")
    picture = game.screen.rows
    assert game.restart() == "ask what=move" and game.screen.rows == picture
    game.answer("B")
    assert game.statistics()["rounds"] == "1"


def test_the_hole_card_is_the_same_after_a_reset(start):
    game = start("TH 6S 9C 4D")
    game.answer("B")
    again = start(files=game.board.read_files())
    again.answer("B")
    assert "card to=0 card=4D" in again.lines


def test_a_cut_while_a_round_is_being_played_again_loses_none_of_it(start):
    game = start("2H 6S 3C TD 4H 5D")
    game.answer("B A A")
    game.board.reset()
    game.wait_for("card")
    game.restart()
    assert game.events("resume") == ["resume moves=2"] * 2
    assert game.screen.total(4) == 14


def test_a_move_whose_save_was_cut_short_is_asked_for_again(start):
    game = start("2H 6S 3C TD 4H")
    game.answer("B")
    before = game.board.read_files()
    game.answer("A")
    torn = {
        name: text[: None if before.get(name) == text else -3]
        for name, text in game.board.read_files().items()
    }
    again = start(files=torn)
    assert len(cards(again.lines)) == 3 and again.lines[-1] == "ask what=move"


def test_a_reset_is_no_way_to_leave_a_first_card_behind(start):
    game = start("2H")
    game.menu("table", "bus-stop")
    game.menu("table", "casino")
    again = start(files=game.board.read_files())
    assert again.last("rules")["bet"] == "first" and cards(again.lines) == ["card to=1 card=2H"]


def test_a_round_that_raises_an_error_is_not_played_again(start, monkeypatch):
    game = start("2H 6S 3C TD")
    game.answer("B")
    with monkeypatch.context() as patch:
        patch.setattr(game.hardware.i2c, "write", lambda *args: 1 // 0)
        game.press("A")
        game.wait_for("ZeroDivisionError")
    assert game.wait_for("ask") == "ask what=bet" and not game.events("resume")


def test_the_coach_does_not_count_a_move_twice(start):
    game = start("2H 6S 3C TD 4H")
    game.menu("coach")
    game.answer("AB B A")
    game.restart()
    game.answer("B")
    assert game.statistics()["accuracy"] == "50%"


def test_a_round_from_a_build_with_other_rules_is_dropped(start):
    game = start(rules="decks=2,bet=first")
    again = start(files=game.board.read_files())
    assert not again.events("resume", "card")


def test_a_bet_that_the_chips_no_longer_cover_is_asked_for_again(start):
    """A V1 may have played on with the same save."""
    game = start("2H 6S 3C TD")
    game.answer("A A A B")
    _, _, sequence, _, *rest = map(int, game.board.read_files()["save1"].split())
    again = start(files=saved(sequence, 50, *rest))
    assert again.lines[-2:] == ["offer stake=10 bank=50", "ask what=bet"]


@pytest.mark.slow
def test_on_the_real_runtime_a_round_survives_a_power_cut_and_a_replugged_oled():
    driver = on_runtime("v2")
    driver.wait_for("ask")
    driver.answer("B")
    hardware, dealt = driver.board.hardware, cards(driver.lines)
    picture = hardware.oled.picture()
    driver.board.cut_power()
    hardware.plug_oled(False)
    driver.board.reset()
    assert driver.wait_for("ask") == "ask what=move"
    assert "resume moves=0" in driver.lines and cards(driver.lines) == dealt * 2
    hardware.plug_oled(True)
    driver.run(1000)
    assert hardware.oled.picture() == picture
