"""House rules as people spell them (`decks=2,soft=hit`), and as the firmware's twelve bytes."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from bitjack.errors import UserError
from bitjack.game.loader import load


def _numbers(lowest: int, highest: int) -> dict[str, int]:
    return {str(number): number for number in range(lowest, highest + 1)}


_YES_NO = {"yes": 1, "no": 0}

# Each rule's spellings and their codes, in the order of the bytes in firmware/core/rules.py.
CHOICES: dict[str, dict[str, int]] = {
    "decks": _numbers(1, 8),
    "cut": _numbers(0, 90),
    "dealer": _numbers(12, 19),
    "soft": {"stand": 0, "hit": 1},
    "payout": {"3:2": 15, "6:5": 12, "1:1": 10},
    "double": {"any": 0, "9-11": 9, "10-11": 10, "no": 12},
    "das": _YES_NO,
    "hands": _numbers(1, 4),
    "resplit_aces": _YES_NO,
    "surrender": _YES_NO,
    "peek": _YES_NO,
    "bet": {"before": 0, "first": 1},
}


@dataclass(frozen=True)
class Rules:
    """`Rules()` is the default table. `code` is what `Table` takes."""

    code: bytes = load("settings").RULES

    @classmethod
    def parse(cls, text: str) -> "Rules":
        """Read `key=value` pairs, parted by commas or spaces. The rest keep their defaults."""
        return cls().changed(split_pairs(text))

    def changed(self, changes: Mapping[str, str]) -> "Rules":
        spelled = self.as_dict()
        for key, value in changes.items():
            _check(key, value)
            spelled[key] = value
        if spelled["peek"] == "no":
            if changes.get("surrender") == "yes":
                raise UserError("surrender=yes needs peek=yes: leave one of the two rules out")
            spelled["surrender"] = "no"
        return Rules(bytes(CHOICES[key][value] for key, value in spelled.items()))

    def as_dict(self) -> dict[str, str]:
        return {
            key: next(spelling for spelling, code in choices.items() if code == byte)
            for (key, choices), byte in zip(CHOICES.items(), self.code, strict=True)
        }

    def text(self, separator: str = ",") -> str:
        """Every rule, spelled out."""
        return separator.join(f"{key}={value}" for key, value in self.as_dict().items())

    def differences(self) -> str:
        """The shortest `--rules` that gives these rules; empty for the default table."""
        default = Rules().as_dict()
        pairs = self.as_dict().items()
        return ",".join(f"{key}={value}" for key, value in pairs if value != default[key])


def split_pairs(text: str) -> dict[str, str]:
    pairs: dict[str, str] = {}
    for item in (
        "=".join(part.strip() for part in text.lower().split("=")).replace(",", " ").split()
    ):
        if not re.fullmatch(r"[^=]+=[^=]+", item):
            raise UserError(f"cannot read the rule {item[:40]!r}: write it like decks=2,soft=hit")
        key, value = item.split("=")
        if pairs.setdefault(key, value) != value:
            raise UserError(f"the rule {key[:40]} is given twice: keep one of them")
    return pairs


def _check(key: str, value: str) -> None:
    if key not in CHOICES:
        raise UserError(f"unknown rule {key[:40]!r}: the rules are {', '.join(CHOICES)}")
    if value not in CHOICES[key]:
        *others, last = CHOICES[key]
        allowed = f"{others[0]} to {last}" if last.isdigit() else f"{', '.join(others)} or {last}"
        raise UserError(f"{key}={value[:40]} is not possible: {key} can be {allowed}")
