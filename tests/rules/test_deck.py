import itertools
import random
from collections import Counter

import pytest

from bitjack.source.loader import load
from support.tables import main


def draw(deck, count):
    return [deck.draw() for _ in range(count)]


@pytest.mark.parametrize(
    ("packs", "jokers", "pack"), [(1, False, 52), (2, True, 54), (9, False, 52)]
)
def test_a_new_deck_is_whole_packs_in_order(packs, jokers, pack):
    deck = main.Deck(packs, jokers)
    assert isinstance(deck.cards, bytearray)
    assert draw(deck, pack * packs) == list(range(pack)) * packs
    assert deck.shuffles == 0


def test_names():
    name = load("cards").name
    assert [name(card) for card in (0, 1, 16, 49, 9, 52, 53)] == [
        "AH",
        "2H",
        "4S",
        "JC",
        "TH",
        "JK",
        "JK",
    ]


def test_every_run_of_random_draws_gives_its_own_order(monkeypatch):
    """Follows every answer that randrange could give, whatever ranges the deck asks for."""

    class Unanswered(Exception):
        pass

    def orders(answers):
        waiting = list(answers)

        def randrange(start, stop):
            if not waiting:
                raise Unanswered(range(start, stop))
            return waiting.pop(0)

        monkeypatch.setattr(main, "randrange", randrange)
        deck = main.Deck()
        deck.size = 4
        deck.shuffle()
        try:
            return [tuple(draw(deck, 4))]
        except Unanswered as question:
            return [order for answer in question.args[0] for order in orders([*answers, answer])]

    assert sorted(orders([])) == sorted(itertools.permutations(range(4)))


def test_looking_does_not_take_or_change_the_top_card():
    deck = main.Deck()
    deck.shuffle()
    for taken in range(52):
        top = deck.peek()
        assert (deck.peek(), deck.cursor) == (top, taken)
        assert deck.draw() == top


def test_a_shuffle_takes_back_every_card_and_is_counted():
    deck = main.Deck(2, jokers=True)
    deck.shuffle()
    draw(deck, 30)
    deck.shuffle()
    assert Counter(draw(deck, 108)) == dict.fromkeys(range(54), 2)
    assert deck.shuffles == 2


@pytest.mark.parametrize("size", [5, 7, 30, 51])
def test_running_out_never_deals_a_card_that_is_on_the_table(size):
    random.seed(size)
    deck = main.Deck()
    deck.shuffle()
    for _ in range(300):
        assert len(set(draw(deck, size))) == size
        deck.discard()
    assert deck.shuffles > 25
    assert sorted(deck.cards) == list(range(52))


def test_a_deck_whose_cards_are_all_on_the_table_says_so():
    deck = main.Deck()
    draw(deck, 52)
    with pytest.raises(IndexError, match="no cards"):
        deck.draw()
