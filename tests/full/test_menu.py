import pytest

from bitjack.build.presets import STANDARD
from bitjack.source.loader import load
from bitjack.source.rules import Rules
from support.game import LED_PICTURES
from support.oled_text import PLAYERS_PAGE

WIN = "TH 9S TC 8D "
CASINO, ONE_DECK, BUS_STOP = (f"rules {house.rules.text(' ')}" for house in STANDARD)


def test_the_menu_goes_round_on_both_displays(start):
    game, bare = start(), start(oled=False)
    items = []
    while items.count("ride") < 2:
        key = "A" if items else "AB"
        assert game.answer(key) == bare.answer(key) == "ask what=menu"
        items.append(item := game.last("offer")["item"])
        assert game.screen.highlights(item.upper().replace("-", " ")) and game.screen.says("Ⓐ NEXT")
        assert bare.leds() == (item if item in LED_PICTURES else None)
    assert items[0] == "ride" and items[-2] == "back"
    bare.pick("back")
    assert game.answer("AB") == bare.events("ask")[-1] == "ask what=bet"


def test_on_the_leds_alone_an_icon_gives_way_to_its_words(start):
    game = start(oled=False)
    game.answer("AB A")
    seen = game.watch_leds(5500)
    assert seen[0] == "coach" and None in seen and seen.count("coach") == 2


def test_a_new_player_starts_only_after_a_yes_and_as_on_a_new_board(start):
    game = start(WIN, oled=False)
    game.answer("A B B")
    game.menu("coach", "sound", "new-player", "keep-playing", "table", "bus-stop")
    assert game.last("offer") == {"stake": "20", "bank": "520"}
    game.menu("new-player", "erase-all")
    assert game.events("newplayer", "rules", "offer")[-3:] == [
        "newplayer bank=500",
        CASINO,
        "offer stake=10 bank=500",
    ]
    assert "point-b" in game.watch_leds(9000)
    game.restart()
    assert game.events("rules")[-1] == CASINO and not game.events("resume")
    assert game.last("offer")["bank"] == "500" and game.statistics()["rounds"] == "0"
    game.answer("AB")
    for item, value in ("coach", "off"), ("sound", "on"):
        game.scroll_to(item)
        assert game.last("offer")["value"] == value


def test_a_table_is_joined_at_once_with_a_fresh_shoe_and_remembered(start):
    game = start(WIN)
    game.answer("B B")
    game.menu("table", "one-deck")
    assert game.events("rules", "shuffle")[-2:] == [ONE_DECK, "shuffle count=2"]
    assert game.screen.says("PLACE YOUR BET") and game.screen.says("$510")
    game.restart()
    assert game.events("rules") == [CASINO, ONE_DECK, ONE_DECK]


def test_the_bus_stop_deals_a_card_first_and_it_cannot_be_dodged(start):
    game = start("2H 6S 3C TD")
    game.menu("table", "bus-stop")
    assert game.screen.hand(PLAYERS_PAGE) == "2H" and game.screen.says("DEALER STANDS ON 16")
    game.menu("table", "casino")
    assert game.screen.hand(PLAYERS_PAGE) == "2H" and game.screen.says("PLAY THIS CARD FIRST")
    game.answer("B B")
    assert game.last("result")["net"] == "-10"  # the dealer stood on 16
    assert game.events("rules") == [CASINO, BUS_STOP, CASINO]


def test_a_build_with_its_own_rules_adds_a_table_and_starts_there(start):
    other = start()
    other.menu("table", "one-deck")
    game = start(rules="payout=6:5,soft=hit", files=other.board.read_files())
    own = "rules " + Rules.parse("payout=6:5,soft=hit").text(" ")
    game.menu("table", "casino")
    game.menu("table", "custom")
    assert game.events("rules") == [own, CASINO, own]


def test_a_build_with_a_standard_tables_rules_starts_at_that_table(start):
    game = start(rules="decks=1,cut=0")
    game.answer("AB")
    game.scroll_to("table")
    assert game.last("offer")["value"] == "one-deck"


def test_statistics_count_every_kind_of_round_and_survive_a_restart(start):
    game = start(WIN + "AH 9S KC 7D  TH 9S 9C KD  TH 9S 7C KD")
    game.answer("B B  B  B B  B B")
    figures = {"rounds": "4", "won": "2", "pushed": "1", "lost": "1", "blackjacks": "1"}
    figures |= {"shuffles": "1", "best-bank": "525", "best-streak": "2", "accuracy": "-"}
    figures |= {"gone-broke": "0"}
    assert game.statistics() == figures
    game.restart()
    assert game.statistics() == figures | {"shuffles": "2"}
    game.menu("stats")
    game.scroll_to("won")
    assert game.screen.says("50% OF ROUNDS")


@pytest.mark.parametrize(
    ("keys", "rounds"), [("B", "1"), ("AB", "1"), ("A A B", "1"), ("A B", "0")]
)
def test_resetting_asks_first_and_keeps_the_chips(start, keys, rounds):
    game = start(WIN)
    game.answer("B B")
    game.menu("stats", "reset")
    assert game.screen.says("ERASE THE STATISTICS?")
    game.answer(keys)
    game.restart()
    assert game.last("offer")["bank"] == "510"
    assert game.statistics()["rounds"] == rounds


def test_a_save_goes_from_the_lean_edition_to_the_full_one_and_back(start):
    lean = start(WIN, full=False)
    lean.answer("B B")
    full = start(WIN, files=lean.board.read_files())
    assert full.screen.says("$510")
    full.menu("coach")
    full.answer("AB B B")
    lean = start(WIN, full=False, files=full.board.read_files())
    lean.answer("B B")
    full = start(files=lean.board.read_files())
    assert full.screen.says("$530")
    figures = full.statistics()
    assert (figures["rounds"], figures["accuracy"], figures["best-bank"]) == ("1", "100%", "530")


def test_reset_erases_a_statistic_that_it_was_never_told_of(start):
    record = [1, 1, 500, 1, 1, 0, 0, *range(1, 13)]  # one more statistic than there are
    save = " ".join(map(str, [load("store").check_value(record), *record])).encode()
    game = start(files={"save1": save})
    game.menu("stats", "reset", "erase-stats")
    assert game.board.read_files()["save0"].split()[3:20] == b"500 1 1 0 0".split() + [b"0"] * 12
