"""What `bitjack replay` and the caption make of the logs of real rides."""

import io
import random

import pytest

from bitjack.log.caption import caption
from bitjack.log.events import parse_line
from bitjack.log.reader import read_events
from bitjack.log.state import GameState
from support.full import FullGame
from support.logs import as_bytes
from support.ride import FARES, LOSE, PAUSED, PERKS, WIN, number_with, press_b_until, saved


@pytest.fixture
def replay(bitjack, tmp_path):
    def replay(lines):
        (tmp_path / "ride.log").write_bytes(as_bytes(lines))
        return bitjack("replay", tmp_path / "ride.log")

    return replay


@pytest.fixture(scope="module")
def log():
    """A round, then a ride that is paused for another round, cut by a reset, and given up."""
    sevens = "7H TS 7C 9D "
    files = saved(offers="sevens ties", state=PAUSED, chips=50)
    game = FullGame(WIN + sevens + LOSE + WIN + WIN, files=files, oled=False)
    game.answer("B B L B A B B B")
    game.menu("pause")
    game.answer("B B L B A")
    game.restart()
    game.menu("perks", "back")
    game.menu("perks", "get-off")
    game.answer("A")
    game.board.close()
    return game.lines


def test_replay_accepts_a_ride_that_is_paused_cut_and_given_up(replay, log):
    status, out, err = replay(log)
    assert (status, err) == (0, ""), out
    assert "route 1, stop 1, score 50" in out


@pytest.mark.parametrize(
    ("true", "doctored"),
    [
        ("fare=20 paid=yes chips=40", "fare=5 paid=yes chips=55"),
        ("fare=20 paid=yes chips=40", "fare=20 paid=yes chips=60"),
        ("net=-10 chips=40", "net=10 chips=60"),
        ("ridecard to=1 card=9C", "ridecard to=1 card=AC"),
        ("ridebet round=1 stake=10", "ridebet round=1 stake=20"),
        ("name=sevens net=20 chips=60", "name=sevens net=30 chips=70"),
        ("bonus name=sevens", "note name=sevens"),
        ("perk name=sevens", "perk name=aces"),
        ("stop=1 hand=0 chips=40", "stop=1 hand=0 chips=900"),
        ("perks=sevens", "perks=next,sevens"),
        ("dealer=17 soft=stand payout=3:2 double=no", "dealer=19 soft=stand payout=3:2 double=no"),
        ("end=quit score=50", "end=quit score=900"),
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
    game.answer("L B" + " B" * 8)
    game.menu("get-off")
    game.answer("A")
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
    pause = log.index("ridepause route=1")
    resumed = next(line for line in log[pause:] if line.startswith("ride "))
    changed = [*log[: pause + 1], log[0], resumed.replace("chips=40", "chips=210")]
    assert "had 40 chips before the board restarted, and has 210 after" in replay(changed).out


def test_replay_says_when_a_ride_is_somewhere_else_after_a_restart(replay, one_ride):
    last_result = max(n for n, line in enumerate(one_ride) if line.startswith("rideresult"))
    unfinished = one_ride[: last_result + 1]
    out = replay(unfinished * 2).out
    assert "and is at stop 0, hand 0 after" in out and "Every round agrees" not in out
    assert "Every round agrees" in replay([*unfinished, "newplayer bank=500", *unfinished]).out


def test_a_narrow_window_may_wrap_the_long_lines(log):
    whole = [event.values for event in read_events(io.BytesIO(as_bytes(log)))]
    for width in range(72, 121):
        rows = [line[at : at + width].strip() for line in log for at in range(0, len(line), width)]
        assert [event.values for event in read_events(io.BytesIO(as_bytes(rows)))] == whole


def test_a_hand_that_a_reset_plays_again_is_counted_once(replay):
    game = FullGame(WIN * 2, oled=False)
    game.answer("L B B")
    game.press("B")
    game.wait_for("rideresult")
    game.restart()
    game.board.close()
    results = game.events("rideresult")
    assert results[0] == results[1]
    out = replay(game.lines).out
    assert f"ride hands  {len(results) - 1}\n" in out and "Every round agrees" in out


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
    game.answer("A B")
    assert replay(game.lines).status == 0
    status, out, _ = replay([line.replace(true, doctored) for line in game.lines])
    assert status == 1 and cause in out


@pytest.mark.parametrize(
    ("stack", "chips", "best"), [(WIN, FARES[6] - 10, "won"), (LOSE, 400, "stop 6")]
)
def test_replay_accepts_a_ride_won_or_lost(replay, aboard, stack, chips, best):
    game = aboard(stack, oled=False, stop=6, hand=3, chips=chips)
    press_b_until(game, "rideover")
    status, out, _ = replay(game.lines)
    assert status == 0 and f"route 1, {best}" in out


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_replay_accepts_any_presses_and_resets(replay, seed):
    chance = random.Random(seed)
    perks = " ".join(chance.sample(PERKS, 4))
    game = FullGame(files=saved(stop=3, chips=500, perks=perks), oled=seed > 0)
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
    assert status == 0 and "restarted" not in out, out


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
    assert found[3] == "The Town ride? / A no  B board  A+B other rides"
    assert found[4:6] == [
        "Take a perk | Chips 50 | Inspector: each hit costs 1 bet"
        " / A each 7 pays 1 bet  B a tie pays 3 bets  A+B yours",
        "Dealer 10♠ ?? | You 7♥ 7♣ = 14 / Fare 20 in 3 hands | Chips 50 | Bet 10"
        " | A hit  B stand  A+B more",
    ]
    assert found[-2:] == [
        f"Ride {number_with('hits')} | Got off | Score 50 / A done  B ride again",
        "No cards yet / Bank 750 | Bet 10 | A next bet  B deal  A+B menu",
    ]


def test_the_caption_names_the_gifts_and_the_looks(aboard):
    game = aboard("8H 6S 8C KD 3H", stop=2, perks="next", offers="hole split")
    game.answer("A")
    choice, move = captions(game.lines)
    assert "A see the hole card (+40)" in choice
    assert move.startswith("Dealer 6♠ ?? | You 8♥ 8♣ = 16 | Hole K♦ | Next 3♥ / Fare 40 in 3")
