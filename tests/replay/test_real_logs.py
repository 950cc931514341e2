"""Replay, on what the game itself prints."""

import csv
import io
import random

import pytest
from rich.console import Console

from bitjack.board.monitor.view import View
from bitjack.log.reader import read_events
from bitjack.log.replay.log_check import LogCheck
from bitjack.source.rules import Rules
from host_sim.board import Hardware
from support.full import pick, scroll_to
from support.game import Game
from support.logs import as_bytes, problems, random_log, rounds_in

AUTOPLAY = [
    f"rules {Rules.parse('decks=1').text(' ')}",
    "autoplay table=custom play=chart stakes=first-card dealer=16 chips=10000",
    "auto round=1 stake=10 net=-10 chips=9990",
    "auto round=2 stake=100 net=150 chips=10140",
    "auto round=3 stake=10 net=0 chips=10140",
    "autodone rounds=3 staked=120 net=140",
]


def fidget(full, rules):
    """Press anything at any time, with a reset now and then."""
    chance = random.Random(1)
    game = Game(rules=rules, full=full, bank=30, hardware=Hardware.create(oled=False, seed=1))
    with game.board:
        for table in ("casino", "one-deck", "bus-stop") * full:  # random presses seldom change it
            game.answer("AB")
            pick(game, "table", table)
            played = len(game.events("result"))
            while game.last("ask")["what"] != "bet" or len(game.events("result")) == played:
                game.answer("B")
        if full:  # and they seldom start autoplay, which the first of them then stops
            game.answer("AB")
            pick(game, "autoplay")
            scroll_to(game, "start")
            game.press("B")
            game.wait_for("auto ")
        for press in range(1, 2001):
            game.press(*chance.choices(["A", "B", "AB"], [7, 10, 2]))
            game.run(chance.uniform(0, 400))
            if press % 200 == 0:
                game.restart()
    return game


@pytest.mark.parametrize(("full", "rules"), [(False, "peek=no,bet=first"), (True, "")])
def test_a_long_game_agrees_with_the_rules(full, rules):
    game = fidget(full, rules)
    rounds = rounds_in(game.lines)
    assert problems(game.lines) == []
    assert len(rounds) == len(game.events("result")) > 50
    assert game.events("restake")
    if full:
        assert len({round_.rules for round_ in rounds}) == 3  # every table in the menu
        events = read_events(io.BytesIO(as_bytes(game.lines)))
        autoplayed = [f for f in LogCheck().follow(events) if getattr(f, "autoplayed", False)]
        assert len(autoplayed) == len(game.events("auto")) > 0
        assert not any(round_.problem for round_ in autoplayed)


def test_autoplay_rounds_are_kept_apart(tmp_path, bitjack):
    log, table = tmp_path / "game.log", tmp_path / "rounds.csv"
    log.write_bytes(as_bytes(AUTOPLAY))
    status, out, err = bitjack("replay", log)
    assert status == 1
    assert "add --autoplay" in err

    log.write_bytes(as_bytes(random_log(2) + AUTOPLAY))
    status, out, err = bitjack("replay", log)
    assert status == 0
    assert "autoplay    3 more" in out

    status, out, err = bitjack("replay", log, "--autoplay", "--csv", table)
    assert status == 0
    assert "net         +140" in out
    rows = list(csv.DictReader(table.read_text().splitlines()))
    assert [row["bank"] for row in rows] == ["9990", "10140", "10140"]
    assert [rows[0][key] for key in ("decks", "dealer", "bet")] == ["1", "16", "first"]


def test_autoplay_chips_must_add_up(tmp_path, bitjack):
    log = tmp_path / "game.log"
    log.write_bytes(as_bytes(AUTOPLAY).replace(b"chips=9990", b"chips=9900"))
    status, out, err = bitjack("replay", log, "--autoplay")
    assert status == 1
    assert out.startswith("line 3: autoplay round 1 disagrees") and "in 1 place" in err


def test_each_seat_of_a_simulated_party(tmp_path, bitjack):
    party = ["--game", "radio", "--boards", "2", "--seed", "1"]
    status, out, err = bitjack("play", *party, "--keys", "B B B B")
    assert status == 0
    log = tmp_path / "party.log"
    log.write_text(out)

    status, out, err = bitjack("replay", log)
    assert status == 1
    assert "choose one with --board" in err
    for board in "12":
        status, out, err = bitjack("replay", log, "--board", board)
        assert status == 0
        assert f"rounds      {log.read_text().count(f'[{board}] result')}\n" in out
    status, out, err = bitjack("replay", log, "--board", "3")
    assert status == 1
    assert "check --board" in err


@pytest.mark.parametrize("colours", [None, "standard"])
def test_text_copied_from_the_monitors_window(colours):
    log, window = random_log(20), io.StringIO()
    View(Console(file=window, force_terminal=True, color_system=colours)).feed(as_bytes(log))
    assert "♥" in window.getvalue()
    copied = rounds_in(window.getvalue().encode())
    assert [(r.hands, r.bank) for r in copied] == [(r.hands, r.bank) for r in rounds_in(log)]
