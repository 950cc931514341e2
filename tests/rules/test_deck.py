import itertools
import random
from collections import Counter

import pytest

from bitjack.source.loader import load
from bitjack.testing import hand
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


def test_a_pile_goes_back_while_a_hand_stays_out():
    deck = main.Deck()
    deck.shuffle()
    kept, pile = draw(deck, 5), draw(deck, 47)
    assert deck.left() == 0
    deck.give_back(pile)
    assert deck.left() == 47
    again = draw(deck, 47)
    assert sorted(again) == sorted(pile) and again not in (pile, pile[::-1])
    deck.give_back(kept[:1])
    with pytest.raises(ValueError, match="not on the table"):
        deck.give_back(kept[:1])
    assert draw(deck, deck.left()) == kept[:1]


@pytest.mark.parametrize(("packs", "jokers"), [(1, False), (2, True)])
@pytest.mark.parametrize("seed", range(4))
def test_no_card_is_ever_in_two_places(packs, jokers, seed):
    random.seed(seed)
    deck = main.Deck(packs, jokers)
    whole, to_come, held, discards = Counter(deck.cards), Counter(deck.cards), [], []
    steps = {"draw": 200, "peek": 20, "give_back": 8, "discard": 2, "shuffle": 1}
    for step in random.choices(list(steps), list(steps.values()), k=2000):
        if step == "give_back":
            chosen = random.sample(held, random.randint(0, len(held)) // 3)
            deck.give_back(chosen)
            to_come.update(chosen)
            held = list((Counter(held) - Counter(chosen)).elements())
        elif step == "discard":
            deck.discard()
            held, discards = [], discards + held
        elif step == "shuffle":
            deck.shuffle()
            to_come, held, discards = whole.copy(), [], []
        elif to_come.total() or discards:
            if not to_come.total():
                to_come, discards = Counter(discards), []
            card = getattr(deck, step)()
            assert to_come[card] > 0
            if step == "draw":
                to_come[card] -= 1
                held.append(card)
        else:
            with pytest.raises(IndexError):
                deck.draw()
        assert deck.left() == to_come.total()
    assert Counter(deck.cards) == whole


def test_ranks_and_suits_have_names():
    cards = load("cards")
    queen, joker = hand("QD JK")
    assert (cards.rank(queen), cards.suit(queen)) == (cards.QUEEN, cards.DIAMONDS)
    assert (cards.rank_name(queen), cards.suit_name(queen)) == ("Queen", "Diamonds")
    assert (cards.rank(joker), cards.suit(joker), cards.rank_name(53)) == (52, 52, "Joker")
    for card in range(52):
        assert getattr(cards, cards.rank_name(card).upper()) == cards.rank(card)
        assert getattr(cards, cards.suit_name(card).upper()) == cards.suit(card)
        assert cards.suit_name(card)[0] == cards.name(card)[1]
