"""What the OLED shows of a round. The deal is player, dealer, player, hole card."""

import pytest

from bitjack.source.cards import NUMBERS
from support.oled_text import DEALERS_PAGE, PLAYERS_PAGE


def test_the_first_bet_shows_the_rules_and_the_bets_that_the_bankroll_covers(start):
    game = start(rules="payout=6:5,soft=hit", bank=150)
    game.answer("A A")
    screen = game.screen
    for text in ("BLACKJACK PAYS 6:5", "DEALER HITS SOFT 17", "$150", "Ⓐ BET", "DEAL Ⓑ", "ⒶⒷ MENU"):
        assert screen.says(text)
    assert screen.highlights("50")
    assert screen.shows("pile100") and not screen.shows("pile200")


def test_a_deal_shows_both_hands_and_totals_and_hides_the_hole_card(start):
    game = start("AH 6S 7C KD")
    game.answer("B")
    screen = game.screen
    assert (screen.hand(DEALERS_PAGE), screen.total(DEALERS_PAGE)) == ("6S ??", 6)
    assert (screen.hand(PLAYERS_PAGE), screen.total(PLAYERS_PAGE)) == ("AH 7C", 18)
    assert screen.says("SOFT") and screen.says("Ⓐ HIT") and screen.says("STAND Ⓑ")


@pytest.mark.parametrize("suit", "HSDC")
def test_every_card_has_its_own_face(start, suit):
    """Each round shows four: the player stands, and the dealer never draws on 12."""
    hands = [("2", "T", "3", "J"), ("4", "Q", "5", "K"), ("6", "9", "A", "8"), ("7", "T", "2", "9")]
    cards = [[rank + suit for rank in hand] for hand in hands]
    assert {card for hand in cards for card in hand} == {c for c in NUMBERS if c[1:] == suit}
    game = start(" ".join(card for hand in cards for card in hand))
    for hand in cards:
        game.answer("B B")
        assert game.screen.hand(PLAYERS_PAGE) == " ".join(hand[::2])
        assert game.screen.hand(DEALERS_PAGE) == " ".join(hand[1::2])


def test_a_hand_stays_readable_up_to_eleven_cards(start):
    cards = ["2H", "2C", "2S", "2D", "2H", "2C", "AH", "AC", "AS", "AD", "AH"]
    game = start(" ".join([cards[0], "9S", cards[1], "TD", *cards[2:]]))
    for count in range(2, 12):
        game.answer("A" if count > 2 else "B")
        assert game.screen.hand(PLAYERS_PAGE) == " ".join(cards[:count])
    assert game.screen.total(PLAYERS_PAGE) == 17


def test_the_longest_hands_show_their_latest_cards(start):
    game = start("AH 9S AC TD" + " AS AD AH AC" * 2 + " 2H AS AD AH AC AS AD")
    game.answer("B" + " A" * 8)
    assert game.screen.total(PLAYERS_PAGE) == 20
    game.answer("A" + " A" * 6)
    assert game.screen.hand(PLAYERS_PAGE) == "AS AD AH AC 2H AS AD AH AC AS AD"
    assert game.screen.total(PLAYERS_PAGE) == 18


def test_a_doubled_card_lies_sideways(start):
    game = start("5D 9C 6H KS 8H")
    game.answer("B AB B")
    screen = game.screen
    assert screen.hand(PLAYERS_PAGE) == "5D 6H 8H"
    assert any("0" + "1" * 23 + "0" in row for row in screen.rows[32:56])  # a card is 17 wide


def test_four_split_hands_keep_their_totals_and_results_on_show(start):
    game = start("8H 6S 8C TD 8D 8S TC 9H KD 2S 2C")
    game.answer("B AB B AB B AB B B B")
    screen = game.screen
    assert all(map(screen.says, ["1:18", "2:17", "4:8"])) and screen.highlights("3:18")
    assert screen.hand(PLAYERS_PAGE) == "8D KD"
    game.answer("B B")
    assert all(map(game.screen.says, ["18=", "17✗", "10✗", "-20"]))


def test_more_lists_only_the_legal_moves_and_never_cuts_a_word(start):
    game = start("8H 6S 8C TD 2H")
    game.answer("B AB")
    for word in ("SPLIT", "DOUBLE", "SURRENDER", "HINT"):
        assert game.screen.highlights(word)
        assert all(map(game.screen.says, ["DOUBLE", "SPLIT", "SURRENDER", "HINT"]))
        game.answer("A")
    assert game.screen.highlights("BACK")
    game.answer("B A AB")
    assert game.screen.highlights("HINT")
    assert not any(map(game.screen.says, ["DOUBLE", "SPLIT", "SURRENDER"]))


@pytest.mark.parametrize(
    ("cards", "keys", "headline", "reason", "mood"),
    [
        ("TH 9S TC 8D", "B B", "WIN +10", "20 AGAINST 17", "glum"),
        ("TH 6S 2C TD KH", "B B", "WIN +10", "DEALER BUSTS", "shocked"),
        ("AH 9S KC 7D", "B", "WIN +15", "BLACKJACK PAYS 3:2", "shocked"),
        ("TH 9S 9C TD", "B B", "PUSH", "19 AGAINST 19", "calm"),
        ("TH 9S 6C TD KH", "B A", "LOSE -10", "YOU BUST", "smug"),
        ("TH KS 9C AD", "B", "LOSE -10", "DEALER HAS BLACKJACK", "smug"),
        ("TH AS 9C KD", "B A", "PUSH", "INSURANCE PAYS", "calm"),
        ("TH TS 6C 9D", "B AB A B", "LOSE -5", "HALF YOUR BET BACK", "smug"),
    ],
)
def test_each_result_is_announced_with_its_reason(start, cards, keys, headline, reason, mood):
    game = start(cards)
    *first, last = keys.split()
    game.answer(" ".join(first))
    frames = [screen for _, screen in game.frames_after(last)]
    assert any(g.says(reason) and g.shouts(headline) and g.mood() == mood for g in frames)
    assert game.screen.highlights(headline)
    assert game.screen.says("$" + game.last("result")["bank"])


def test_insurance_names_its_price(start):
    game = start("TH AS 9C 5D")
    game.answer("A A B")
    assert game.screen.says("INSURE FOR 25?") and game.screen.says("Ⓐ YES")


def test_a_fortune_fits_beside_the_result(start):
    game = start("TH 9S TC 8D", bank=100_000)
    game.answer("A A A A B")
    assert any(
        screen.says("$100200") and screen.shouts("WIN +200") for _, screen in game.frames_after("B")
    )
    assert game.screen.says("$100200") and game.screen.says("WIN +200")


def test_a_broke_player_is_told_and_staked(start):
    game = start("TH KS 7C QD", bank=10)
    game.answer("B")
    assert any(screen.says("ON THE HOUSE") for _, screen in game.frames_after("B"))
    assert game.screen.says("$500")


def test_going_broke_is_counted_once_even_if_the_board_is_reset(start):
    game = start("TH KS 7C QD", bank=10, oled=False)
    game.answer("B")
    game.press("B")
    game.wait_for("restake")
    game.restart()
    assert game.statistics()["gone-broke"] == "1"


def test_a_shuffle_is_announced_before_the_bet(start):
    game = start("TH 9S TC KD " + "5H 9C 4C KS", "decks=1,cut=10")
    game.answer("B B")
    assert not game.screen.says("SHUFFLED")
    game.answer("B B")
    assert game.screen.says("SHUFFLED") and game.screen.says("LOSE -10")


def test_an_oled_plugged_in_mid_round_shows_that_round(start):
    game = start("8H 6S 8C TD 3S 9H KD", oled=False)
    game.answer("B AB B B")
    game.hardware.plug_oled(True)
    game.answer("B")
    assert game.screen.hand(DEALERS_PAGE) == "6S TD KD"
    assert game.screen.hand(PLAYERS_PAGE) == "8C 9H"
