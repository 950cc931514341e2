"""Random play under every kind of house rule."""

import random
from collections import Counter

from hypothesis import given, settings
from hypothesis import strategies as st

from bitjack.source.rules import CHOICES, Rules
from support.tables import main, moves, state

any_rules = st.tuples(*(st.sampled_from(list(c.values())) for c in CHOICES.values())).map(
    lambda codes: Rules(bytes(codes)).changed({})
)
seeded = settings(max_examples=150, derandomize=True, deadline=None, database=None)


def points(cards):
    hard = sum(min(card % 13 + 1, 10) for card in cards)
    return hard + 10 if hard <= 11 and any(card % 13 == 0 for card in cards) else hard


def hands_of(table):
    entries = list(zip(table.holders, table.journal, strict=True))[: table.noted]
    return [[card for holder, card in entries if holder == n] for n in range(table.hands + 1)]


def winnings(table, bet, made, payout):
    """Count the chips from the cards and the moves alone."""
    dealer, *hands = hands_of(table)
    dealer_natural = len(dealer) == 2 and points(dealer) == 21
    net = (bet if dealer_natural else -bet // 2) * ((1, moves.INSURE) in made)
    for number, hand in enumerate(hands, 1):
        stake = bet * (1 + ((number, moves.DOUBLE) in made))
        if (number, moves.SURRENDER) in made:
            net -= bet // 2
        elif len(hands) == 1 and len(hand) == 2 and points(hand) == 21:
            net += 0 if dealer_natural else bet * payout[0] // payout[1]
        elif dealer_natural or points(hand) > 21 or points(hand) < points(dealer) <= 21:
            net -= stake
        elif points(hand) != points(dealer):
            net += stake
    return net


def random_move(table):
    """Any legal move; splits and hits are favoured, since they make the hard rounds."""
    allowed = [move for move in range(moves.BACK) if table.allows(move)]
    return moves.SPLIT if moves.SPLIT in allowed else random.choice([allowed[0], *allowed])


@seeded
@given(any_rules, st.integers(0, 2**32), st.integers(10, 400))
def test_chips_and_cards_are_conserved_and_every_round_ends(rules, seed, bank):
    random.seed(seed)
    packs = rules.code[0]
    payout = [int(part) for part in rules.as_dict()["payout"].split(":")]
    table = main.Table(main.Deck(packs), rules.code, bank)
    for _ in range(40):
        table.bank = before = max(table.bank, 10)
        bet = 10 * random.randint(1, min(before // 10, 5))
        table.prepare()
        table.deal(bet)
        made = []
        while table.phase != moves.SHOWDOWN:
            made.append((table.turn, random_move(table)))
            table.act(made[-1][1])
            assert len(made) < main.JOURNAL_SIZE
        table.play_dealer()
        table.settle()

        deck = table.deck
        assert table.phase == moves.SETTLED
        assert 0 <= table.bank == before + winnings(table, bet, made, payout)
        assert Counter(deck.cards) == dict.fromkeys(range(52), packs)
        assert sorted(table.journal[: table.noted]) == sorted(
            deck.cards[deck.discards : deck.cursor]
        )
        assert [points(hand) for hand in hands_of(table)] == [
            table.total(hand) for hand in range(table.hands + 1)
        ]


@seeded
@given(any_rules, st.integers(0, 2**32))
def test_illegal_calls_change_nothing(rules, seed):
    random.seed(seed)
    table = main.Table(main.Deck(rules.code[0]), rules.code)
    steps = {
        moves.SETTLED: table.prepare,
        moves.BETTING: lambda: table.deal(10),
        moves.SHOWDOWN: table.play_dealer,
        moves.SETTLING: table.settle,
    }
    for _ in range(25):
        before = state(table)
        for move in range(-1, 12):
            if not table.allows(move):
                table.act(move)
        for phase, step in steps.items():
            if phase != table.phase:
                step()
        assert state(table) == before
        steps.get(table.phase, lambda: table.act(random_move(table)))()
