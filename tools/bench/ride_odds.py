"""What a hand of the Ride is worth with any set of perks, in bets, as if the deck had no end.

No perk is named here. Each one's own effect is asked, once, about every kind of hand.
"""

from functools import cache, lru_cache
from itertools import product
from typing import Any, NamedTuple

import numpy as np
from numba import njit

from bitjack.source.loader import load

perks, rule, ride_deal = map(load, ("perks", "rules", "ride_deal"))
Perks = tuple[tuple[Any, ...], ...]
Array = Any
Points = tuple[int, bool]  # a hard total, and whether there is an ace in it

RANKS = "A23456789TJQK"
UNSEEN = len(RANKS)  # in place of the next card's rank
EVERY_PERK = perks.PERKS + perks.INSPECTORS
# The ways to finish a hand, each with its gain for a loss, a tie and a win.
WAYS = {"": (-1, 0, 1), "double": (-2, 0, 2), "split": (-1, 0, 1), "surrender": (-0.5,) * 3}
PLAIN, DOUBLED, SPLIT, SURRENDERED = range(len(WAYS))
WINS, LOSSES = 0.55, 0.35  # about how often the hand before made a profit, and a loss


@cache
def points(cards: str, start: Points = (0, False)) -> Points:
    return start[0] + sum(min(RANKS.index(c) + 1, 10) for c in cards), start[1] or "A" in cards


def total(held: Points) -> int:
    return held[0] + 10 * (held[1] and held[0] < 12)


def _effects(cards: str) -> Array:
    """By streak, way and result: the hand's gain, and then each perk's `adds` and `times`."""
    sum_, found = total(points(cards)), []
    for streak, (way, gains) in product((False, True), WAYS.items()):
        for gain in (-1, 0, 1.5) if (sum_, len(cards), way) == (21, 2, "") else gains:
            hand = perks.Hand(cards, sum_, gain, way, streak)
            found.append(gain)
            for perk in EVERY_PERK:
                adds, times = perk[perks.ADDS], perk[perks.TIMES]
                found += adds(hand) if adds else 0, times(hand) if times else 1
    return np.array(found, float).reshape(2, len(WAYS), 3, -1)


class Kinds(NamedTuple):
    """Hands that neither the rules nor any perk can tell apart are of one kind. 0 has no cards."""

    after: Array  # by kind and rank: the kind that this card makes of it
    totals: Array
    order: Array  # the highest hard total first
    effects: Array  # by streak, effect, kind, way and result


@cache
def kinds() -> Kinds:
    examples, effects, after = [""], [_effects("")], []
    known: dict[object, int] = {}
    for cards in examples:  # which grows as we go
        after.append([0] * len(RANKS))
        for rank, card in enumerate(RANKS if total(points(cards)) < 21 else ""):
            hard, found = points(cards + card)[0], _effects(cards + card)
            key = min(hard, 22), total(points(cards + card)) > hard, min(len(cards), 4)
            after[-1][rank] = known.setdefault((key, found.tobytes()), len(examples))
            if after[-1][rank] == len(examples):
                examples.append(cards + card)
                effects.append(found)
    totals = np.array([total(points(cards)) for cards in examples])
    order = np.argsort([-points(cards)[0] for cards in examples])
    return Kinds(np.array(after), totals, order, np.transpose(effects, (1, 4, 0, 2, 3)).copy())


def kind_of(cards: str) -> int:
    return int(kinds().after[kind_of(cards[:-1]), RANKS.index(cards[-1])]) if cards else 0


@cache
def _dealer_ends(held: Points, ranks: str, stands: int, coming: str = "") -> Array:
    """The chance of each final total, with a bust as 0. `coming` is the next card, if known."""
    if total(held) >= stands:
        return np.eye(22)[total(held) if total(held) <= 21 else 0]
    return np.mean([_dealer_ends(points(c, held), ranks, stands) for c in coming or ranks], axis=0)


@cache
def _dealers(ranks: str, stands: int, sees_hole: bool) -> tuple[list[Points], Array, Array]:
    """Each view that a player can have of a dealer with no blackjack, its chance, and its results.

    Those are the chances of a loss, a tie and a win, by the next card and the player's total.
    """
    views: dict[Points, list[Points]] = {}
    for up, hole in product(ranks, ranks):
        if total(points(up + hole)) < 21:
            views.setdefault(points(up + hole * sees_hole), []).append(points(up + hole))
    ends = np.zeros((len(views), UNSEEN + 1, 22))
    for (view, hands), (rank, coming) in product(
        enumerate(views.values()), enumerate([*RANKS, ""])
    ):
        ends[view, rank] = np.mean([_dealer_ends(h, ranks, stands, coming) for h in hands], axis=0)
    up_to = ends.cumsum(axis=2)
    chances = np.array([len(hands) for hands in views.values()]) / len(ranks) ** 2
    return list(views), chances, np.stack([1 - up_to, ends, up_to - ends], axis=3)


@njit(inline="always")
def _stand(pay: Array, results: Array, sum_: int) -> Any:
    if sum_ > 21:
        return pay[0]
    return pay[0] * results[sum_, 0] + pay[1] * results[sum_, 1] + pay[2] * results[sum_, 2]


@njit()
def _solve(k: Kinds, pay: Array, results: Array, ranks: Array, sees_next: bool) -> Array:
    """By view and kind: a hand's worth to a player who hits or stands, whichever is better."""
    worth = np.zeros((len(results), len(k.totals)))
    for view in range(len(results)):
        for kind in k.order:
            sum_ = k.totals[kind]
            blind = _stand(pay[kind], results[view, UNSEEN], sum_)
            drawing = 0.0
            for rank in ranks if sum_ < 21 else ranks[:0]:
                hit = worth[view, k.after[kind, rank]]
                stand = _stand(pay[kind], results[view, rank], sum_) if sees_next else hit
                drawing += max(hit, stand) / len(ranks)
            worth[view, kind] = max(drawing, blind) if sum_ < 21 else blind
    return worth


class Odds(NamedTuple):
    pay: Array  # by kind, way and result
    chances: Array
    results: Array
    plain: Array  # from _solve(), for a whole hand
    split: Array  # and for half of a split
    ranks: Array
    legal: Array  # by move
    sees_next: bool


@njit(inline="always")
def move_worths(k: Kinds, o: Odds, view: int, kind: int, half: int, coming: int, way: int) -> Any:
    """Of hit, stand, double, split and surrender. `half` is the kind of the first card alone."""
    hit = double = count = 0.0
    for rank in o.ranks:
        if coming in (rank, UNSEEN):
            drawn = k.after[kind, rank]
            hit += o.split[view, drawn] if way == SPLIT else o.plain[view, drawn]
            double += _stand(o.pay[drawn, DOUBLED], o.results[view, UNSEEN], k.totals[drawn])
            count += 1
    stand = _stand(o.pay[kind, way], o.results[view, coming], k.totals[kind])
    return hit / count, stand, double / count, 2 * o.split[view, half], o.pay[kind, SURRENDERED, 0]


@njit()
def _average(k: Kinds, o: Odds, firsts: Array) -> Any:
    """A hand's worth before the deal, if its first card is any of `firsts`."""
    comings = o.ranks if o.sees_next else np.full(1, UNSEEN)
    sum_, blackjack = 0.0, 1 - o.chances.sum()
    for first in firsts:
        half = k.after[0, first]
        for second in o.ranks:
            kind = k.after[half, second]
            lose, tie, win = o.pay[kind, PLAIN]
            if k.totals[kind] == 21:
                sum_ += blackjack * tie + (1 - blackjack) * win
                continue
            sum_ += blackjack * lose
            may_split = o.legal[3] and min(first, 9) == min(second, 9)
            for view, chance in enumerate(o.chances):
                for coming in comings:
                    worths = move_worths(k, o, view, kind, half, coming, PLAIN)
                    best = worths[0]
                    for move in range(1, 5):
                        if may_split if move == 3 else o.legal[move]:
                            best = max(best, worths[move])
                    sum_ += best * chance / len(comings)
    return sum_ / len(firsts) / len(o.ranks)


@lru_cache(600)
def odds(route: int, held: Perks, streak: bool) -> tuple[Odds, list[Points]]:
    """The odds, and the views of the dealer that they are indexed by."""
    k, rules = kinds(), ride_deal.rules_for(held)
    powers = {perk[perks.POWER] for perk in held}
    names = "".join(rank for rank in RANKS if rank not in ride_deal.missing_ranks(route, held))
    views, chances, results = _dealers(names, rules[rule.DEALER_STANDS], perks.SEES_HOLE in powers)
    effects, places = k.effects[int(streak)], [1 + 2 * EVERY_PERK.index(perk) for perk in held]
    pay = effects[0] + sum(effects[n] for n, p in zip(places, held, strict=True) if p[perks.ADDS])
    for place, perk in zip(places, held, strict=True):
        if perk[perks.TIMES]:
            pay = np.where(pay > 0, pay * effects[place + 1], pay)
    ranks, sees_next = np.array([RANKS.index(rank) for rank in names]), perks.SEES_NEXT in powers
    may = not rules[rule.DOUBLE_FROM], rules[rule.MOST_HANDS] > 1, rules[rule.MAY_SURRENDER] > 0
    plain = _solve(k, pay[:, PLAIN], results, ranks, sees_next)
    split = _solve(k, pay[:, SPLIT], results, ranks, sees_next) if may[1] else plain
    legal = np.array([True, True, *may])
    return Odds(pay, chances, results, plain, split, ranks, legal, sees_next), views


@cache
def minds_streak(perk: tuple[Any, ...]) -> bool:
    place = 1 + 2 * EVERY_PERK.index(perk)
    cold, warm = kinds().effects[:, place : place + 2]
    return bool((cold != warm).any())


@cache
def hand_worth(route: int, held: Perks) -> float:
    cold = odds(route, held, False)[0]
    worth = usual = float(_average(kinds(), cold, cold.ranks))
    if any(map(minds_streak, held)):
        worth += WINS * (_average(kinds(), odds(route, held, True)[0], cold.ranks) - usual)
    if cold.ranks[0] == 0 and any(perk[perks.POWER] == perks.GETS_ACES for perk in held):
        worth += LOSSES * (_average(kinds(), cold, cold.ranks[:1]) - usual)
    return worth
