"""The lowest and highest of each number that the lab takes, and how people write numbers."""

import re
from decimal import Decimal

from bitjack.errors import UserError

ROUNDS = (1, 10**12)
SITTING_ROUNDS = (1, 10**6)
SITTINGS = (1, 10**5)
BANK = (10, 10**9)
BET = (10, 100_000)
SEED = (0, 2**64)
JOBS = (1, 256)
# How many may be compared at once.
MOST_VARIANTS = 100
MOST_BANKROLLS = MOST_CHARTS = 8
BREAKDOWNS = {"true_count": "true count", "first": "player's first card", "up": "dealer's up card"}

_SUFFIXES = {"": 1, "k": 10**3, "m": 10**6, "b": 10**9}


def count(name: str, given: object, limits: tuple[int, int]) -> int:
    """The setting `name`, given as 1000000, 1,000,000, 1_000_000, 1e6 or 1M."""
    text, (lowest, highest) = str(given), limits
    plain = re.sub(r"(?<=[0-9])[,_](?=[0-9]{3}(?![0-9]))", "", text.strip().lower())
    found = re.fullmatch(r"([0-9]{1,20}(?:\.[0-9]{1,9})?(?:e\+?[0-9]{1,2})?)([kmb]?)", plain)
    if found:
        number = Decimal(found[1]) * _SUFFIXES[found[2]]
        if lowest <= number <= highest and number == int(number):
            return int(number)
    raise UserError(
        f"{name}={text[:30]!r} is not possible: give a whole number from {lowest} to {highest:,}"
    )
