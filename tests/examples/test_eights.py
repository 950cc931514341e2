"""A model for your own tests. Copy it beside eights.py and eights_rules.py, and run `pytest`."""

import random

import pytest
from eights_rules import Eights

from bitjack.testing import Game, hand, stacked_deck
from cards import CLUBS, SPADES, suit
from main import Deck

# Cards go to you and the board in turn, and the eleventh starts the pile.
DEAL = "8H 2S  3S 4S  5D 6S  KH 7C  QC 9C  3H"


def dealt(boards=""):
    """The rules alone, with no micro:bit."""
    game = Eights(stacked_deck(DEAL))
    game.boards = hand(boards) or game.boards
    return game


def test_the_deal():
    game = dealt()
    assert game.yours == hand("8H 3S 5D KH QC")
    assert game.pile == hand("3H")
    assert game.deck.left() == 41


def test_a_card_fits_by_rank_or_suit_and_an_eight_always_does():
    game = dealt()
    assert [card for card in hand("3S KH 8C 5D QC") if game.fits(card)] == hand("3S KH 8C")


def test_an_eight_calls_a_suit():
    game = dealt()
    game.play(game.yours, game.yours[0], CLUBS)
    assert [card for card in game.yours if game.fits(card)] == hand("QC")


def test_the_board_keeps_its_eight_for_last_and_then_calls_its_longest_suit():
    game = dealt(boards="8D 9H 2S 4S 7C")
    game.boards_turn()
    assert game.pile == hand("3H 9H")
    game.boards_turn()
    assert game.pile == hand("3H 9H 8D") and suit(game.top) == SPADES


def test_the_board_picks_up_if_nothing_fits():
    game = dealt()
    game.boards_turn()
    assert len(game.boards) == 6 and game.pile == hand("3H")


def test_no_card_is_lost_or_doubled_when_the_pile_is_turned_over():
    random.seed(1)
    game = Eights(Deck())
    for _ in range(200):  # you never play, so the deck runs out again and again
        game.pick_up(game.boards)
        game.boards_turn()
        out = game.yours + game.boards + game.pile
        assert len(set(out)) == len(out) == 52 - game.deck.left()


@pytest.mark.parametrize("oled", [True, False])
def test_a_whole_game(oled):
    """The game itself, on a simulated micro:bit. The board has no heart and no eight."""
    deal = "8S 2S  3H 4S  5H 6S  KH 7C  QH 9C  3D  AC JC TC JS"
    with Game("eights.py", stack=deal, oled=oled) as game:
        game.answer("B")  # the eight
        assert game.text(7) == ("WHICH SUIT?" if oled else "")
        game.answer("B")  # hearts
        assert game.text(0) == ("PILE BOARD HAS 6" if oled else "")
        game.answer("B B B B")
        assert game.last("result") == {"you": "0", "board": "9"}
