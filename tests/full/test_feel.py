"""Animation, sound, sleep and records, on the shim. test_on_the_board.py times them."""

import pytest

from host_sim.board import Hardware
from support.oled_text import DEALERS_PAGE, PLAYERS_PAGE, SCENERY, OledText, shape

WIN = "K 9 Q 8 "
LOSS = "T 9 7 J "
PUSH = "T 9 9 J "
TWO_MINUTES = 120_000


def is_dark(hardware: Hardware):
    return not any(hardware.oled.picture()) and not any(hardware.leds.pixels)


def test_the_title_comes_before_the_first_question(start):
    game = start()
    game.board.reset()
    game.run(300)
    assert OledText(game.hardware).shows("logo")
    assert game.wait_for("ask") == "ask what=bet"


def test_cards_slide_in_from_the_right(start):
    back = shape(SCENERY["card-back"])
    places = [x for _, screen in start(WIN).frames_after("B") for x, _ in screen.find(back)]
    assert len(set(places)) >= 4 and places == sorted(places, reverse=True)


def test_the_dealers_deciding_card_lies_face_down_for_a_beat(start):
    game = start("TH 6S TC KD 5H")
    game.answer("B")
    frames = game.frames_after("B")
    hidden = [ms for ms, screen in frames if screen.total(DEALERS_PAGE) == 16]
    hidden = [ms for ms, screen in frames if ms in hidden and screen.shows("card-back")]
    turned = next(ms for ms, screen in frames if screen.total(DEALERS_PAGE) == 21)
    assert turned - hidden[-1] > 400


def test_chips_count_up(start):
    game = start(WIN)
    game.answer("A A A B")
    frames = game.frames_after("B")
    counted = [n for n in range(500, 601, 10) if any(g.says(f"${n}") for _, g in frames)]
    assert counted == list(range(500, 601, 10))


def test_a_blackjack_is_an_event(start):
    frames = start("AH 9S KC 7D").frames_after("B")
    party = [ms for ms, screen in frames if screen.shouts("BLACKJACK!")]
    assert party[-1] - party[0] > 1000


@pytest.mark.parametrize("key", ["A", "B", "AB"])
def test_a_press_skips_the_deal_and_does_nothing_else(start, key):
    game = start("5H 6S 4C KD")
    game.press("B")
    game.press(key, rest_ms=0)
    assert game.screen.hand(PLAYERS_PAGE) == "5H 4C"
    assert game.wait_for("ask", 80) == "ask what=move"
    game.run(2000)
    assert len(game.events("ask")) == 2 and not game.events("act")


def test_skipping_leaves_the_same_picture_and_the_result_on_show_for_half_a_second(start):
    patient, hasty = start("TH 2S TC 3D 4H 5S KD"), start("TH 2S TC 3D 4H 5S KD")
    patient.answer("B B")
    hasty.answer("B")
    hasty.press("B")
    hasty.press("B", hold_ms=50, rest_ms=0)
    began = hasty.board.now_ms
    hasty.wait_for("ask")
    assert 450 <= hasty.board.now_ms - began < 700
    assert hasty.screen.rows == patient.screen.rows


@pytest.mark.parametrize("oled", [True, False])
def test_sound_can_be_switched_off_and_stays_off(start, oled):
    game = start(WIN * 2, oled=oled)
    assert game.notes("B B") > 4
    game.menu("sound")
    game.restart()
    assert game.notes("A B B AB A AB") == 0
    game.menu("sound")
    assert game.notes("AB B B") > 4


def test_a_muted_build_is_silent_whatever_the_menu_says(start):
    game = start(WIN, mute=True)
    game.menu("sound")
    assert game.last("offer")["value"] == "off" and game.screen.says("MUTED BY THE BUILD")
    game.answer("AB B B")
    assert game.hardware.speaker.notes_started == 0


@pytest.mark.parametrize(
    ("keys", "oled"), [("", True), ("B", True), ("AB A", True), ("B", False), ("AB", False)]
)
def test_after_two_idle_minutes_all_goes_dark_and_a_press_only_wakes_it(start, keys, oled):
    game = start("5H 6S 4C KD", oled=oled)
    game.answer(keys)
    asked, picture = game.events("ask")[-1], game.screen.rows
    game.run(TWO_MINUTES - 500)
    assert not game.events("sleep")
    game.run(1000)
    assert is_dark(game.hardware)
    before = game.events("bet", "act")
    assert game.answer("B") == asked
    assert game.events("bet", "act") == before
    assert game.screen.rows == picture and any(game.hardware.leds.pixels)


def test_the_dealer_blinks_while_you_think(start):
    game = start()
    moods = set()
    for _ in range(42):
        game.run(100)
        moods.add(game.screen.mood())
    assert moods == {"calm", "blinking"}


def test_a_best_bankroll_gets_a_fanfare_and_is_remembered(start):
    game = start(WIN + LOSS + WIN)
    game.answer("B")
    assert any(screen.shouts("BEST BANK 510") for _, screen in game.frames_after("B"))
    game.answer("B B B B")
    assert game.events("record") == ["record what=bank value=510"]  # equalling it is no record
    game.restart()
    assert game.screen.says("BEST $510  STREAK 1")


def test_a_streak_survives_a_push_and_is_a_record_from_three(start):
    game = start(LOSS * 4 + WIN + WIN + PUSH + WIN + LOSS + WIN * 3)
    game.answer("B B " * 6)
    assert game.screen.says("2 IN A ROW") and not game.events("record")
    game.answer("B B B")
    assert any(screen.shouts("3 IN A ROW!") for _, screen in game.frames_after("B"))
    game.answer("B B " * 4)
    assert [line for line in game.events("record") if "streak" in line] == [
        "record what=streak value=3"
    ]


def test_on_the_leds_a_new_player_hears_of_the_ride_even_if_skipping(start):
    game = start(LOSS * 4, oled=False)
    told = []
    for _ in range(4):
        game.answer("B")
        game.press("B")
        game.press("B", rest_ms=0)
        told.append({"ride", "point-logo"} <= set(game.watch_leds(7000)))
    assert told == [False, False, True, False]
