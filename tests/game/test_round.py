"""Controls and the log, which are the same in both editions."""

from importlib.metadata import version

import pytest

from bitjack.source.rules import Rules

STORY = ("shuffle", "ask", "bet", "card", "act", "result", "restake")


def test_the_log_of_a_round(start):
    game = start("9H 6S TC KD 8D")
    game.answer("B B")
    assert game.lines[0].startswith(
        f"boot game=blackjack version={version('bitjack')} board=v2 oled=yes"
    )
    assert game.lines[1] == "rules " + Rules().text(" ")
    assert game.events(*STORY) == [
        "shuffle count=1",
        "ask what=bet",
        "bet round=1 stake=10",
        "card to=1 card=9H",
        "card to=0 card=6S",
        "card to=1 card=TC",
        "ask what=move",
        "act hand=1 move=stand",
        "card to=0 card=KD",
        "card to=0 card=8D",
        "result round=1 net=10 bank=510",
        "ask what=bet",
    ]


@pytest.mark.parametrize(
    ("stack", "keys", "moves", "net"),
    [
        ("5 6 6 T 9 T", "B AB B", "double", 20),
        ("8 9 8 T T T", "B AB B B B", "split stand stand", -20),
        ("T T 6 T", "B AB A B", "surrender", -5),
        ("T T 6 T 5", "B AB AB A", "hit", 10),
        ("T A 9 K", "B A", "insure", 0),
        ("T A 9 K", "B AB B", "", -10),
        ("A 6 K 5", "A A B", "", 75),
    ],
)
def test_buttons_make_moves(start, stack, keys, moves, net):
    game = start(stack)
    assert game.answer(keys) == "ask what=bet"
    assert [line.split("move=")[1] for line in game.events("act")] == moves.split()
    assert int(game.last("result")["net"]) == net


def test_more_lists_the_legal_moves_and_wraps(lean):
    game = lean("T 6 2 T")
    game.answer("B AB A A A")
    offered = [line.split("move=")[1] for line in game.events("offer") if "move=" in line]
    assert offered == ["double", "surrender", "back", "double"]
    assert game.answer("A A B") == "ask what=move"


def test_aces_that_may_split_again_cannot_hit(start):
    game = start("A 6 A T A", "resplit_aces=yes")
    game.answer("B AB B")
    assert game.answer("A") == "ask what=move"
    assert game.events("act") == ["act hand=1 move=split"]


def test_the_bet_wraps_stays_and_falls_to_what_you_can_afford(start):
    game = start("T T 9 9 T T 8 T", bank=130)
    game.answer("A A A A")
    assert game.last("offer")["stake"] == "10"
    game.answer("A A A B B B B")
    assert game.events("bet") == ["bet round=1 stake=100", "bet round=2 stake=100"]
    assert game.last("offer") == {"stake": "20", "bank": "30"}


def test_a_broke_player_is_staked_again(start):
    game = start("8 T 8 9", bank=16)
    game.answer("B B")
    assert game.events(*STORY)[-3:] == [
        "result round=1 net=-10 bank=6",
        "restake bank=500",
        "ask what=bet",
    ]


def test_the_first_card_comes_before_the_bet_and_stays(start):
    game = start("AH 9S KC 9D 5H", "bet=first")
    game.answer("A B")
    assert game.events("bet", "card", "result") == [
        "card to=1 card=AH",
        "bet round=1 stake=20",
        "card to=0 card=9S",
        "card to=1 card=KC",
        "card to=0 card=9D",
        "result round=1 net=30 bank=530",
        "card to=1 card=5H",
    ]


@pytest.mark.parametrize("steps", ["A AB B", "B AB A", "A AB A", "AB B", "B AB"])
def test_both_buttons_100_ms_apart_are_one_press(start, steps):
    game = start("T 6 2 T")
    game.answer("B")
    for held in steps.split():
        game.hardware.buttons.hold(held)
        game.run(100)
    game.hardware.buttons.hold("")
    assert game.wait_for("ask") == "ask what=more"
    game.run(1000)
    assert game.events("act") == []


def test_a_double_tap_does_not_deal_another_round(start):
    game = start("T 6 9 T T")
    game.answer("B")
    game.press("B")
    game.wait_for("result")
    game.press("B")
    game.run(8000)
    assert len(game.events("bet")) == 1


def test_a_button_held_from_before_a_question_does_not_answer_it(start):
    game = start("T A 9 5")
    game.press("B")
    game.hardware.buttons.hold("A")
    game.run(4000)
    game.hardware.buttons.hold("")
    game.run(4000)
    assert game.events("ask", "act")[-1] == "ask what=insurance"
