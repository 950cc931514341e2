"""Cards are in the order dealt: player, dealer, player, hole card. The bet is 10."""

import pytest

from bitjack.source.cards import NAMES
from bitjack.testing import stacked_deck
from support.tables import dealt, finish, legal, main, moves, play, state

ROUNDS = {
    "two aces and a ten are 12": ("", "A 9 A 8 T 8", "hit hit stand", 10),
    "the dealer hits a soft 17": ("soft=hit", "T 6 7 A 2", "stand", -10),
    "the dealer stands on a soft 17": ("", "T 6 7 A 2", "stand", 0),
    "the dealer stands on a hard 17 either way": ("soft=hit", "T T 7 7 4", "stand", 0),
    "the dealer's limit": ("dealer=15", "T T 6 5 6", "stand", 10),
    "a blackjack pays 3:2": ("", "A 6 K 5 T", "", 15),
    "a blackjack pays 6:5": ("payout=6:5", "A 6 K 5", "", 12),
    "a blackjack pays 1:1": ("payout=1:1", "A 6 K 5", "", 10),
    "two blackjacks push": ("", "A K K A", "", 0),
    "the peek ends the round": ("", "5 K 6 A", "", -10),
    "21 stands by itself": ("", "5 T 6 T T", "hit", 10),
    "a bust loses": ("", "T 6 6 T T", "hit", -10),
    "the dealer busts": ("", "T 6 2 T T", "stand", 10),
    "a double takes one card": ("", "5 6 6 T 2 T", "double", 20),
    "a double can bust": ("", "T 6 6 T T", "double", -20),
    "surrender costs half": ("", "T T 6 T", "surrender", -5),
    "21 after a split is no blackjack": ("", "A 9 A T K 9", "split", 20),
    "pictures split with tens": ("", "K 9 T T A 9", "split stand", 10),
    "a bust hand loses to a bust dealer": ("", "8 6 8 T T T T T", "split hit stand", 0),
    "double after split": ("", "8 6 8 T 3 T T T", "split double stand", 30),
    "aces split again": ("resplit_aces=yes", "A 9 A T A K K K", "split split", 30),
    "insurance pays 2:1": ("", "T A 9 K", "insure", 0),
    "insurance is lost": ("", "T A 9 7", "insure stand", 5),
    "insurance is declined": ("", "T A 9 K", "decline", -10),
    "an insured blackjack wins even money": ("", "A A K K", "insure", 10),
    "and so it does when the dealer has none": ("", "A A K 5", "insure", 10),
    "no peek: a blackjack takes the double": ("peek=no", "5 T 6 T A", "double", -20),
    "no peek: and the split": ("peek=no", "8 T 8 T T A", "split stand stand", -20),
    "no peek: insurance waits": ("peek=no", "T A 9 K", "insure stand", 0),
    "no peek: two blackjacks push": ("peek=no", "A T K A", "", 0),
}


@pytest.mark.parametrize(("rules", "cards", "made", "net"), ROUNDS.values(), ids=ROUNDS)
def test_round(rules, cards, made, net):
    table = finish(play(dealt(cards, rules), made))
    assert (table.net, table.bank) == (net, 500 + net)


OFFERS = {
    "a pair": ("", "8 6 8 T", "", "hit stand double split surrender"),
    "after a hit": ("", "2 6 2 T 2", "hit", "hit stand"),
    "after a split": ("", "8 6 8 T 8", "split", "hit stand double split"),
    "das=no": ("das=no", "8 6 8 T 3", "split", "hit stand"),
    "hands=1": ("hands=1,surrender=no", "8 6 8 T", "", "hit stand double"),
    "four hands are the most": ("", "8 6 8 T 8 8 8", "split split split", "hit stand double"),
    "aces that may split again": ("resplit_aces=yes", "A 6 A T A", "split", "stand split"),
    "aces that may not": ("", "A 6 A T A 5", "split", ""),
    "9 with 9-11": ("double=9-11", "4 6 5 T", "", "hit stand double surrender"),
    "9 with 10-11": ("double=10-11", "4 6 5 T", "", "hit stand surrender"),
    "a soft 19 is not a 9": ("double=9-11", "A 6 8 T", "", "hit stand surrender"),
    "double=no": ("double=no", "5 6 6 T", "", "hit stand surrender"),
    "no surrender without the peek": ("peek=no", "T T 6", "", "hit stand double"),
    "an ace, even against a blackjack": ("", "A A K 5", "", "insure decline"),
}


@pytest.mark.parametrize(("rules", "cards", "made", "offered"), OFFERS.values(), ids=OFFERS)
def test_moves_on_offer(rules, cards, made, offered):
    assert legal(play(dealt(cards, rules), made)) == set(offered.split())


def test_soft_totals():
    table = dealt("A 9 A 8 T 8")
    assert (table.total(1), table.soft(1)) == (12, True)
    play(table, "hit")
    assert (table.total(1), table.soft(1)) == (12, False)


@pytest.mark.parametrize(
    ("cards", "made"), [("A 6 K 5", ""), ("T 2 6 2 T", "hit"), ("T 2 6 2", "surrender")]
)
def test_the_dealer_turns_but_does_not_draw_when_no_hand_is_in_play(cards, made):
    assert finish(play(dealt(cards), made)).length[moves.DEALER] == 2


def test_a_move_that_the_bankroll_cannot_cover_is_not_offered():
    table = dealt("8 T 8 9", bank=16)
    assert legal(table) == {"hit", "stand", "surrender"}
    assert finish(play(table, "stand")).bank == 6
    assert "insure" not in legal(dealt("8 A 8 9", bank=14))
    assert "split" not in legal(play(dealt("8 A 8 9", bank=20), "insure"))


def test_a_push_gives_back_the_last_chips():
    assert finish(play(dealt("T T 9 9", bank=10), "stand")).bank == 10


def test_the_journal_follows_a_split_and_hides_the_hole_card():
    def journal():
        return [(table.holders[n], NAMES[table.journal[n]]) for n in range(table.noted)]

    table = play(dealt("8H 6S 8D KC 2H 3H 5H"), "split")
    assert journal() == [(1, "8H"), (0, "6S"), (2, "8D"), (1, "2H")]
    finish(play(table, "stand stand"))
    assert journal()[4:] == [(2, "3H"), (0, "KC"), (0, "5H")]


def test_the_journal_holds_a_round_of_the_smallest_cards():
    cards = "2 " * 6 + ("A " * 8 + "2 " * 5) * 4 + "2 " * 6 + "3"
    table = play(dealt(cards, "decks=8,dealer=19"), "split split split")
    finish(play(table, ("hit " * 12 + "stand ") * 4))
    assert table.noted == table.deck.cursor == 65


def test_betting_on_the_first_card_deals_it_once():
    table = main.Table(stacked_deck("AH 9 K 9", 6), main.RULES[:-1] + b"\1")
    table.prepare()
    table.prepare()
    assert (table.noted, NAMES[table.journal[0]]) == (1, "AH")
    table.deal(100)
    assert finish(table).net == 150


@pytest.mark.parametrize(("cut", "dealt_so_far", "shuffles"), [(50, 25, 1), (50, 26, 2), (0, 4, 2)])
def test_the_cut(cut, dealt_so_far, shuffles):
    table = finish(dealt("A 6 K 5", f"decks=1,cut={cut}"))
    while table.deck.cursor < dealt_so_far:
        table.deck.draw()
    table.prepare()
    assert table.deck.shuffles == shuffles


@pytest.mark.parametrize("bet", [0, -10, 15, 510])
def test_an_impossible_bet_changes_nothing(bet):
    table = main.Table(main.Deck(6))
    table.prepare()
    before = state(table)
    table.deal(bet)
    assert state(table) == before


@pytest.mark.parametrize(
    "cards, names, outcome, score",
    [
        ("T 9 8 8", "stand", 18, 18),
        ("A 9 K 8", "", moves.BLACKJACK, 22),
        ("T 9 8 8 K", "hit", moves.BUSTED, 0),
        ("T 9 6 8", "surrender", moves.SURRENDERED, 0),
    ],
)
def test_why_a_hand_ended(cards, names, outcome, score):
    table = finish(play(dealt(cards), names))
    assert (table.outcome(1), table.score(1)) == (outcome, score)
