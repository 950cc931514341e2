"""The best chart and the house edge, worked out exactly for a freshly shuffled shoe.

A gain is an average result, in bets. Where the dealer peeks, a dealer's blackjack costs one bet
whatever the player meant to do, so gains count it as 0, and `Analysis.gain` charges for it once.
"""

from functools import cache
from itertools import combinations_with_replacement

from bitjack.lab.charts.chart import (
    ACE,
    OPTIONAL_ROWS,
    ROWS,
    UP_CARDS,
    Chart,
    Position,
    Row,
    total_row,
)
from bitjack.lab.exact.dealer_odds import dealer_for
from bitjack.lab.exact.draws import VALUES, Endings, Hand, chance, one_thread, pack, packed
from bitjack.lab.exact.model import fresh_shoe, most_hands, offered, require_modelled
from bitjack.lab.exact.splits import BEATEN, split_gain
from bitjack.source.loader import load
from bitjack.source.rules import Rules

Start = tuple[int, int]  # the player's first two cards, the lower first

RULE = load("rules")
BLACKJACK: Start = (ACE, 10)
STARTS: list[Start] = list(combinations_with_replacement(VALUES, 2))

# Each row comes after every row that a hit can lead to.
DECIDING_ORDER: list[Row] = [
    *(("hard", total) for total in range(21, 10, -1)),
    *(("soft", total) for total in range(21, 11, -1)),
    *(("hard", total) for total in range(10, 3, -1)),
    *(row for row in ROWS if row[0] == "pair"),
]


def best_chart(rules: Rules) -> Chart:
    """The best total-dependent strategy, with each cell chosen from its two-card hands."""
    return _solve(fresh_shoe(rules))[0]


def house_edge(rules: Rules, chart: Chart | None = None) -> float:
    """The house's gain, in percent of the bet, from a player who follows `chart` (or the best)."""
    if chart is None:
        return _solve(fresh_shoe(rules))[1]
    with one_thread():
        return -100 * sum(Analysis(rules, up, chart).gain() for up in UP_CARDS)


@cache
def _solve(rules: Rules) -> tuple[Chart, float]:
    """The best chart, and the house edge against it."""
    cells: dict[Position, str] = {}
    gain = 0.0
    with one_thread():
        for up in UP_CARDS:
            analysis = Analysis(rules, up, Chart(cells))
            for row in DECIDING_ORDER:
                cells[row, up] = analysis.best_cell(row)
            gain += analysis.gain()
    return Chart(cells), -100 * gain


def cell_costs(rules: Rules, chart: Chart) -> dict[Position, float]:
    """What each cell that differs from the best chart's would add to its edge, costliest first."""
    best = best_chart(rules)
    costs = {}
    with one_thread():
        gains = {up: Analysis(rules, up, best).gain() for up in UP_CARDS}
        for (row, up), cell in chart.cells.items():
            if cell != best.cells[row, up]:
                changed = Chart({**best.cells, (row, up): cell})
                costs[row, up] = 100 * (gains[up] - Analysis(rules, up, changed).gain())
    ranked = sorted(costs.items(), key=lambda item: -item[1])
    return {place: cost for place, cost in ranked if abs(cost) > 1e-10}


def edge_by_card(rules: Rules, chart: Chart, dealers: bool) -> dict[int, tuple[float, float]]:
    """Each first card's share of the rounds and its edge, in percent. Or each of the dealer's."""
    shares, gains = dict.fromkeys(UP_CARDS, 0.0), dict.fromkeys(UP_CARDS, 0.0)
    with one_thread():
        for up in UP_CARDS:
            analysis = Analysis(rules, up, chart)
            for start, likelihood in analysis.chance.items():
                for card in (up, up) if dealers else start:  # either may have come first
                    shares[card] += likelihood / 2
                    gains[card] += likelihood / 2 * analysis.start_gain(start)
    return {card: (100 * share, -100 * gains[card] / share) for card, share in shares.items()}


def row_of(hand: Hand) -> Row:
    return ("soft" if hand.soft else "hard", hand.total)


class Analysis:
    """Every hand against one up card. `chart` need hold only the rows that play can reach."""

    def __init__(self, rules: Rules, up: int, chart: Chart) -> None:
        require_modelled(rules)
        self.rules = rules
        self.up = up
        self.chart = chart
        self.dealer = dealer_for(rules, up)
        self.rows = {start: self.start_row(start) for start in STARTS}
        self.move_gain, self.hit = cache(self._move_gain), cache(self._hit)
        chances = chance(packed([pack(up, *start) for start in STARTS]), self.dealer.shoe)
        self.chance = {
            (low, high): float(one_order) * (1 if low == high else 2)
            for (low, high), one_order in zip(STARTS, chances, strict=True)
        }
        beaten = self.dealer.blackjack_chance(packed([pack(*start) for start in STARTS]))
        self.beaten: dict[Start, float] = dict(zip(STARTS, beaten.tolist(), strict=True))

    def gain(self) -> float:
        """This up card's share of the player's gain from a round."""
        return sum(self.chance[start] * self.start_gain(start) for start in STARTS)

    def start_gain(self, start: Start) -> float:
        beaten = self.beaten[start]
        if start == BLACKJACK:
            return float((1 - beaten) * self.rules.code[RULE.PAYOUT] / 10)
        row = self.rows[start]
        gain = self.move_gain(start, self.first_of(row, self.offered(row)))
        return gain - beaten if self.dealer.peeks else gain

    # Choosing

    def best_cell(self, row: Row) -> str:
        if row in OPTIONAL_ROWS:
            return "H"
        if row[1] == 21:
            return "S"
        if row[0] == "pair" and self.rules.code[RULE.MOST_HANDS] == 1:
            return self.chart.cells[total_row(row), self.up]
        gains = self.row_gains(row)
        cell = ""
        for move in sorted(gains, key=gains.__getitem__, reverse=True):
            cell += move
            if move in "HSP":  # always allowed in this row, so nothing need follow
                break
        return cell

    def row_gains(self, row: Row) -> dict[str, float]:
        """Each move's gain, averaged over the two-card hands that are played by this row."""
        starts = [start for start in STARTS if self.rows[start] == row]
        starts = starts or [(10, 10)]  # hard 20 has no other two-card hand
        share = sum(self.chance[start] for start in starts)
        gains: dict[str, float] = {}
        for move in self.offered(row):
            if move == "P":
                gains[move] = self.split_gain(row[1], to_beat=max(gains["H"], gains["S"]))
            else:
                each = (self.chance[start] * self.move_gain(start, move) for start in starts)
                gains[move] = sum(each) / share
        return gains

    def start_row(self, start: Start) -> Row:
        if start[0] == start[1] and self.rules.code[RULE.MOST_HANDS] > 1:
            return ("pair", start[0])
        return row_of(Hand().plus(*start))

    def offered(self, row: Row, after_split: bool = False) -> str:
        return offered(self.rules, total_row(row)[1], row[0] == "pair", after_split)

    def first_of(self, row: Row, offered: str) -> str:
        return next((move for move in self.chart.cells[row, self.up] if move in offered), "S")

    # What a move is worth

    def _move_gain(self, start: Start, move: str) -> float:
        if move == "R":
            return (self.dealer.peeks * self.beaten[start] - 1) / 2
        if move == "P":
            return self.split_gain(start[0])
        return self.dealer.endings_gain(self.endings(Hand().plus(*start), move), pack(*start))

    def _hit(self, hand: Hand) -> Endings:
        """Take a card, and then follow the chart."""
        return Endings.after_a_card(lambda value: self.finish(hand.plus(value)), VALUES)

    def finish(self, hand: Hand) -> Endings:
        return self.endings(hand, self.first_of(row_of(hand), "HS") if hand.total < 21 else "S")

    def endings(self, hand: Hand, move: str) -> Endings:
        if move == "H":
            return self.hit(hand)
        if move == "S":
            return Endings.standing(hand)
        return Endings.doubling(hand)

    def split_gain(self, value: int, to_beat: float = BEATEN) -> float:
        def play(second: int) -> Endings:
            hand = Hand().plus(value, second)
            if value == ACE or hand.total == 21:
                return Endings.standing(hand)
            row = row_of(hand)
            return self.endings(hand, self.first_of(row, self.offered(row, after_split=True)))

        most = most_hands(self.rules, value)
        return split_gain(self.dealer, value, most, play, pack(value, value), to_beat)
