"""Find the events in a log, as a terminal program or a shell may have saved it."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import BinaryIO, NamedTuple

from bitjack.errors import UserError
from bitjack.log.events import Event, parse_line
from bitjack.log.lines import CUT_MARK, LONGEST_LINE, LineSplitter
from bitjack.source.cards import NAMES, NUMBERS, pretty
from bitjack.source.loader import load
from bitjack.source.rules import CHOICES

MOVE_NAMES: tuple[str, ...] = load("moves").NAMES
BLOCK = 1 << 16
# Where text was lost, by the board's USB chip or by the monitor's connection.
GAP_MARKS = ("<DAPLink:Overflow>", CUT_MARK)
GAP = "<gap>"  # the word of the entry that stands for either
DAMAGED = "<damaged>"  # the word of a round's line that has lost bytes; `text=` is what is left
ROUND_KEYS = {
    "bet": ("round", "stake"),
    "card": ("to", "card"),
    "act": ("hand", "move"),
    "result": ("round", "net", "bank"),
}

_COLOUR = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]")
_NUMBER = re.compile(r"[-+]?[0-9]{1,12}")
_BOARD_LABEL = re.compile(r"[\ufeff\ufffd]*\[([1-9])\] ")  # as `bitjack play --boards` prints it
_PRETTY_CARD = re.compile(r"card= (\S+)")  # in text that was copied from the monitor's window
_TRAILER = re.compile(r"[^a-z=]+")  # a timestamp or "...", but not the stump of a key
_STARTS_RULES = re.compile("rules [a-z_]+=")
_ROUND_STUMP = re.compile(r"^(bet|card|act|result)\b|(card|move|stake|net|round|to|hand)=")
_PLAIN_NAMES = {pretty(card): name for card, name in enumerate(NAMES)}
_LETTERS = "abcdefghijklmnopqrstuvwxyz_"


class Line(NamedTuple):
    number: int
    text: str
    whole: bool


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
    return entries_in(_unwrapped(_lines(stream)), board)


def entries_in(lines: Iterable[Line], board: int | None = None) -> Iterator[Entry]:
    booted: set[int] = set()
    for number, text, whole in lines:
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
        event = find_event(text)
        if whole and _looks_damaged(text, event):
            yield Entry(number, DAMAGED, {"text": text.strip()[:60]})
        if event:
            yield Entry(number, event.word, event.values, whole)


def _looks_damaged(text: str, event: Event | None) -> bool:
    """Whether it could be what is left of a round's line. It matters only if the round fails."""
    word = event.word.removeprefix("ride") if event else ""
    if event and word in ROUND_KEYS:
        values = {"bank": event.values.get("chips", "")} | event.values
        found = {key: values.get(key, "") for key in ROUND_KEYS[word]}
        move = found.get("move", "hit")
        short_move = move not in MOVE_NAMES and any(_remains_of(n, move) for n in MOVE_NAMES)
        return not all(found.values()) or len(found.get("card", "AS")) == 1 or short_move
    if event and text.split()[0] not in ROUND_KEYS:
        return word != "" and any(_remains_of(name, word) for name in ROUND_KEYS)
    return _ROUND_STUMP.search(text) is not None


def _remains_of(whole: str, part: str) -> bool:
    letters = iter(whole)
    return all(letter in letters for letter in part)


def _unwrapped(lines: Iterator[tuple[bytes, bool]]) -> Iterator[Line]:
    """Numbered lines. A narrow window breaks the long `rules` line anywhere, so it is rejoined."""
    held: Line | None = None
    for number, (data, whole) in enumerate(lines, start=1):
        if len(data) > LONGEST_LINE or not data:
            continue
        line = Line(number, data.decode("utf-8", "replace"), whole)
        if held:
            joined = max((held.text + gap + line.text for gap in ("", " ")), key=_rules_read)
            if _rules_read(joined) > _rules_read(held.text) and not _STARTS_RULES.search(line.text):
                line = Line(held.number, joined, whole)
            else:
                yield held
        held = line if _STARTS_RULES.search(line.text) else None
        if held is None:
            yield line
    if held:
        yield held


def _rules_read(text: str) -> int:
    pairs = (word.partition("=") for word in text.split())
    return len({key for key, _, value in pairs if value in CHOICES.get(key, ())})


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
