"""What rounds have won for each 100 chips bet, and how sure that figure is."""

from dataclasses import astuple, dataclass
from math import sqrt

Z_95 = 1.96
FEWEST_ROUNDS = 30  # with fewer, the spread itself is too uncertain for an interval


@dataclass
class Returns:
    """Running sums, from which a ratio and its standard error follow."""

    rounds: int = 0
    staked: int = 0
    net: int = 0
    stake_squares: int = 0
    net_squares: int = 0
    products: int = 0

    def add(self, stake: int, net: int) -> None:
        self.rounds += 1
        self.staked += stake
        self.net += net
        self.stake_squares += stake * stake
        self.net_squares += net * net
        self.products += stake * net

    def __add__(self, other: "Returns") -> "Returns":
        return Returns(*map(sum, zip(astuple(self), astuple(other), strict=True)))

    @property
    def per_100(self) -> float | None:
        return 100 * self.net / self.staked if self.staked > 0 else None

    @property
    def margin(self) -> float | None:
        """Half the width of the 95% interval for `per_100`, taking the rounds as independent."""
        if self.rounds < FEWEST_ROUNDS or self.staked <= 0:
            return None
        ratio = self.net / self.staked
        scatter = self.net_squares - 2 * ratio * self.products + ratio**2 * self.stake_squares
        return 100 * Z_95 * sqrt(max(scatter, 0) * self.rounds / (self.rounds - 1)) / self.staked
