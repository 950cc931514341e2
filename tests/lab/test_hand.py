"""Each move's gain for given cards, against published figures and the firmware's own table."""

import random
import subprocess
import sys
from collections import Counter

import numpy as np
import pytest

from bitjack.errors import UserError
from bitjack.lab import DECLINE, DOUBLE, HIT, INSURE, SPLIT, STAND, SURRENDER
from bitjack.lab.exact.hand import bust_chance, dealer_ends, insurance_gains, move_gains
from bitjack.lab.simulation.seeded import SeededDeck
from bitjack.source.loader import load
from bitjack.source.rules import Rules

main, moves = load("main"), load("moves")
USUAL = Rules()
ONE_DECK = "decks=1,soft=hit,das=no,resplit_aces=yes"


# Computed with Eric Farmer's analyser (github.com/possibly-wrong/blackjack): hit, stand, double
# and split, with each split hand played knowing that its pair has left the shoe.
@pytest.mark.parametrize(
    ("rules", "cards", "up", "gains"),
    [
        ("", [10, 6], 10, [-0.5346755625, -0.5409544390, -1.0693511249]),
        ("", [1, 7], 9, [-0.0984690216, -0.1826399372, -0.2848249295]),
        ("", [8, 8], 10, [-0.5353610384, -0.5368532992, -1.0707220767, -0.4748937508]),
        (ONE_DECK, [1, 1], 1, [-0.0712440618, -0.5911186340, -0.5584937409, 0.2488297784]),
        (ONE_DECK, [2, 2], 6, [0.0507451946, -0.0870262952, -0.1740525904, 0.1681213221]),
    ],
)
def test_the_gains_match_an_independent_analyser(rules, cards, up, gains):
    found = move_gains(Rules.parse(rules), cards, up)
    assert [found[move] for move in range(len(gains))] == pytest.approx(gains, abs=1e-9)


def test_the_dealers_ends_match_it_too():
    ends = dealer_ends(Rules.parse("soft=hit,peek=no"), 1)
    assert list(ends) == ["17", "18", "19", "20", "21", "blackjack", "bust"]
    published = [0.0572705, 0.1428217, 0.1429350, 0.1432842, 0.0658578, 0.3086817, 0.1391490]
    assert list(ends.values()) == pytest.approx(published, abs=1e-7)
    peeked = dealer_ends(Rules.parse("soft=hit"), 1)
    assert peeked["bust"] == pytest.approx(ends["bust"] / (1 - ends["blackjack"]))
    assert sum(peeked.values()) == pytest.approx(1)


def test_the_third_card_changes_the_best_way_to_play_16():
    assert list(move_gains(USUAL, [10, 6], 10)) == [SURRENDER, HIT, STAND, DOUBLE]
    assert list(move_gains(USUAL, [10, 2, 4], 10)) == [STAND, HIT]


def test_insurance_pays_two_to_one_on_half_a_bet():
    tens = 16 / 49
    gains = insurance_gains(Rules.parse("decks=1"), [9, 7])
    assert gains == pytest.approx({DECLINE: 0, INSURE: tens - (1 - tens) / 2})
    assert list(insurance_gains(Rules.parse("decks=1"), [2, 3, 4, 5])) == [INSURE, DECLINE]


def test_a_blackjack_is_paid_unless_the_dealer_may_have_one_too():
    assert move_gains(USUAL, [1, 10], 1) == {STAND: 1.5}
    unpeeked = move_gains(Rules.parse("decks=1,peek=no"), [1, 10], 1)
    assert unpeeked == pytest.approx({STAND: 1.5 * 34 / 49})
    assert move_gains(USUAL, [1, 10], 6, hands=2)[STAND] < 1


def test_the_chance_of_a_bust_allows_for_the_peek():
    one_deck = Rules.parse("decks=1")
    assert bust_chance(one_deck, [10, 2], 5) == pytest.approx(15 / 49)
    assert bust_chance(one_deck, [10, 2], 1) == pytest.approx(15 / 48)  # the hole card is no ten
    assert bust_chance(one_deck, [1, 7], 5) == 0


def test_cards_that_the_shoe_does_not_hold_are_refused():
    with pytest.raises(UserError, match="only 4 cards worth 5"):
        move_gains(Rules.parse("decks=1"), [5, 5, 5, 5], 5)


@pytest.mark.slow
@pytest.mark.parametrize(
    "rules",
    ["decks=1,resplit_aces=yes,hands=3", "das=no,peek=no", "double=10-11,dealer=15,soft=hit"],
)
def test_the_moves_are_those_that_the_firmware_allows(rules):
    rules, chance = Rules.parse(rules), random.Random(1)
    table = main.Table(SeededDeck(rules.code[0]), rules.code, 10**6)
    for _ in range(400):
        table.prepare()
        table.deal(10)
        table.act(DECLINE)
        while table.phase == moves.PLAYING:
            dealt = zip(table.journal[: table.noted], table.holders, strict=False)
            held = [(main.value(card), hand) for card, hand in dealt if hand]
            cards = [card for card, hand in held if hand == table.turn]
            others = [card for card, hand in held if hand != table.turn]
            gains = move_gains(rules, cards, table.hard[0], table.hands, others)
            assert set(gains) == set(filter(table.allows, range(INSURE)))
            table.act(SPLIT if SPLIT in gains else chance.choice(list(gains)))
        table.play_dealer()
        table.settle()


def every_card(shoe, then):
    size = shoe.total()
    return sum(
        count / size * then(card, shoe - Counter([card])) for card, count in shoe.items() if count
    )


def total(cards):
    return sum(cards) + 10 * (1 in cards and sum(cards) < 12)


def standing(cards, dealer, shoe):
    if total(cards) > 21 or (len(dealer), total(dealer)) == (2, 21):
        return -1
    if total(dealer) >= 17:
        return 1 if total(dealer) > 21 else np.sign(total(cards) - total(dealer))
    return every_card(shoe, lambda card, left: standing(cards, [*dealer, card], left))


def hitting(cards, dealer, shoe):
    def best(card, left):
        hand = [*cards, card]
        stand = standing(hand, dealer, left)
        return stand if total(hand) >= 21 else max(stand, hitting(hand, dealer, left))

    return every_card(shoe, best)


@pytest.mark.slow
@pytest.mark.parametrize(("cards", "others"), [([8, 7], [8, 10]), ([2, 2, 2, 10], [2, 3])])
def test_a_split_hand_matches_dealing_out_every_card(cards, others):
    shoe = Counter([*range(1, 11), 10, 10, 10] * 4) - Counter([*cards, *others, 10])
    gains = move_gains(Rules.parse("decks=1,peek=no"), cards, 10, 2, others)
    assert gains[STAND] == pytest.approx(standing(cards, [10], shoe))
    assert gains[HIT] == pytest.approx(hitting(cards, [10], shoe))


@pytest.mark.slow
def test_the_calculation_needs_only_numpy():
    program = (
        "import sys; sys.modules.update(numba=None, threadpoolctl=None, rich=None);"
        "import bitjack.lab.exact.calculate, bitjack.lab.exact.hand as hand;"
        "import bitjack.source.rules as rules;"
        "print(hand.move_gains(rules.Rules(), [10, 6], 10)[4]); import bitjack.build.product"
    )
    assert subprocess.check_output([sys.executable, "-c", program]).strip() == b"-0.5"
