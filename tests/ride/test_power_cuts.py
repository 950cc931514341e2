"""A ride survives a loss of power, and no reset improves it."""

import pytest

from support.ride import LOSE, WIN


def resumed(game):
    game.restart()
    return game.last("ride")


def test_between_hands_nothing_is_lost(aboard):
    game = aboard(WIN, stop=2, perks="hole double")
    game.answer("B B")
    resumed(game)
    assert game.events("ride")[-1] == (
        "ride route=1 stop=2 hand=1 chips=210 perks=hole,double resumed=yes cut=no"
    )


@pytest.mark.parametrize(("keys", "chips"), [("B", "190"), ("B AB B", "180")])
def test_a_hand_cut_short_loses_all_that_it_staked_and_only_once(aboard, keys, chips):
    game = aboard("8H 6S 8C KD 3H", stop=1, perks="split")
    game.answer(keys)
    for cut in ("yes", "no"):
        ride = resumed(game)
        assert (ride["hand"], ride["chips"], ride["cut"]) == ("1", chips, cut)


def test_the_perks_on_offer_stay_the_same(aboard):
    game = aboard(WIN, hand=3)
    game.answer("B B")
    for _ in range(4):
        assert game.restart() == "ask what=perk"
    assert len({line for line in game.events("offer") if " a=" in line}) == 1


def test_a_first_card_cannot_be_changed(aboard):
    game = aboard(stop=1, perks="first")
    game.restart()
    game.answer("AB AB")
    game.menu("pause")
    game.answer("L B")
    assert len(game.events("ridecard")) == 4 and len(set(game.events("ridecard"))) == 1


def saves_after(game, key):
    """Press, and yield the files that a cut would leave, with the log so far, as either changes."""
    game.hardware.buttons.hold(key)
    game.run(100)
    game.hardware.buttons.hold("")
    start, last = len(game.lines), None
    while not any(line.startswith("ask") for line in game.lines[start:]):
        game.run(1)
        now = game.board.read_files(), game.lines[start:]
        if now != last:
            yield (last := now)


def cut_at_every_point(aboard, game, key):
    """What had been logged at each cut, and the board that starts up after it."""
    for files, lines in list(saves_after(game, key)):
        after = aboard(files=files, oled=False)
        yield " ".join(lines), after


@pytest.mark.slow
def test_no_cut_in_a_deal_shows_a_card_for_nothing(aboard):
    seen = set()
    for log, after in cut_at_every_point(aboard, aboard(LOSE), "B"):
        seen.add(state := (after.last("ride")["hand"], after.last("ride")["chips"]))
        assert state == ("1", "190") or "ridecard" not in log
    assert seen == {("0", "200"), ("1", "190")}


@pytest.mark.slow
def test_no_cut_in_a_double_shows_its_card_at_the_single_stake(aboard):
    game = aboard("5H TS 6C TD 2H", stop=1, perks="double")
    game.answer("B AB")
    seen = set()
    for log, after in cut_at_every_point(aboard, game, "B"):
        seen.add(chips := after.last("ride")["chips"])
        assert chips == "180" or "ridecard" not in log
    assert seen == {"190", "180"}


@pytest.mark.slow
def test_no_cut_near_a_stop_skips_the_fare_or_pays_it_twice(aboard):
    game = aboard(WIN, stop=2, hand=3)
    game.answer("B")
    seen = set()
    for log, after in cut_at_every_point(aboard, game, "B"):
        assert after.asked == "ask what=perk"
        chips = (after.last("stop") if after.events("stop") else after.last("ride"))["chips"]
        assert chips == "160" or "rideresult" not in log
        assert after.last("offer") == game.last("offer") or "stop" not in log
        seen.add(chips)
    assert seen == {"140", "160"}


@pytest.mark.slow
def test_no_cut_gives_both_perks_or_a_gift_twice(aboard):
    seen = set()
    for _, after in cut_at_every_point(aboard, aboard(stop=2, offers="hole split"), "B"):
        seen.add((after.asked, after.last("ride")["perks"], after.last("ride")["chips"]))
    assert seen == {("ask what=perk", "none", "200"), ("ask what=bet", "split", "240")}


@pytest.mark.slow
def test_no_cut_at_the_terminus_loses_the_win_or_touches_the_bankroll(aboard):
    game = aboard(WIN, stop=6, hand=3, chips=500)
    game.answer("B")
    cuts = 0
    for log, after in cut_at_every_point(aboard, game, "B"):
        if after.asked == "ask what=rideover":
            assert after.last("rideover")["score"] == "990" or "rideresult" not in log
            after.answer("B")
        assert after.last("offer")["bank"] == "730"
        after.answer("L")
        assert after.last("offer")["route"] == "2"
        cuts += 1
    assert cuts > 6
