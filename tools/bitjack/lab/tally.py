"""Running sums over rounds, and the edge and its error that follow from them."""

import math
from dataclasses import dataclass
from statistics import NormalDist

from bitjack.game.loader import load
from bitjack.lab.shoe import Table

BLACKJACK: int = load("moves").BLACKJACK

Z_95 = NormalDist().inv_cdf(0.975)
# With less than this, the sample says nothing about its own error.
FEWEST_SHOES = 3
FEWEST_ROUNDS = 30


class Tally:
    """Every attribute is a plain sum, so that tallies can be added together."""

    def __init__(self) -> None:
        self.rounds = self.bets = self.net = 0
        self.wins = self.losses = self.blackjacks = self.busts = 0
        self.net_squared = 0.0
        # Rounds from one shoe are not independent, so the error is judged from whole shoes.
        self.shoes = self.closed_bets = self.closed_net = 0
        self.shoe_net_squared = self.shoe_bets_squared = self.shoe_net_by_bets = 0.0

    def add_round(self, table: Table) -> None:
        self.rounds += 1
        self.bets += table.bet
        self.net += table.net
        self.net_squared += table.net * table.net
        self.wins += table.net > 0
        self.losses += table.net < 0
        self.blackjacks += table.score(1) == BLACKJACK
        bust = table.hard[1] > 21
        for hand in range(2, table.hands + 1):
            bust |= table.hard[hand] > 21
        self.busts += bust

    def close_shoe(self) -> None:
        """Count the rounds since the last call as one sample."""
        bets = float(self.bets - self.closed_bets)
        net = float(self.net - self.closed_net)
        self.shoes += self.bets > self.closed_bets
        self.shoe_net_squared += net * net
        self.shoe_bets_squared += bets * bets
        self.shoe_net_by_bets += net * bets
        self.closed_bets = self.bets
        self.closed_net = self.net

    def __add__(self, other: "Tally") -> "Tally":
        both = Tally()
        vars(both).update({name: own + vars(other)[name] for name, own in vars(self).items()})
        return both


@dataclass(frozen=True)
class Summary:
    """The rates are percentages of rounds."""

    rounds: int
    shoes: int
    edge_pct: float  # the house's gain, as a percentage of the initial bets
    ci95_pct: float | None  # half the width of its 95% interval
    sd: float  # of one round's result, in average bets
    mean_bet: float
    net: int  # the player's gain, in chips
    win_pct: float
    push_pct: float
    loss_pct: float
    blackjack_pct: float
    bust_pct: float

    @classmethod
    def of(cls, tally: Tally) -> "Summary":
        """`tally` holds at least one round, and its last shoe is closed."""
        rounds = tally.rounds
        mean_bet = tally.bets / rounds
        return cls(
            rounds=rounds,
            shoes=tally.shoes,
            edge_pct=-100 * tally.net / tally.bets,
            ci95_pct=half_width(tally),
            sd=swing(tally),
            mean_bet=mean_bet,
            net=tally.net,
            win_pct=100 * tally.wins / rounds,
            push_pct=100 * (rounds - tally.wins - tally.losses) / rounds,
            loss_pct=100 * tally.losses / rounds,
            blackjack_pct=100 * tally.blackjacks / rounds,
            bust_pct=100 * tally.busts / rounds,
        )


def swing(tally: Tally) -> float:
    """The standard deviation of one round's result, in average bets."""
    variance = (tally.net_squared - tally.net**2 / tally.rounds) / max(tally.rounds - 1, 1)
    return math.sqrt(max(variance, 0)) * tally.rounds / tally.bets


def half_width(tally: Tally) -> float | None:
    """The edge is a ratio of two sums. Its error comes from how far each shoe strays from it."""
    if tally.shoes < FEWEST_SHOES or tally.rounds < FEWEST_ROUNDS:
        return None
    ratio = tally.net / tally.bets
    strays = (
        tally.shoe_net_squared
        - 2 * ratio * tally.shoe_net_by_bets
        + ratio**2 * tally.shoe_bets_squared
    )
    error = math.sqrt(max(strays, 0) * tally.shoes / (tally.shoes - 1)) / tally.bets
    # A martingale wins its losses back, so its shoes look steady until the rare one that does not.
    # Its single rounds show the risk at once, and so the interval is never narrower than theirs.
    by_rounds = Z_95 * swing(tally) / math.sqrt(tally.rounds)
    return 100 * max(student_95(tally.shoes - 1) * error, by_rounds)


def student_95(freedom: int) -> float:
    """Student's t for a 95% interval, by the series in Abramowitz and Stegun, 26.7.5."""
    z = Z_95
    terms = (
        z,
        (z**3 + z) / 4,
        (5 * z**5 + 16 * z**3 + 3 * z) / 96,
        (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384,
        (79 * z**9 + 776 * z**7 + 1482 * z**5 - 1920 * z**3 - 945 * z) / 92160,
    )
    return float(sum(term / freedom**power for power, term in enumerate(terms)))


@dataclass(frozen=True)
class Difference:
    """How much larger one edge is than another, in percentage points."""

    points: float
    ci95: float | None

    @classmethod
    def between(cls, one: Summary, other: Summary) -> "Difference":
        points = one.edge_pct - other.edge_pct
        if one.ci95_pct is None or other.ci95_pct is None:
            return cls(points, None)
        return cls(points, math.hypot(one.ci95_pct, other.ci95_pct))

    @property
    def within_noise(self) -> bool:
        return self.ci95 is None or abs(self.points) <= self.ci95
