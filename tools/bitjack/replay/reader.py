"""Find the events in a log, as a terminal program or a shell may have saved it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import BinaryIO

from bitjack.errors import UserError
from bitjack.game.cards import NAMES, NUMBERS, pretty
from bitjack.lines import CUT_MARK, LONGEST_LINE, LineSplitter
from bitjack.log import Event, parse_line

BLOCK = 1 << 16
# Where text was lost, by the board's USB chip or by the monitor's connection.
GAP_MARKS = ("<DAPLink:Overflow>", CUT_MARK)
GAP = "<gap>"  # the word of the entry that stands for either

_COLOUR = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]")
_NUMBER = re.compile(r"[-+]?[0-9]{1,12}")
_BOARD_LABEL = re.compile(r"[\ufeff\ufffd]*\[([1-9])\] ")  # as `bitjack play --boards` prints it
_PRETTY_CARD = re.compile(r"card= (\S+)")  # in text that was copied from the monitor's window
_TRAILER = re.compile(r"[^a-z=]+")  # a timestamp or "...", but not the stump of a key
_PLAIN_NAMES = {pretty(card): name for card, name in enumerate(NAMES)}
_LETTERS = "abcdefghijklmnopqrstuvwxyz_"


class Disagreement(Exception):
    """The log says something that the rules cannot have done."""

    def __init__(self, line: int, reason: str) -> None:
        super().__init__(f"line {line}: {reason}")
        self.line = line
        self.reason = reason


@dataclass(frozen=True, slots=True)
class Entry:
    """An event, and its place in the file."""

    line: int
    word: str
    values: dict[str, str]
    whole: bool = True  # False for a last line with no ending, which may have been cut

    def number(self, key: str) -> int:
        found = self.maybe_number(key)
        if found is None:
            raise Disagreement(self.line, f"cannot read {key}= as a number in `{self}`")
        return found

    def maybe_number(self, key: str) -> int | None:
        text = self.values.get(key, "")
        return int(text) if _NUMBER.fullmatch(text) else None

    def card(self) -> int:
        card = NUMBERS.get(self.values.get("card", ""))
        if card is None:
            raise Disagreement(self.line, f"cannot read card= as a card in `{self}`")
        return card

    def __str__(self) -> str:
        text = " ".join([self.word, *(f"{key}={value}" for key, value in self.values.items())])
        return text if len(text) <= 60 else text[:57] + "..."


def read_entries(stream: BinaryIO, board: int | None = None) -> Iterator[Entry]:
    """`board` picks one board's lines out of a simulated party's."""
    booted: set[int] = set()
    for number, (line, whole) in enumerate(_lines(stream), start=1):
        if len(line) > LONGEST_LINE or not line:
            continue
        text = line.decode("utf-8", "replace")
        label = int(found[1]) if (found := _BOARD_LABEL.match(text)) else None
        if board is not None and label != board:
            continue
        if label and "boot game=" in text:
            booted.add(label)
            if len(booted) > 1:
                raise UserError(f"line {number} is from a second board: choose one with --board N")
        for mark in GAP_MARKS:
            if mark in text:
                yield Entry(number, GAP, {})
                text = text.rpartition(mark)[2]
        if event := find_event(text):
            yield Entry(number, event.word, event.values, whole)


def _lines(stream: BinaryIO) -> Iterator[tuple[bytes, bool]]:
    splitter = LineSplitter()
    while block := stream.read(BLOCK):
        for line in splitter.feed(block):
            yield line, True
    yield splitter.finish()


def find_event(text: str) -> Event | None:
    """The event on a line, whatever a terminal program has put before or after it."""
    # A reset cuts the line being sent, and the boot line then follows on from the stump.
    text = text[max(text.rfind("boot game="), 0) :]
    if event := parse_line(text):
        return event
    text = _PRETTY_CARD.sub(_plain_card, _COLOUR.sub("", text))
    words = text.rstrip('"\x1a\ufeff\ufffd').split()
    while words and _TRAILER.fullmatch(words[-1]):
        words.pop()
    pairs: list[str] = []
    while words and _is_pair(words[-1]):
        pairs.append(words.pop())
    if not words:
        return None
    word = words[-1][len(words[-1].rstrip(_LETTERS)) :]
    return parse_line(" ".join([word, *reversed(pairs)]))


def _plain_card(shown: re.Match[str]) -> str:
    return f"card={_PLAIN_NAMES.get(shown[1], shown[1])}"


def _is_pair(word: str) -> bool:
    key, equals, _ = word.partition("=")
    return bool(equals) and key.isidentifier()
