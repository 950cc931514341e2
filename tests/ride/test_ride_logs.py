"""What `bitjack replay` and the caption make of the logs of real rides."""

import random
import re

import pytest

from bitjack.log.caption import caption
from bitjack.log.events import parse_line
from bitjack.log.state import GameState
from support.full import FullGame
from support.logs import as_bytes
from support.ride import LOSE, PERKS, WIN, press_b_until, saved


@pytest.fixture
def replay(bitjack, tmp_path):
    def replay(lines):
        (tmp_path / "ride.log").write_bytes(as_bytes(lines))
        return bitjack("replay", tmp_path / "ride.log")

    return replay


@pytest.fixture(scope="module")
def log():
    """A round, then a ride that is paused for another round, cut by a reset, and given up."""
    game = FullGame(WIN + WIN + LOSE + WIN + WIN + WIN, oled=False)
    game.answer("B B L B B B B B")
    game.menu("pause")
    game.answer("B B L B B B B B A B")
    game.restart()
    game.menu("get-off")
    game.answer("B")
    game.board.close()
    return game.lines


def test_replay_accepts_a_ride_that_is_paused_cut_and_given_up(replay, log):
    assert [line.split()[-1] for line in log if line.startswith("ride ")][-1] == "cut=yes"
    status, out, err = replay(log)
    assert (status, err) == (0, ""), out
    assert "route 1, stop 1, score 10" in out


@pytest.mark.parametrize(
    ("true", "doctored"),
    [
        ("fare=10 paid=yes chips=210", "fare=5 paid=yes chips=215"),
        ("fare=10 paid=yes chips=210", "fare=10 paid=yes chips=220"),
        ("net=-10 chips=200", "net=10 chips=220"),
        ("ridecard to=1 card=9C", "ridecard to=1 card=AC"),
        ("ridebet round=1 stake=10", "ridebet round=1 stake=200"),
        ("hand=2 chips=200", "hand=2 chips=900"),
        ("hand=2 chips=200 perks=none", "hand=2 chips=200 perks=next"),
        ("payout=1:1", "payout=3:2"),
        ("score=10", "score=900"),
        ("offer a=", "offer a=no"),
    ],
)
def test_replay_catches_a_doctored_ride(replay, log, true, doctored):
    text = "\n".join(log)
    assert true in text
    status, out, _ = replay(text.replace(true, doctored, 1).splitlines())
    assert status == 1 and "line" in out


@pytest.fixture(scope="module")
def one_ride():
    game = FullGame(WIN * 6, oled=False)
    game.answer("L B" + " B" * 13)
    game.menu("get-off")
    game.answer("B")
    game.board.close()
    return game.lines


def test_replay_counts_the_hands_that_it_could_not_check(replay, one_ride):
    bets = [n for n, line in enumerate(one_ride) if line.startswith("ridebet")]
    out = replay([*one_ride[: bets[2]], "<DAPLink:Overflow>", *one_ride[bets[2] :]]).out
    assert f"not checked {len(bets) - 2} of" in out and "Every other round agrees" in out
    out = replay(one_ride[bets[0] :]).out
    assert f"not checked {len(bets)} of" in out and "No round could be checked" in out


@pytest.mark.parametrize("word", ["ride", "stop", "perk", "rideover"])
def test_one_bad_line_in_a_rides_progress_is_reported_once(replay, one_ride, word):
    at = next(n for n, line in enumerate(one_ride) if line.startswith(f"{word} "))
    before, line, after = one_ride[:at], one_ride[at], one_ride[at + 1 :]
    short = " ".join(pair for pair in line.split() if not pair.startswith("chips="))
    assert "looks damaged in 1 place" in replay([*before, short, *after]).err
    wrong = line.replace("chips=", "chips=9")
    assert "disagrees with the rules in 1 place" in replay([*before, wrong, *after]).err
    assert replay([*before, f"Ann's {word}", line, *after]).status == 0


def test_replay_writes_no_empty_file_for_rides_alone(bitjack, tmp_path, one_ride):
    for name in ("ann.log", "bob.log"):
        (tmp_path / name).write_bytes(as_bytes(one_ride))
    for log, option, name in (("ann.log", "--csv", "o.csv"), ("", "--plot", "o.png")):
        status, _, err = bitjack("replay", tmp_path / log, option, tmp_path / name)
        assert status == 1 and "rides" in err and not (tmp_path / name).exists()


def test_replay_says_when_a_restart_changes_a_rides_chips(replay, log):
    assert "restarted" not in replay(log).out
    *before, resumed = (n for n, line in enumerate(log) if line.startswith("ride "))
    changed = [*log[:resumed], re.sub(r"chips=\d+", "chips=900", log[resumed])]
    assert "chips before the board restarted, and has 900 after" in replay(changed).out
    pause = log.index("ridepause route=1")
    boot = next(line for line in log if line.startswith("boot"))
    changed = [*log[: pause + 1], boot, log[before[-1]].replace("chips=200", "chips=210")]
    assert "had 200 chips before the board restarted, and has 210 after" in replay(changed).out


@pytest.mark.parametrize(
    ("true", "doctored", "cause"),
    [
        ("hole=KD", "hole=KS", "the hole card is KD"),
        ("next=3H", "next=4H", "the next card is 3H"),
        ("perks=next,hole", "perks=next", "a perk that was not taken"),
    ],
)
def test_replay_holds_a_look_to_the_cards_that_come(replay, aboard, true, doctored, cause):
    game = aboard("8H 6S 7C KD 3H 9C", oled=False, stop=2, perks="next hole")
    game.answer("B A B")
    assert replay(game.lines).status == 0
    status, out, _ = replay([line.replace(true, doctored) for line in game.lines])
    assert status == 1 and cause in out


@pytest.mark.parametrize(("stack", "chips", "best"), [(WIN, 500, "won"), (LOSE, 400, "stop 6")])
def test_replay_accepts_a_ride_won_or_lost(replay, aboard, stack, chips, best):
    game = aboard(stack, oled=False, stop=6, hand=3, chips=chips)
    press_b_until(game, "rideover")
    status, out, _ = replay(game.lines)
    assert status == 0 and f"route 1, {best}" in out


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_replay_accepts_any_presses_and_resets(replay, seed):
    chance = random.Random(seed)
    perks = " ".join(chance.sample(PERKS[2:], 4))
    game = FullGame(files=saved(stop=4, chips=2000, perks=perks), oled=seed > 0)
    for _ in range(150):
        at_home = game.last("ask")["what"] == "bet" and "bank" in game.last("offer")
        key = "L" if at_home else chance.choice(["A", "B", "B", "AB"])
        if chance.random() < 0.05:
            game.press(key)
            game.run(chance.randrange(2000))
            game.board.reset()
            game.wait_for("boot")
            game.wait_for("ask")
        else:
            game.answer(key)
    game.board.close()
    assert len(game.events("rideresult")) > 10 and not game.events("Traceback")
    status, out, _ = replay(game.lines)
    assert status == 0 and "the ride had" not in out, out


def captions(lines):
    """The caption at each question."""
    state, found = GameState(), []
    for line in lines:
        state.read(parse_line(line))
        if line.startswith("ask"):
            found.append(" / ".join(" | ".join(phrases) for phrases in caption(state)))
    return found


def test_the_caption_follows_a_ride_and_returns_to_the_bankroll(log):
    found = captions(log)
    assert found[3:7] == [
        "The Town ride? / A no  B board",
        "No cards yet / Fare 10 in 4 hands | Chips 200 | Bet 10 | A next bet  B deal  A+B menu",
        "Dealer 9♠ ?? | You 10♥ 10♣ = 20 / Fare 10 in 4 hands | Chips 200 | Bet 10"
        " | A hit  B stand",
        "Dealer 9♠ 9♦ = 18 | You 10♥ 10♣ = 20 / Fare 10 in 3 hands | Chips 210 | Bet 10 | Won 10"
        " | A next bet  B deal  A+B menu",
    ]
    assert found[-2:] == [
        "The Town ride | Got off | Score 10 / B done",
        "No cards yet / Bank 520 | Bet 10 | A next bet  B deal  A+B menu",
    ]


def test_the_caption_names_the_perks_and_the_looks(aboard):
    game = aboard("8H 6S 8C KD 3H", stop=2, perks="next", offers="hole split")
    game.answer("A B")
    choice, _, move = captions(game.lines)
    assert choice == "Stop 2: take a perk | Chips 200 / A see the hole card  B split a pair"
    assert move.startswith("Dealer 6♠ ?? | You 8♥ 8♣ = 16 | Hole K♦ | Next 3♥ / Fare 50 in 4")
