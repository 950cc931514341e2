"""Running sums over rounds, and the edge and its error that follow from them."""

import math
from dataclasses import dataclass
from typing import Any, Self

from bitjack.lab import DEALER
from bitjack.lab.interval import FEWEST_SAMPLES, Z_95, Returns
from bitjack.lab.simulation.bettor import UNIT
from bitjack.lab.simulation.seeded import Table
from bitjack.source.loader import load

BLACKJACK: int = load("moves").BLACKJACK

FEWEST_SHOES = 3  # for an interval
# One short run in twenty looks decisive by luck, and then overstates the edge many times over. So
# a verdict needs this many rounds, and an interval that is narrow or else far from zero.
VERDICT_ROUNDS = 10_000
NARROW_PCT = 1.0
FAR = 3  # half-widths


class Sums:
    """Every attribute is a plain sum, so that two of these can be added together."""

    @classmethod
    def of(cls, record: Any) -> Self:
        """From the compiled code's copy."""
        sums = cls()
        vars(sums).update(zip(vars(sums), record.item(), strict=True))
        return sums

    def __add__(self, other: Self) -> Self:
        return self._combined(other, 1)

    def __sub__(self, other: Self) -> Self:
        return self._combined(other, -1)

    def _combined(self, other: Self, sign: int) -> Self:
        both, others = type(self)(), vars(other)
        vars(both).update({name: own + sign * others[name] for name, own in vars(self).items()})
        return both


class Overruled(Sums):
    """How often the lab could not do as the bettor or the player wished."""

    def __init__(self) -> None:
        self.bets_raised = self.bets_cut_to_limit = self.bets_cut_to_bank = self.bets_rounded = 0
        self.moves = 0

    def add_bet(self, wish: float, limit: int, bank: int) -> None:
        if wish < UNIT:
            self.bets_raised += 1
        elif wish <= min(limit, bank):
            self.bets_rounded += 1
        elif limit <= bank:
            self.bets_cut_to_limit += 1
        else:
            self.bets_cut_to_bank += 1


class Tally(Sums):
    def __init__(self) -> None:
        self.rounds = self.bets = self.net = 0  # `rounds` includes those sat out
        self.wins = self.losses = self.blackjacks = self.busts = self.dealer_busts = 0
        self.sat_out = self.leavings = 0
        self.net_squared = 0.0
        # Rounds from one shoe are not independent, so the error is judged from whole shoes.
        self.shoes = self.closed_rounds = self.closed_bets = self.closed_net = 0
        self.shoe_net_squared = self.shoe_bets_squared = self.shoe_net_by_bets = 0.0
        self.shoe_rounds_squared = self.shoe_net_by_rounds = 0

    def add_round(self, table: Table) -> None:
        self.rounds += 1
        self.bets += table.bet
        self.net += table.net
        self.net_squared += table.net * table.net
        self.wins += table.net > 0
        self.losses += table.net < 0
        self.blackjacks += table.score(1) == BLACKJACK
        self.dealer_busts += table.hard[DEALER] > 21
        bust = table.hard[1] > 21
        for hand in range(2, table.hands + 1):
            bust |= table.hard[hand] > 21
        self.busts += bust

    def sit_out(self) -> None:
        self.rounds += 1
        self.sat_out += 1

    def close_shoe(self) -> None:
        """Count the rounds since the last call as one sample."""
        rounds, won = self.rounds - self.closed_rounds, self.net - self.closed_net
        bets, net = float(self.bets - self.closed_bets), float(won)
        self.shoes += rounds > 0
        self.shoe_net_squared += net * net
        self.shoe_bets_squared += bets * bets
        self.shoe_net_by_bets += net * bets
        self.shoe_rounds_squared += rounds * rounds
        self.shoe_net_by_rounds += won * rounds
        self.closed_rounds = self.rounds
        self.closed_bets = self.bets
        self.closed_net = self.net


@dataclass(frozen=True)
class Statistics:
    """The rates are percentages of the rounds with a bet, and the player's unless named."""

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
    dealer_bust_pct: float
    chips_per_100: float  # the player's gain from 100 rounds, including any sat out
    chips_per_100_ci95: float | None
    sat_out: int
    leavings: int

    @classmethod
    def of(cls, tally: Tally) -> "Statistics":
        """`tally` holds at least one bet, and its last shoe is closed."""
        played = tally.rounds - tally.sat_out
        mean_bet = tally.bets / played
        by_bets = (tally.bets, tally.shoe_bets_squared, tally.shoe_net_by_bets)
        by_rounds = (tally.rounds, tally.shoe_rounds_squared, tally.shoe_net_by_rounds)
        return cls(
            rounds=tally.rounds,
            shoes=tally.shoes,
            edge_pct=-100 * tally.net / tally.bets,
            ci95_pct=margin(tally, *by_bets),
            sd=swing(tally) / mean_bet,
            mean_bet=mean_bet,
            net=tally.net,
            win_pct=100 * tally.wins / played,
            push_pct=100 * (played - tally.wins - tally.losses) / played,
            loss_pct=100 * tally.losses / played,
            blackjack_pct=100 * tally.blackjacks / played,
            bust_pct=100 * tally.busts / played,
            dealer_bust_pct=100 * tally.dealer_busts / played,
            chips_per_100=100 * tally.net / tally.rounds,
            chips_per_100_ci95=margin(tally, *by_rounds),
            sat_out=tally.sat_out,
            leavings=tally.leavings,
        )

    @property
    def played(self) -> int:
        return self.rounds - self.sat_out

    @property
    def edge(self) -> "Estimate":
        return Estimate(self.edge_pct, self.ci95_pct, self.played, self.precise)

    @property
    def chips(self) -> "Estimate":
        return Estimate(self.chips_per_100, self.chips_per_100_ci95, self.played, self.precise)

    @property
    def precise(self) -> bool:
        return self.ci95_pct is not None and self.ci95_pct <= NARROW_PCT


def swing(tally: Tally) -> float:
    """The standard deviation of the result of one round with a bet, in chips."""
    played = tally.rounds - tally.sat_out
    return math.sqrt(max(tally.net_squared - tally.net**2 / played, 0) / max(played - 1, 1))


def margin(tally: Tally, stake: int, stake_squares: float, products: float) -> float | None:
    """Half the 95% interval for the gain from each 100 of `stake`: chips bet, or rounds."""
    played = tally.rounds - tally.sat_out
    shoes = Returns(tally.shoes, stake, tally.net, stake_squares, tally.shoe_net_squared, products)
    by_shoes = shoes.margin(FEWEST_SHOES)
    if by_shoes is None or played < FEWEST_SAMPLES:
        return None
    # A martingale wins its losses back, so its shoes look steady until the rare one that does not.
    # Its single rounds show the risk at once, and so the interval is never narrower than theirs.
    return max(by_shoes, 100 * Z_95 * swing(tally) * math.sqrt(played) / stake)


@dataclass(frozen=True)
class Estimate:
    """A measured figure, or the difference between two."""

    middle: float
    ci95: float | None  # half the width of its interval
    rounds: int  # behind it
    precise: bool = True

    def __sub__(self, other: "Estimate") -> "Estimate":
        ci95 = None
        if self.ci95 is not None and other.ci95 is not None:
            ci95 = math.hypot(self.ci95, other.ci95)
        rounds = min(self.rounds, other.rounds)
        return Estimate(self.middle - other.middle, ci95, rounds, self.precise and other.precise)

    @property
    def within_noise(self) -> bool:
        return self.ci95 is None or abs(self.middle) <= self.ci95

    @property
    def enough_rounds(self) -> bool:
        """Whether it may be used for a claim about the long run."""
        if self.ci95 is None or self.rounds < VERDICT_ROUNDS:
            return False
        return self.precise or abs(self.middle) >= FAR * self.ci95
