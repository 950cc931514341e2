"""The Ride on the shim, through its buttons and its displays."""

from itertools import count

import pytest

from bitjack.source.loader import load
from support.full import FullGame
from support.logs import as_bytes
from support.ride import FARES, LOSE, PAUSED, WIN, looked_up, number_with, perks, press_b_until

HIT = load("moves").HIT
PAIR = "8H 6S 8C KD 3H"


@pytest.mark.parametrize("oled", [True, False])
def test_the_logo_offers_a_ride_which_a_declines_and_b_boards_with_a_perk(aboard, oled):
    game = aboard(state=0, oled=oled)
    assert game.answer("L") == "ask what=ride"
    assert game.answer("A") == "ask what=bet" and not game.events("ride")
    assert game.answer("L B") == "ask what=perk"
    assert game.last("ride").items() >= {"route": "1", "stop": "0", "resumed": "no"}.items()


def test_a_finger_that_rests_on_the_logo_asks_once(aboard):
    game = aboard(state=0)
    game.hardware.buttons.hold("L")
    game.wait_for("ask what=ride")
    game.hardware.buttons.hold("LA")
    game.run(100)
    game.hardware.buttons.hold("L")
    game.run(3000)
    assert game.events("ask")[1:] == ["ask what=ride", "ask what=bet"]


def test_a_flicker_of_the_logo_is_no_touch(aboard):
    game = aboard(state=0)
    for ms in range(3, 16):
        game.hardware.buttons.hold("L")
        game.run(ms)
        game.hardware.buttons.hold("")
        game.run(37)
    game.run(2000)
    assert game.events("ask") == ["ask what=bet"]


def test_the_screen_says_so_at_every_bet(aboard):
    game = aboard(WIN, state=0)
    assert game.screen.says("RIDE")
    game.answer("B")
    assert not game.screen.says("RIDE")
    game.press("L")
    assert game.answer("B") == "ask what=bet" and game.screen.says("RIDE")


def test_the_menu_offers_it_too(aboard):
    game = aboard(state=0)
    game.menu("ride")
    assert game.screen.says("TOWN") and game.screen.says("BOARD")


def test_a_hand_shows_the_fare_and_the_chips_and_has_no_bet_to_choose(aboard):
    game = aboard(PAIR, stop=2, hand=1, chips=35)
    assert game.asked == "ask what=move"
    assert game.screen.says(f"FARE {FARES[2]} IN 2") and game.screen.says("$35")
    game.answer("AB A")
    assert game.events("offer") == ["offer move=perks", "offer move=back"]


@pytest.mark.parametrize("rule", perks.INSPECTORS, ids=lambda rule: rule[perks.NAME])
def test_the_inspectors_rule_is_in_sight_beside_the_fare_while_it_holds(aboard, rule):
    number, title = number_with(rule[perks.NAME]), rule[perks.TITLE]
    assert not aboard(PAIR, stop=5, number=number).screen.says(title)
    screen = aboard(PAIR, stop=6, chips=1000, number=number).screen
    assert screen.highlights(title) and screen.says("$1000")
    assert screen.says(f"FARE {FARES[6]} IN 4")


def test_perks_bring_moves_and_looks_and_the_hole_card_counts(aboard):
    game = aboard(PAIR, stop=5, perks="next hole double split surrender")
    assert game.events("look") == ["look hole=KD next=3H"]
    assert game.screen.highlights("HOLE") and game.screen.highlights("NEXT")
    game.answer("AB A A A")
    assert [line[11:] for line in game.events("offer")] == ["split", "double", "surrender", "perks"]
    game.pick("double")
    assert game.events("ridecard")[3:5] == ["ridecard to=1 card=3H", "ridecard to=0 card=KD"]


def leds_seen(game, ms):
    """Each picture, as rows of levels."""
    seen = set()
    for _ in range(ms // 100):
        game.run(100)
        levels = "".join(map(str, game.hardware.leds.pixels))
        seen.add(" ".join(levels[row : row + 5] for row in range(0, 25, 5)))
    return seen


def test_the_leds_show_the_hands_to_go_the_fare_and_the_dealers_whole_total(aboard):
    game = aboard("TH 6S 9C KD", oled=False, stop=2, hand=1, chips=FARES[2] * 4 // 5, perks="hole")
    seen = leds_seen(game, 8000)
    assert "99000 00000 99991 99991 99991" in seen
    assert "30333 30300 30333 30303 30333" in seen


@pytest.mark.parametrize("place", range(0, len(perks.PERKS), 2))
def test_every_perks_words_fit_the_oled(aboard, place):
    pair = (perks.PERKS * 2)[place : place + 2]
    screen = aboard(offers=" ".join(perk[perks.NAME] for perk in pair)).screen
    for perk in pair:
        assert screen.highlights(perk[perks.TITLE])
        assert all(map(screen.says, perk[perks.WORDS].split("|")))


@pytest.mark.parametrize(("key", "name", "gift"), [("A", "hole", 40), ("B", "ties", 0)])
def test_a_or_b_takes_a_perk_with_its_gift(aboard, key, name, gift):
    game = aboard(stop=2, offers="hole ties")
    assert game.screen.says("+40") and game.screen.highlights("HITS -1")
    assert game.answer("AB") == "ask what=aboard" and game.answer("AB") == "ask what=perk"
    game.answer(key)
    assert game.events("perk") == [f"perk name={name} gift={gift} chips={200 + gift}"]


def test_the_rides_list_keeps_a_gap_to_the_left_of_its_rows(aboard):
    game = aboard(stop=2, offers="hole ties", perks="double")
    game.answer("AB")
    assert game.screen.says("RIDE")
    assert not any(any(game.columns(page)[27:30]) for page in range(6))


def test_each_perk_that_pays_is_shown_and_logged(aboard):
    game = aboard("7H TS AC 7D " + WIN, perks="sevens aces")
    screens = [screen for _, screen in game.frames_after("B")]
    assert game.events("rideresult", "bonus") == [
        "rideresult round=1 net=10 chips=210",
        "bonus name=sevens net=10 chips=220",
        "bonus name=aces net=20 chips=240",
    ]
    assert any(screen.says("EACH 7 PAYS 1 BET") for screen in screens)
    assert game.screen.says("$240")


def test_whoever_is_short_gets_a_last_hand_for_double_and_is_then_put_off(aboard):
    game = aboard(LOSE * 2, stop=2, hand=2, chips=40)
    assert game.answer("B") == "ask what=move" and game.screen.says("NOW")
    assert [line.split()[2] for line in game.events("ridebet")] == ["stake=20", "stake=40"]
    assert game.answer("B") == "ask what=rideover"
    assert game.last("stop")["paid"] == "no" and game.last("rideover")["end"] == "fare"
    assert game.screen.says("YOUR BEST YET!") or game.screen.highlights("YOUR BEST YET!")
    assert game.screen.highlights(f"RIDE {game.last('ride')['number']}")
    game.restart()
    game.answer("L")
    assert game.screen.says("BEST 20")


@pytest.mark.parametrize("away", ["AB", "A B L B"], ids=["back", "pause"])
@pytest.mark.parametrize(
    ("hand", "chips"), [(0, 200), (2, 0), (3, 10)], ids=["rich", "broke", "made up to the fare"]
)
def test_leaving_a_hand_for_the_list_changes_nothing(aboard, bitjack, tmp_path, away, hand, chips):
    number = next(n for n in count(1000) if is_low(looked_up(n, stop=1, hand=hand)))
    games = [aboard(stop=1, hand=hand, chips=chips, number=number) for _ in range(2)]
    for game, keys in zip(games, ("A", f"A AB B {away}"), strict=True):
        assert game.answer(keys) == "ask what=move"
        press_b_until(game, "rideover")
    stayed, left = (game.events("rideresult", "stop", "perk", "rideover") for game in games)
    assert left == stayed
    (tmp_path / "ride.log").write_bytes(as_bytes(games[1].lines))
    assert "Every round agrees" in bitjack("replay", tmp_path / "ride.log").out


def is_low(ride):
    """Whether its next hand is still in play after a hit."""
    table = load("ride_deal").deal(ride)
    return table.allows(HIT) and table.total(1) < 9


def test_a_worse_ride_leaves_the_best_alone_and_one_press_rides_again(aboard):
    game = aboard(LOSE, stop=1, hand=3, chips=10, records=[(4, 160)])
    assert game.answer("B B") == "ask what=perk"
    first, second = (line.split("number=")[1] for line in game.events("ride"))
    assert first != second
    game.menu("get-off")
    game.answer("A L")
    assert game.screen.says("BEST 160")


def test_winning_opens_the_next_route(aboard):
    game = aboard(WIN, stop=6, hand=1, chips=FARES[6] - 100)
    assert game.notes("B") > 10
    assert game.last("rideover").items() >= {"end": "won", "score": "860", "chips": "0"}.items()
    assert game.screen.highlights("NEW ROUTE: COAST")
    game.answer("B")
    assert game.last("ride")["route"] == "2"
    game.menu("get-off")
    assert game.answer("A L AB AB") == "ask what=number"
    game.answer("AB")
    assert [line[12] for line in game.events("offer") if "route=" in line] == ["2", "1", "2"]


def test_a_chosen_number_deals_the_same_ride_and_sets_no_record(aboard):
    game = aboard(state=0, number=1999)
    game.answer("L AB A B A B A A B B")
    assert game.screen.says("RIDE 2019")
    game.answer("B")
    press_b_until(game, "rideover")
    friend = FullGame(ride=2019, oled=False)
    assert friend.asked == "ask what=ride"
    press_b_until(friend, "rideover")
    friend.board.close()
    words = ("ride", "ridecard", "perk", "rideover")
    assert friend.events(*words) == game.events(*words)
    assert not game.screen.highlights("BEST")


@pytest.mark.parametrize("command", ["build --script", "build --board v1", "play --engine v1"])
def test_a_number_is_refused_where_there_is_no_ride(bitjack, command):
    assert bitjack(*command.split(), "--ride", 1234).refused("have no Ride")


def test_winning_a_chosen_ride_opens_nothing(aboard):
    game = aboard(WIN, stop=6, chips=2000, number=number_with("hits", route=2), chosen=1)
    game.answer("B B")
    assert game.last("rideover")["end"] == "won" and game.last("ride")["route"] == "1"


def test_a_pause_keeps_the_hand_through_other_play_and_a_reset(aboard):
    game = aboard(stop=2, hand=1, chips=170, perks="next double")
    cards = game.events("ridecard", "look")
    game.menu("perks", "pause")
    game.answer("B")
    while game.last("ask")["what"] != "bet":
        game.answer("B")
    bank = game.last("offer")["bank"]
    game.restart()
    assert game.last("offer")["bank"] == bank
    game.answer("L B")
    assert game.events("ride")[1] == game.events("ride")[0]
    assert game.events("ridecard", "look")[-len(cards) :] == cards


def test_the_list_has_the_fare_the_inspector_and_every_perk_held(aboard):
    game = aboard(WIN, stop=6, perks="next hole first dealer ties sevens aces")
    game.menu("perks")
    assert game.last("offer") == {"item": f"fare-{FARES[6]}", "value": "$200"}
    game.scroll_to("hits--1")
    assert game.screen.says("EACH HIT COSTS 1 BET")
    game.scroll_to("ace-x2")
    assert game.screen.says("ACE PAYS X2")
    assert game.answer("AB") == "ask what=move"


def test_getting_off_ends_the_ride_and_leaves_the_bankroll_and_its_statistics(aboard):
    game = aboard(LOSE + WIN + WIN, state=0)
    game.answer("B B")
    before = game.statistics()
    game.answer("L B B B")
    game.menu("perks", "get-off")
    assert game.last("rideover")["end"] == "quit"
    game.answer("A")
    assert game.last("offer")["bank"] == "720" and game.statistics() == before
    game.restart()
    assert len(game.events("ride")) == 1


def test_a_first_card_at_the_bankrolls_table_waits_for_the_ride(aboard):
    game = aboard("5H 9S TC 9D", rules="bet=first", state=0)
    game.answer("L B")
    game.menu("pause")
    assert game.screen.hand(4) == "5H"
    game.answer("B")
    assert game.screen.hand(4) == "5H TC"


def test_a_new_player_has_no_ride_and_no_records(aboard):
    game = aboard(number=2000, stop=2, records=[(7, 900)], state=PAUSED)
    game.menu("new-player", "erase-all")
    game.answer("L")
    assert game.screen.says("TOWN") and game.screen.says("PAY 7 FARES")


def test_a_saved_ride_that_cannot_be_is_dropped(aboard):
    game = aboard(hand=7)
    assert game.asked == "ask what=ride"
    game.answer("A")
    assert game.last("offer")["bank"] == "730"


def test_it_sleeps_and_wakes_at_a_stop(aboard):
    game = aboard(stop=1, offers="hole split")
    game.wait_for("sleep", 130_000)
    assert game.answer("A") == "ask what=perk" and game.screen.says("HOLE CARD")
    game.answer("B")
    assert game.last("perk")["name"] == "split"
