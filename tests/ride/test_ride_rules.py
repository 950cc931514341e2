"""The Ride's rules and perks, with no board."""

from collections import Counter

import pytest

from bitjack.source.cards import NAMES, parse_cards
from bitjack.source.loader import load
from support.ride import FARES, PERKS, looked_up, mask, number_with, ride_rules

main, moves, ride_deal, ride_payout = map(load, ("main", "moves", "ride_deal", "ride_payout"))


def ride_at(stop=0, hand=0, chips=500, held="", number=1000):
    return looked_up(number, stop=stop, hand=hand, chips=chips, perks=mask(held))


def bets_won(ride, cards, *plays):
    """Deal player, dealer, player, hole and so on, make these moves, and then stand."""
    deck, before = main.Deck(0), ride.chips
    deck.cards = bytearray(parse_cards(cards, 8))
    deck.size = deck.fixed = len(deck.cards) + 1
    deck.shuffle = lambda: None
    table = main.Table(deck, ride_deal.rules_for(ride.in_force()), ride.chips)
    table.prepare()
    table.deal(ride.stake())
    for move in plays:
        assert table.allows(moves.NAMES.index(move))
        table.act(moves.NAMES.index(move))
    while table.phase == moves.PLAYING:
        table.act(moves.STAND)
    table.play_dealer()
    table.settle()
    ride_payout.count(ride, table)
    return (ride.chips - before) / table.bet


@pytest.mark.parametrize(
    ("held", "cards", "plays", "bets"),
    [
        ("", "A 9 K 9", "", 1.5),
        ("dealer", "T T 2 8 T", "", 1),
        ("double", "6 T 5 7 9", "double", 3),
        ("double", "6 T 5 7 2", "double", -2),
        ("split", "9 T 9 8 T 8", "split", 1),
        ("surrender", "T T 6 T", "surrender", 0),
        ("ties", "T T 8 8", "", 3),
        ("sevens", "7 T 7 8", "", 1),
        ("bust", "T T 6 8 T", "hit", 0),
        ("thirteen", "T T 3 8", "", 1),
        ("long payout aces", "2 T 3 8 A 5", "hit hit", 12),
        ("thirteen sevens low", "7 6 6 T T", "", 8),  # all that adds comes first
        ("low", "T T 2 8", "", -1),  # a loss is never multiplied
    ],
)
def test_what_a_hand_pays(held, cards, plays, bets):
    assert bets_won(ride_at(held=held), cards, *plays.split()) == bets


def test_a_streak_starts_with_a_profit_and_ends_without_one():
    ride = ride_at(held="streak")
    hands = ["T T T 8", "T T T 8", "T T 8 8", "T T T 8"]
    assert [bets_won(ride, cards) for cards in hands] == [1, 2, 0, 1]


def test_a_loss_brings_an_ace_unless_the_inspector_bans_it():
    ride = ride_at(stop=5, held="first", number=number_with("plain"))
    bets_won(ride, "T T 7 8")
    assert NAMES[ride_deal.deal(ride).journal[0]] == "AS"
    ride_rules.pay(ride)
    assert ride.first == moves.NO_CARD


@pytest.mark.parametrize(
    ("inspector", "held", "cards", "plays", "before", "during"),
    [
        ("high", "low", "T 6 3 T T", "", 2, 0),
        ("hits", "", "5 T 5 7 9", "hit", 1, 0),
        ("plain", "dealer sevens", "T T 7 8 T", "", 2, 0),
    ],
)
def test_the_inspectors_rule_is_for_the_last_leg(inspector, held, cards, plays, before, during):
    rides = [ride_at(stop, held=held, number=number_with(inspector)) for stop in (5, 6)]
    assert [bets_won(ride, cards, *plays.split()) for ride in rides] == [before, during]


def test_a_fine_takes_no_more_than_the_chips():
    ride = ride_at(stop=6, chips=100, number=number_with("hits"))
    bets_won(ride, "2 T 3 8 2 2", "hit", "hit")
    assert ride.chips == 0
    table = ride_deal.deal(ride)
    assert table.bet == table.bank == 100 and ride.chips == 0


@pytest.mark.parametrize(
    ("route", "stop", "missing"), [(0, 0, ""), (1, 0, "234"), (2, 0, "JQK"), (2, 6, "A7JQK")]
)
def test_routes_and_an_inspector_take_ranks_from_the_deck(route, stop, missing):
    deck = ride_deal.deal(ride_at(stop, number=number_with("ranks", route))).deck
    assert set("A23456789TJQK") - {NAMES[card][0] for card in deck.cards} == set(missing)


def test_neighbouring_numbers_deal_fair_and_unrelated_cards():
    firsts = [ride_deal.deal(ride_at(number=n)).journal[0] % 13 for n in range(1000, 2000)]
    steps = [(after - before) % 13 for before, after in zip(firsts, firsts[1:], strict=False)]
    for counts in map(Counter, (firsts, steps)):
        assert sum((counts[rank] - 77) ** 2 / 77 for rank in range(13)) < 33  # 1 time in 1,000


def test_a_number_makes_the_same_offers_whatever_is_taken_and_none_twice():
    offered = [[], []]
    for side in 0, 1:
        ride = ride_rules.Ride(1234)
        while not ride.ending():
            ride_rules.look_up(ride)
            offered[side] += ride.offers
            ride_rules.take(ride, side)
            ride.chips = 9999
            ride_rules.pay(ride)
        assert 2 * len(ride.held) <= len(PERKS)
    assert offered[0] == offered[1] and len(set(offered[0])) == 2 * ride_rules.STOPS


@pytest.mark.parametrize(
    ("stop", "hand", "spare", "stops", "ending"),
    [
        (2, 2, 0, False, ""),
        (2, 3, 0, True, ""),
        (2, 3, -5, False, ""),  # one more hand
        (2, 4, -5, True, "fare"),
        (6, 0, 0, False, ""),
        (6, 1, 0, True, ""),  # the inspector is paid at once
    ],
)
def test_when_the_bus_stops(stop, hand, spare, stops, ending):
    ride = ride_at(stop, hand, FARES[stop] + spare)
    assert (ride.at_stop(), ride.ending()) == (stops, ending)


def test_every_hand_moves_the_score():
    ride, scores = ride_at(), []
    for cards in "T T 7 8", "T T 8 8", "T T T 8":
        bets_won(ride, cards)
        scores.append(ride.points)
    assert scores == [10, 20, 40]
