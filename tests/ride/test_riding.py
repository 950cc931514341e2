"""The Ride on the shim, through its buttons and its displays."""

import pytest

from host_sim.shim.api import display
from support.ride import LOSE, PAUSED, PERKS, WIN, press_b_until

PAIR = "8H 6S 8C KD 3H"


@pytest.mark.parametrize("oled", [True, False])
def test_the_logo_offers_a_ride_which_a_declines_and_b_boards(aboard, oled):
    game = aboard(state=0, oled=oled)
    assert game.answer("L") == "ask what=ride"
    assert game.answer("A") == "ask what=bet" and not game.events("ride")
    game.answer("L B")
    assert game.events("ride") == [
        "ride route=1 stop=0 hand=0 chips=200 perks=none resumed=no cut=no"
    ]


def test_a_finger_that_rests_on_the_logo_asks_once(aboard):
    game = aboard(state=0)
    game.hardware.buttons.hold("L")
    game.wait_for("ask what=ride")
    game.hardware.buttons.hold("LA")
    game.run(100)
    game.hardware.buttons.hold("L")
    game.run(3000)
    assert game.events("ask")[1:] == ["ask what=ride", "ask what=bet"]


def test_the_screen_says_so_at_every_bet(aboard):
    game = aboard(WIN, state=0)
    assert game.screen.says("TOUCH LOGO FOR A RIDE")
    game.answer("B")
    assert not game.screen.says("RIDE")
    game.press("L")
    assert game.answer("B") == "ask what=bet" and game.screen.says("RIDE")


def test_the_menu_offers_it_too(aboard):
    game = aboard(state=0)
    game.menu("ride")
    assert game.last("ask") == {"what": "ride"}
    assert game.screen.says("TOWN") and game.screen.says("BOARD")


def test_it_begins_with_hit_and_stand_alone(aboard):
    game = aboard(PAIR)
    game.answer("B")
    assert game.screen.says("HIT") and not game.screen.says("MORE")
    assert game.answer("AB") == "ask what=move"


def test_perks_bring_moves_and_looks(aboard):
    game = aboard(PAIR, stop=5, perks="next hole double split surrender")
    game.answer("B")
    assert game.events("look") == ["look hole=KD next=3H"]
    assert game.screen.highlights("HOLE") and game.screen.highlights("NEXT")
    game.answer("AB A A A")
    assert [line.split("=")[1] for line in game.events("offer")[1:]] == [
        *("double", "split", "surrender", "back")
    ]
    game.pick("double")
    assert game.events("ridecard")[3:5] == ["ridecard to=1 card=3H", "ridecard to=0 card=KD"]


def test_the_leds_show_a_pair_both_looks_and_how_to_split(aboard):
    game = aboard(PAIR, oled=False, stop=3, perks="next hole split")
    game.answer("B")
    seen = game.watch_leds(12000)
    assert seen[:8] == ["16", "pair", "16", "hole", "dots16", "16", "next", "3"]
    assert "point-both" in seen


def test_the_leds_explain_no_button_that_does_nothing(aboard):
    game = aboard(PAIR, oled=False)
    game.answer("B")
    seen = game.watch_leds(12000)
    assert {"point-a", "point-b"} <= set(seen) and "point-both" not in seen


def test_the_leds_never_call_a_rides_chips_the_bank(aboard, monkeypatch):
    scrolled, frames = [], display.scroll_frames
    monkeypatch.setattr(
        display, "scroll_frames", lambda text, *how: scrolled.append(text) or frames(text, *how)
    )
    game = aboard(oled=False, chips=210, hand=1)
    game.run(30_000)
    assert b"BET 10 $210 FARE 10 IN 3" in scrolled
    assert not any(b"BANK" in words for words in scrolled)
    game.answer("AB")
    game.answer("B")  # pause the ride
    game.run(40_000)
    assert b"BET 10 BANK 730 LOGO:RIDE" in scrolled


def test_the_leds_show_which_perk_is_on_which_button(aboard):
    game = aboard(oled=False, stop=1, offers="hole split")
    assert game.watch_leds(2300) == ["point-a", "hole", "point-b", "split"]


@pytest.mark.parametrize(("key", "name", "gift"), [("A", "hole", 10), ("B", "split", 40)])
def test_a_or_b_takes_a_perk_with_its_gift(aboard, key, name, gift):
    game = aboard(stop=2, offers="hole split")
    assert game.screen.says("HOLE CARD") and game.screen.says("+40 CHIPS")
    assert game.answer("AB") == "ask what=perk"
    game.answer(key)
    assert game.events("perk") == [f"perk name={name} gift={gift} chips={200 + gift}"]


def test_a_bet_stays_within_the_limit_and_the_chips(aboard):
    for ride, bets in (({}, "10 20 10 20"), ({"stop": 6, "chips": 99}, "10 20 50 10")):
        game = aboard(**ride)
        game.answer("A A A")
        assert [line.split()[1][6:] for line in game.events("offer")] == bets.split()


def test_a_fare_is_paid_after_the_fourth_hand(aboard):
    game = aboard(WIN, stop=2, hand=3, chips=40)
    assert game.screen.says("FARE 50 IN 1")
    assert game.answer("B B") == "ask what=perk"
    assert game.events("stop") == ["stop number=3 fare=50 paid=yes chips=0"]


def test_a_missed_fare_puts_you_off_and_the_best_is_kept(aboard):
    game = aboard(LOSE, stop=2, hand=3, chips=50)
    game.answer("B B")
    assert game.events("stop", "rideover") == [
        "stop number=3 fare=50 paid=no chips=40",
        "rideover route=1 stop=2 end=fare score=30 chips=40",
    ]
    assert game.screen.says("PUT OFF!")
    game.restart()
    game.answer("L")
    assert game.screen.says("BEST 30, STOP 2")


def test_a_worse_ride_leaves_the_best_alone(aboard):
    game = aboard(LOSE, stop=1, chips=10, records=[(4, 160)])
    game.answer("B B B L")
    assert game.last("rideover")["end"] == "broke" and game.screen.says("BEST 160, STOP 4")


def test_winning_opens_the_next_route(aboard):
    game = aboard(WIN, stop=6, hand=3, chips=500)
    game.answer("B")
    assert game.notes("B") > 10
    assert game.events("rideover") == ["rideover route=1 stop=7 end=won score=990 chips=110"]
    assert game.screen.says("NEW ROUTE: COAST")
    game.answer("B L AB AB")
    assert game.events("offer")[-3:] == [f"offer route={route} choices=2" for route in (2, 1, 2)]


def test_the_last_route_can_be_won_too(aboard):
    game = aboard(WIN, route=2, stop=6, hand=3, chips=500, records=[(7, 900), (7, 990)])
    game.answer("B B B L")
    assert game.last("offer") == {"route": "3", "choices": "3"}
    assert game.screen.says("BEST 1200, STOP 7")


def test_a_pause_keeps_the_ride_through_other_play_and_a_reset(aboard):
    game = aboard(WIN, stop=2, hand=1, chips=170, perks="hole double")
    game.menu("pause")
    game.answer("B B")
    game.restart()
    assert game.last("offer")["bank"] == "740"
    game.answer("L B")
    assert game.events("ride")[1] == game.events("ride")[0]


@pytest.mark.parametrize("perks", [PERKS[:6], PERKS[2:]])
def test_the_list_names_every_perk_held(aboard, perks):
    game = aboard(stop=6, perks=" ".join(perks))
    game.answer("AB A")
    for _ in perks:
        assert game.answer("A") == "ask what=aboard" and game.screen.says("YOUR PERK")
    game.answer("A")
    assert game.last("offer") == {"item": "back"}


def test_getting_off_ends_the_ride(aboard):
    game = aboard(stop=2)
    game.menu("get-off")
    assert game.last("rideover")["end"] == "quit"
    game.restart()
    assert len(game.events("ride")) == 1


def test_the_bankroll_and_its_statistics_are_untouched(aboard):
    game = aboard(LOSE + WIN + WIN, state=0)
    game.answer("B B")
    before = game.statistics()
    game.answer("L B B B B B")
    game.menu("get-off")
    game.answer("B")
    assert game.last("offer")["bank"] == "720" and game.statistics() == before


def test_a_first_card_at_the_bankrolls_table_waits_for_the_ride(aboard):
    game = aboard("5H " + WIN + "9S TC 9D", rules="bet=first", state=0)
    game.answer("L B B B")
    game.menu("pause")
    assert game.screen.hand(4) == "5H"
    game.answer("B")
    assert game.screen.hand(4) == "5H TC"


def test_a_new_player_has_no_ride_and_no_records(aboard):
    game = aboard(route=1, stop=2, records=[(7, 900)], state=PAUSED)
    game.menu("new-player", "erase-all")
    game.answer("L")
    assert game.screen.says("TOWN") and game.screen.says("PAY 7 FARES TO WIN")


@pytest.mark.parametrize("ride", [{"hand": 7}, {"stop": 1, "perks": " ".join(PERKS)}])
def test_a_saved_ride_that_cannot_be_is_dropped(aboard, ride):
    game = aboard(**ride)
    assert game.asked == "ask what=ride"
    game.answer("A")
    assert game.last("offer")["bank"] == "730"


def test_it_sleeps_and_wakes_at_a_stop(aboard):
    game = aboard(stop=1, offers="hole split")
    game.wait_for("sleep", 130_000)
    assert game.answer("A") == "ask what=perk" and game.screen.says("HOLE CARD")
    press_b_until(game, "bet")
    assert game.last("perk")["name"] == "split"
