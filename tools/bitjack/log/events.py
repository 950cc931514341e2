"""One line of the serial log: a word, then `key=value` pairs. docs/log.md lists them."""

import re
from dataclasses import dataclass, replace

from bitjack.errors import UserError
from bitjack.source.cards import NUMBERS
from bitjack.source.rules import CHOICES, Rules

# A hand of the Ride has the usual lines, with "ride" in front of these words.
HAND_WORDS = ("rules", "shuffle", "bet", "card", "act", "result")

_EVENT = re.compile(r"[a-z][a-z_]*( +[a-z][a-z0-9_]*=\S*)+")
_NUMBER = re.compile(r"[-+]?[0-9]{1,12}")


class Disagreement(Exception):
    """The log says something that the rules cannot have done."""

    def __init__(self, line: int, reason: str) -> None:
        super().__init__(f"line {line}: {reason}")
        self.line = line
        self.reason = reason


@dataclass(frozen=True, slots=True)
class Event:
    """`number`, `card` and `rules` raise Disagreement if the line does not hold one."""

    word: str
    values: dict[str, str]
    line: int = 0  # its number in the file
    whole: bool = True  # False if the line has no ending, and so may have been cut

    def text(self, key: str) -> str:
        return self.values.get(key, "")

    def maybe_number(self, key: str) -> int | None:
        text = self.text(key)
        return int(text) if _NUMBER.fullmatch(text) else None

    def number(self, key: str) -> int:
        found = self.maybe_number(key)
        if found is None:
            raise Disagreement(self.line, f"cannot read {key}= as a number in `{self}`")
        return found

    def card(self) -> int:
        card = NUMBERS.get(self.text("card"))
        if card is None:
            raise Disagreement(self.line, f"cannot read card= as a card in `{self}`")
        return card

    def rules(self) -> Rules:
        """The rules on a `rules` line. One that was added after the log was made is off."""
        known = {key: value for key, value in self.values.items() if key in CHOICES}
        try:
            return Rules().without_added().changed(known)
        except UserError as error:
            raise Disagreement(self.line, str(error)) from None

    def without_ride_prefix(self) -> "Event":
        """`ridecard` as `card`, and so on. Any other event is returned as it is."""
        word = self.word.removeprefix("ride")
        return replace(self, word=word) if word != self.word and word in HAND_WORDS else self

    def __str__(self) -> str:
        text = " ".join([self.word, *(f"{key}={value}" for key, value in self.values.items())])
        return text if len(text) <= 60 else text[:57] + "..."


def parse_line(line: str, number: int = 0, whole: bool = True) -> Event | None:
    """The event on a line, or None for anything else, such as a traceback."""
    line = line.strip(" \t\r\n\0")  # a V1 sends a NUL when it starts
    if not _EVENT.fullmatch(line):
        return None
    word, *pairs = line.split()
    return Event(word, dict(pair.split("=", 1) for pair in pairs), number, whole)
