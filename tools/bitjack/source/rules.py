"""House rules as people spell them (`decks=2,soft=hit`), and as the firmware's bytes."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass

from bitjack.errors import UserError
from bitjack.source.loader import error_in, load

ORIGINAL_RULES: int = load("rules").ORIGINAL_RULES


def _declared() -> dict[str, dict[str, int]]:
    """Each rule's spellings and their bytes, from firmware/core/rules.py."""
    rules = load("rules")
    found: dict[str, dict[str, int]] = {}
    for place, (key, _, choices) in enumerate(rules.DECLARED):
        problem = _fault(place, key, choices)
        if key in found:
            problem = "another rule has this key: rename it"
        elif place >= len(rules.DEFAULTS):
            problem = "declare it above DEFAULTS"
        elif key == "bet" and place != ORIGINAL_RULES - 1:  # saves hold the rules in this order
            raise error_in("rules", '"bet"', "a new rule goes after this one: move it")
        if problem:
            raise error_in("rules", f'"{key}"', f"the rule {key}: {problem}")
        found[key] = choices
    return found


def _fault(place: int, key: str, choices: dict[str, int]) -> str:
    if not all(re.fullmatch(r"[a-z0-9_:.+-]+", str(word)) for word in (key, *choices)):
        return "spell it and its choices in small letters, digits and _, with no spaces"
    if not all(type(word) is str and byte in range(200) for word, byte in choices.items()):
        return 'write its choices like {"no": 0, "yes": 1}, with bytes from 0 to 199'
    if len(set(choices.values())) < max(2, len(choices)):
        return "give it two or more choices, each with a byte of its own"
    if place >= ORIGINAL_RULES and 0 not in choices.values():
        return "give it a choice whose byte is 0, for the game without it"
    return ""


CHOICES = _declared()


@dataclass(frozen=True)
class Rules:
    """`Rules()` is the default table. `code` is what `Table` takes."""

    code: bytes = load("rules").DEFAULTS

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

    def without_added(self) -> "Rules":
        """With every added rule off, as in a log from before it was declared."""
        return Rules(self.code[:ORIGINAL_RULES].ljust(len(CHOICES), b"\0"))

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


def _counting(codes: Collection[int]) -> list[str]:
    return [str(number) for number in range(min(codes), max(codes) + 1)]


def _check(key: str, value: str) -> None:
    if key not in CHOICES:
        raise UserError(f"unknown rule {key[:40]!r}: the rules are {', '.join(CHOICES)}")
    if value not in CHOICES[key]:
        *others, last = CHOICES[key]
        is_range = len(others) > 1 and list(CHOICES[key]) == _counting(CHOICES[key].values())
        allowed = f"{others[0]} to {last}" if is_range else f"{', '.join(others)} or {last}"
        raise UserError(f"{key}={value[:40]} is not possible: {key} can be {allowed}")
