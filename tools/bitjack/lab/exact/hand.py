"""What each move is worth for the very cards that a player holds, from a fresh shoe.

A gain is an average result in bets, with every later move also the best for the cards then held.
Cards are values, with an ace as 1. A dealer who peeks is known to have no blackjack, since the
player would otherwise have no move to make.
"""

from collections import Counter
from collections.abc import Sequence
from functools import cache, lru_cache

import numpy as np

from bitjack.errors import UserError
from bitjack.lab import DECLINE, INSURE
from bitjack.lab.charts.chart import ACE, MOVES, value_name
from bitjack.lab.exact.dealer_odds import BUST, DealerOdds, dealer_for
from bitjack.lab.exact.draws import (
    VALUES,
    Endings,
    Floats,
    Hand,
    Ints,
    one_thread,
    pack,
    packed,
    unpack,
)
from bitjack.lab.exact.model import fresh_shoe, most_hands, offered, require_modelled
from bitjack.lab.exact.splits import split_gain
from bitjack.source.loader import load
from bitjack.source.rules import Rules

RULE = load("rules")
EACH_CARD = packed([pack(value) for value in VALUES])


def move_gains(
    rules: Rules, cards: Sequence[int], up: int, hands: int = 1, others: Sequence[int] | None = None
) -> dict[int, float]:
    """The gain of each legal move, best first.

    After a split, `cards[0]` is the card that was split, and the player has `hands` hands.
    `others` is the cards in the other hands: by default, the one card that each began with.
    """
    others = [cards[0]] * (hands - 1) if others is None else others
    dealer = _dealer_facing(rules, up, [*cards, *others])
    first = cards[0] if hands > 1 else 0
    gains = _move_gains(
        fresh_shoe(rules), dealer, tuple(sorted(cards)), pack(*others), hands, first
    )
    return {MOVES[move]: gains[move] for move in sorted(gains, key=lambda move: -gains[move])}


def insurance_gains(rules: Rules, cards: Sequence[int]) -> dict[int, float]:
    """What INSURE and DECLINE add to the round, best first. Half a bet is staked at 2 to 1."""
    beaten = float(_dealer_facing(rules, ACE, cards).blackjack_chance(packed(pack(*cards))))
    gains = {DECLINE: 0.0, INSURE: beaten - (1 - beaten) / 2}
    return dict(sorted(gains.items(), key=lambda item: -item[1]))


def bust_chance(rules: Rules, cards: Sequence[int], up: int, others: Sequence[int] = ()) -> float:
    """The chance that one more card takes the hand over 21."""
    dealer = _dealer_facing(rules, up, [*cards, *others])
    gone = packed(pack(*cards, *others))
    left = dealer.left(gone)
    # After a peek the hole card is not just any card, and so neither is the next one.
    chances = left[:-1] / left[-1] * dealer.play_chance(gone + EACH_CARD) / dealer.play_chance(gone)
    return float(chances[max(21 - sum(cards), 0) :].sum())


def dealer_ends(rules: Rules, up: int, gone: Sequence[int] = ()) -> dict[str, float]:
    """The chance of each way for the dealer's hand to end: "17" and so on, "blackjack", "bust"."""
    return _dealer_facing(rules, up, gone).ends(pack(*gone))


def _dealer_facing(rules: Rules, up: int, cards: Sequence[int]) -> DealerOdds:
    require_modelled(rules)
    dealer = dealer_for(rules, up)
    for value, count in Counter([up, *cards]).items():
        if count > dealer.shoe[value - 1]:
            raise UserError(
                f"the shoe has only {dealer.shoe[value - 1]} cards worth {value_name(value)}, "
                f"and that makes {count}: take one away, or play with more decks"
            )
    return dealer


@lru_cache(maxsize=10_000)
def _move_gains(
    rules: Rules, dealer: DealerOdds, cards: tuple[int, ...], others: int, hands: int, first: int
) -> dict[str, float]:
    hand, gone = Hand().plus(*cards), pack(*cards) + others
    if hand.total == 21 and len(cards) == 2 and hands == 1:
        beaten = 0 if dealer.peeks else float(dealer.blackjack_chance(packed(gone)))
        return {"S": (1 - beaten) * rules.code[RULE.PAYOUT] / 10}
    gains = {}
    with one_thread():
        for move in _legal(rules, cards, hands, first):
            if move == "R":
                gains[move] = float(dealer.loss(packed(gone))) / 2
            elif move == "P":
                gains[move] = _split_gain(rules, dealer, cards[0], gone, hands)
            else:
                gains[move] = dealer.endings_gain(_endings(dealer, hand, gone, move), gone)
    played = float(dealer.play_chance(packed(gone)))
    return {move: gain / played for move, gain in gains.items()}


def _legal(rules: Rules, cards: Sequence[int], hands: int, first: int) -> str:
    """`first` is the card that was split, or 0."""
    total = Hand().plus(*cards).total
    if total >= 21:
        return "S"
    if len(cards) > 2:
        return "SH"
    pair = cards[0] == cards[1] and hands < rules.code[RULE.MOST_HANDS]
    if first == ACE:
        return "SP" if pair and rules.code[RULE.RESPLIT_ACES] else "S"
    return offered(rules, total, pair, after_split=hands > 1)


def _split_gain(rules: Rules, dealer: DealerOdds, value: int, gone: int, hands: int) -> float:
    @cache
    def play(second: int) -> Endings:
        hand, held = Hand().plus(value, second), gone + pack(second)
        if dealer.left(packed(held)).min() < 0:
            return Endings.standing(hand)  # there is no such card, so this will count for nothing
        moves = _legal(rules, (value, second), rules.code[RULE.MOST_HANDS], value)
        choices = (_endings(dealer, hand, held, move) for move in moves)
        return max(choices, key=lambda endings: dealer.endings_gain(endings, held))

    return split_gain(dealer, value, most_hands(rules, value, hands), play, gone)


def _endings(dealer: DealerOdds, hand: Hand, gone: int, move: str) -> Endings:
    if move == "H":
        return _hitting(dealer, hand, gone)
    return Endings.standing(hand) if move == "S" else Endings.doubling(hand)


def _hitting(dealer: DealerOdds, hand: Hand, gone: int) -> Endings:
    """How a hand finishes if it hits, and then hits again wherever that is the better move."""
    drawn, points, after, levels = _sets_to_draw(21 - hand.hard)
    hard = hand.hard + points
    totals = hard + 10 * ((hand.ace | (unpack(drawn)[:, 0] > 0)) & (hard < 12))
    left = dealer.left(gone + drawn)
    possible = left.min(axis=1) >= 0
    gains = np.zeros(len(drawn))
    gains[possible] = dealer.gains(totals[possible], gone + drawn[possible])
    hits = np.zeros(len(drawn), bool)
    for level in reversed(levels):  # each hand after every hand that a hit can lead to
        hitting = (left[level, :-1] * gains[after[level]]).sum(axis=1) / left[level, -1]
        hits[level] = possible[level] & (totals[level] < 21) & (hitting > gains[level])
        gains[level] = np.where(hits[level], hitting, gains[level])
    hits[0] = True
    orders: Floats = np.zeros(len(drawn))
    orders[0] = 1
    for level in levels:
        np.add.at(orders, after[level], (orders[level] * hits[level])[:, None])
    ends = (orders > 0) & ~hits
    return Endings(drawn[ends], orders[ends], np.minimum(totals[ends], BUST))


@cache
def _sets_to_draw(room: int) -> tuple[Ints, Ints, Ints, list[slice]]:
    """Every set of cards that a hand `room` short of hard 21 can draw, lowest first.

    Returns the sets, their points, the place of the set that each next card makes, and a slice of
    the sets for each number of points that does not bust the hand.
    """
    by_points: list[set[int]] = [{0}] + [set() for _ in range(room + 10)]
    steps = [(value, pack(value)) for value in VALUES]
    for points in range(room + 1):
        for value, card in steps:
            by_points[points + value].update(cards + card for cards in by_points[points])
    drawn = packed([cards for sets in by_points for cards in sorted(sets)])
    sizes = [len(sets) for sets in by_points]
    starts = np.cumsum([0, *sizes]).tolist()
    order = drawn.argsort()
    after = order[np.searchsorted(drawn[order], drawn[: starts[room + 1], None] + EACH_CARD)]
    levels = [slice(starts[points], starts[points + 1]) for points in range(room + 1)]
    return drawn, np.repeat(np.arange(len(sizes)), sizes), after, levels
