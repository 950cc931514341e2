"""Find the events in a log's bytes, as they come from a board or as a program has saved them."""

import re
from collections.abc import Iterator
from typing import BinaryIO

from bitjack.errors import UserError
from bitjack.log.events import Event, parse_line
from bitjack.source.cards import NAMES, pretty
from bitjack.source.loader import load
from bitjack.source.rules import CHOICES
from host_sim.lines import LineSplitter, SerialLine
from host_sim.tracebacks import CrashWatch

MOVE_NAMES: tuple[str, ...] = load("moves").NAMES
BLOCK = 1 << 16
CUT_MARK = "<bitjack:Cut>"  # ends a line of which the monitor received only the start
# The words of the events that the reader makes up.
CRASH = "<crash>"  # a traceback, and `text=` is its error
GAP = "<gap>"  # text was lost here
DAMAGED = "<damaged>"  # a line of a round has lost some bytes, and `text=` is what is left
ROUND_KEYS = {
    "bet": ("round", "stake"),
    "card": ("to", "card"),
    "act": ("hand", "move"),
    "result": ("round", "net", "bank"),
}

_GAP_MARK = re.compile(f"{CUT_MARK}|<DAPLink:Overflow>")  # the second is from the board's USB chip
_COLOUR = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]")
_BOARD_LABEL = re.compile(r"[\ufeff\ufffd]*\[([1-9])\] ")  # as `bitjack play --boards` prints it
_PRETTY_CARD = re.compile(r"card= (\S+)")  # in text that was copied from the monitor's window
_TRAILER = re.compile(r"[^a-z=]+")  # a timestamp or "...", but not the remains of a key
_STARTS_RULES = re.compile(b"rules [a-z_]+=")
_STARTS_LONG_LINE = re.compile(b"rules [a-z_]+=|ride route=")
_RIDE_PAIR = re.compile(rb"\b(resumed|number|inspector|score|streak(?==(?:yes|no)\b))=\w")
# A board's USB chip keeps the start of its output, up to the middle of the `rules` line. To a
# program that opens the port later, that runs straight on into whatever the board says next.
_RUNS_ON = re.compile(
    r"(?=(ride)?(bet round|card to|act hand|result round|shuffle count)="
    r"|(offer|ask|auto|sleep|screen|table|wait) \w+=)"
)
_PART_OF_A_ROUND = re.compile(r"^(bet|card|act|result)\b|(card|move|stake|net|round|to|hand)=")
_PLAIN_NAMES = {pretty(card): name for card, name in enumerate(NAMES)}
_LETTERS = "abcdefghijklmnopqrstuvwxyz_"


class LogReader:
    """`board` picks one board's lines out of the output of `bitjack play --boards`."""

    def __init__(self, board: int | None = None) -> None:
        self._board = board
        self._booted: set[int] = set()
        self._splitter = LineSplitter()
        self._crashes = CrashWatch()
        self._long_line: SerialLine | None = None  # held, in case the next line continues it

    def feed(self, data: bytes) -> Iterator[Event]:
        for line in self._splitter.feed(data):
            yield from self._unwrap(line)

    def finish(self) -> Iterator[Event]:
        yield from self._unwrap(last := self._splitter.break_off())
        if self._long_line:
            yield from self._events(self._long_line)
        if self._crashes.in_traceback:
            yield Event(CRASH, {"text": "the log ends in its traceback"}, last.number)

    def _unwrap(self, line: SerialLine) -> Iterator[Event]:
        """A narrow window breaks a `rules` or `ride` line anywhere, so it is joined again."""
        if line.too_long or not line.data:
            return
        if held := self._long_line:
            pairs_in = _rules_in if _STARTS_RULES.search(held.data) else _ride_pairs_in
            joined = max((held.data + gap + line.data for gap in (b"", b" ")), key=pairs_in)
            if pairs_in(joined) > pairs_in(held.data) and not _STARTS_LONG_LINE.search(line.data):
                line = line._replace(data=joined, number=held.number)
            else:
                yield from self._events(held)
        self._long_line = line if _STARTS_LONG_LINE.search(line.data) else None
        if self._long_line is None:
            yield from self._events(line)

    def _events(self, line: SerialLine) -> Iterator[Event]:
        text, number = line.data.decode("utf-8", "replace"), line.number
        label = int(found[1]) if (found := _BOARD_LABEL.match(text)) else None
        if self._board is not None and label != self._board:
            return
        if label and "boot game=" in text:
            self._booted.add(label)
            if len(self._booted) > 1:
                raise UserError(f"line {number} is from a second board: choose one with --board N")
        if crash := self._crashes.read(text[found.end() :] if found else text):
            yield Event(CRASH, {"text": crash.text}, number)
        if _STARTS_RULES.search(line.data):
            text = _RUNS_ON.sub(CUT_MARK, text, count=1)
        *cut_parts, text = _GAP_MARK.split(text)
        for part in cut_parts:
            # The last word may be only the start of one, and no other line is of use in part.
            start = _find_event(part.rpartition(" ")[0], line._replace(ended=False))
            if start and start.word == "rules":
                yield start
            yield Event(GAP, {}, number)
        event = _find_event(text, line)
        if line.ended and _looks_damaged(text, event):
            yield Event(DAMAGED, {"text": text.strip()[:60]}, number)
        if event:
            yield event


def read_events(stream: BinaryIO, board: int | None = None) -> Iterator[Event]:
    reader = LogReader(board)
    while block := stream.read(BLOCK):
        yield from reader.feed(block)
    yield from reader.finish()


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
    return _PART_OF_A_ROUND.search(text) is not None


def _remains_of(whole: str, part: str) -> bool:
    letters = iter(whole)
    return all(letter in letters for letter in part)


def _rules_in(line: bytes) -> int:
    """How many rules can be read from a line."""
    pairs = (word.partition("=") for word in line.decode("utf-8", "replace").split())
    return len({key for key, _, value in pairs if value in CHOICES.get(key, ())})


def _ride_pairs_in(line: bytes) -> int:
    """How many of the pairs that end a `ride` line can be read."""
    return len(set(_RIDE_PAIR.findall(line)))


def _find_event(text: str, line: SerialLine) -> Event | None:
    """The event on a line, whatever a terminal program has put before or after it."""
    # A reset cuts the line being sent, so the boot line may start in the middle of another.
    text = text[max(text.rfind("boot game="), 0) :]
    if event := parse_line(text, line.number, line.ended):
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
    return parse_line(" ".join([word, *reversed(pairs)]), line.number, line.ended)


def _plain_card(shown: re.Match[str]) -> str:
    return f"card={_PLAIN_NAMES.get(shown[1], shown[1])}"


def _is_pair(word: str) -> bool:
    key, equals, _ = word.partition("=")
    return bool(equals) and key.isidentifier()
