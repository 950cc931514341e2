"""A ride survives a loss of power, which gains nothing and loses nothing."""

import pytest

from support.ride import FARES, press_b_until

SPLITS = 1028  # a ride whose first hand after stop 2 is a pair
PLAY = ("rideresult", "bonus", "stop", "perk", "rideover")


def test_a_hand_comes_back_with_its_cards_and_moves(aboard):
    game = aboard(stop=2, perks="next split", number=SPLITS)
    game.answer("AB B")
    before = game.events("ridecard", "rideact")
    assert game.restart() == "ask what=move"
    assert game.events("ridecard", "rideact") == before * 2
    assert game.events("ride")[1] == game.events("ride")[0]


def test_the_perks_on_offer_stay_the_same(aboard):
    game = aboard(hand=2)
    press_b_until(game, "perk")
    assert game.restart() == "ask what=perk"
    assert len({line for line in game.events("offer") if " a=" in line}) == 1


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


@pytest.mark.slow
@pytest.mark.parametrize(
    ("ride", "keys"),
    [
        ({"stop": 2, "perks": "next split", "number": SPLITS}, "AB B"),
        ({"stop": 2, "perks": "double sevens ties"}, "AB B"),
        ({"stop": 2, "hand": 2, "perks": "bust"}, "B"),  # into a stop
        ({"stop": 2, "offers": "hole split"}, "A"),
    ],
)
def test_after_a_cut_at_any_point_the_press_either_counts_in_full_or_showed_nothing(
    aboard, ride, keys
):
    game = aboard(oled=False, **ride)
    *first, last = keys.split()
    game.answer(" ".join(first))
    unpressed = game.board.read_files()
    cuts = list(saves_after(game, last))
    ends = [outcome(aboard(files=files, oled=False)) for files in (unpressed, cuts[-1][0])]
    assert ends[0] != ends[1]
    for files, lines in cuts:
        shown = any(line.startswith(("ridecard", "look", *PLAY)) for line in lines)
        assert outcome(aboard(files=files, oled=False)) in ends[shown:]


def outcome(game):
    """Once a board has caught up with its save: the ride, and the moves of any unfinished hand."""
    game.restart()
    since = max(n for n, line in enumerate(game.lines) if line.startswith("boot"))
    return [line for line in game.lines[since:] if line.startswith(("ride", "ask"))]


@pytest.mark.slow
def test_no_cut_at_the_terminus_loses_the_win_or_touches_the_bankroll(aboard):
    cuts = list(saves_after(aboard(stop=6, chips=FARES[6] + 500, oled=False), "B"))
    for files, _ in cuts:
        after = aboard(files=files, oled=False)
        while (what := after.last("ask")["what"]) != "bet":
            after.answer("B" if what == "move" else "A")
        assert after.last("offer")["bank"] == "730"
        after.answer("L")
        assert after.last("offer")["route"] == "2"
    assert len(cuts) > 6
