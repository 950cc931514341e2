"""What a player won for each 100 chips bet, and how sure that figure is."""

import math
from dataclasses import astuple, dataclass

Z_95 = 1.959963984540054  # standard errors either side of a normal mean
FEWEST_SAMPLES = 30  # with fewer, the spread itself is too uncertain for an interval


@dataclass
class Returns:
    """Running sums over independent samples, such as rounds, shoes or sittings.

    A sample's `stake` is whatever its gain is measured against: usually chips bet, or else rounds.
    """

    samples: int = 0
    staked: float = 0
    net: float = 0
    stake_squares: float = 0
    net_squares: float = 0
    products: float = 0

    def add(self, stake: float, net: float) -> None:
        self.samples += 1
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

    def margin(self, fewest: int = FEWEST_SAMPLES) -> float | None:
        """Half the width of the 95% interval for `per_100`, or None with under `fewest` samples."""
        if self.samples < fewest or self.staked <= 0:
            return None
        ratio = self.net / self.staked
        residuals = self.net_squares - 2 * ratio * self.products + ratio**2 * self.stake_squares
        error = math.sqrt(max(residuals, 0) * self.samples / (self.samples - 1)) / self.staked
        return 100 * student_95(self.samples - 1) * error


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


def wilson_interval(hits: int, tries: int) -> tuple[float, float]:
    """A 95% interval for a percentage, which holds even when there are few hits, or none."""
    middle = hits + Z_95**2 / 2
    margin = Z_95 * math.sqrt(hits * (tries - hits) / tries + Z_95**2 / 4)
    scale = 100 / (tries + Z_95**2)
    return max((middle - margin) * scale, 0), min((middle + margin) * scale, 100)
