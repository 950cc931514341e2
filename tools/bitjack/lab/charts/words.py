"""How people spell cards, hands and moves. All text here is in lower case."""

import re
from functools import lru_cache

from bitjack.lab.charts.chart import ACE, Row

_NUMBERS = ["two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
CARD_WORDS = (
    {str(value): value for value in range(2, 11)}
    | {word: value for value, word in enumerate(_NUMBERS, 2)}
    | dict.fromkeys(["a", "ace", "1", "11"], ACE)
    | dict.fromkeys(["t", "j", "q", "k", "jack", "queen", "king"], 10)
)
_CARD = "|".join(sorted(CARD_WORDS, key=len, reverse=True))
_KINDS = {"h": "hard", "s": "soft", "p": "pair"}
_KIND = r"hard|soft|pairs?(?: of)?"
_ENDS = {"hard": (4, 21), "soft": (13, 21), "pair": (2, 11)}
_MOVE_WORDS = {
    "H": "h hit hits twist draw",
    "S": "s st stand stands stay stick",
    "D": "d dd db dbl double doubledown",
    "P": "p sp spl split",
    "R": "r sr su sur surr surrender",
}
_MOVES = {word: letter for letter, words in _MOVE_WORDS.items() for word in words.split()}
_FILLER = r"\b(?:if (?:not )?(?:allowed|possible)|otherwise|or|else|down)\b"
AS_TOTAL = "T"  # a pair that is not split, and is played as its total
_WHETHER_TO_SPLIT = {"y": "P", "yes": "P", "n": AS_TOTAL, "no": AS_TOTAL, "y/n": "P" + AS_TOTAL}


@lru_cache(1000)
def dealer_card(text: str) -> int | None:
    """A column's heading: `7`, `ace`, `vs 7`, or `10/j/q/k`."""
    words = re.findall(r"[a-z]+|[0-9]+", re.sub(r"^(dealer|vs?|up|d)[ ._]*", "", text))
    values = {CARD_WORDS.get(word) for word in words}
    return values.pop() if len(values) == 1 else None


@lru_cache(1000)
def section_kind(text: str) -> str:
    """The kind of hand that a heading such as `soft totals` announces, or ""."""
    found = re.fullmatch(
        r"\W*(?:player'?s? |your )?(hard|soft|pair|split)(?:s|ting)?"
        r"(?:[ _](?:totals?|hands?|splitting|pairs)(?: \(.*)?)?\W*",
        text,
    )
    return found[1].replace("split", "pair") if found else ""


def hands(label: str, section: str = "") -> list[Row]:
    """The hands that a row's label names, or none. Their values may be beyond the chart's."""
    label = re.sub(r"[–—−]", "-", label).strip("[](): ")
    if one := _hand(label, section):
        return [one]
    more = re.fullmatch(r"(.+?) ?(?:\+|(?:or|and|&) (?:more|higher|above|over|up))", label)
    if more := more or re.fullmatch(r"(?:>=|≥) ?(.+)", label):
        return _span(_hand(more[1], section), None)
    less = re.fullmatch(r"(.+?) ?(?:-|(?:or|and|&) (?:less|lower|below|under))", label)
    if less := less or re.fullmatch(r"(?:<=|≤|up to) ?(.+)", label):
        return _span(None, _hand(less[1], section))
    if beyond := re.fullmatch(r"([<>]) ?([0-9]{1,2})", label):
        sign, total = beyond[1], int(beyond[2])
        return hands(f"{sign}={total + 1 if sign == '>' else total - 1}", section)
    for dash in re.finditer(r" ?(?:-|\bto\b|\.\.) ?", label):
        first = _hand(label[: dash.start()], section)
        last = first and _hand(label[dash.end() :], first[0])
        if first and last and first[0] == last[0]:
            return _span(first, last)
    return _several(label, section)


def _several(label: str, section: str) -> list[Row]:
    """Such as `A,A or 8,8`, `2,2 / 3,3` or `A2, A3`."""
    for between in (r" ?(?:\bor\b|\band\b|&|;) ?", " ?/ ?", ", ", ",", " "):
        parts = [_hand(part, section) for part in re.split(between, label)]
        if len(parts) > 1 and all(parts):
            return list(filter(None, parts))
    return []


def _span(first: Row | None, last: Row | None) -> list[Row]:
    """From one hand to another. A missing end is the chart's own."""
    if not (given := first or last):
        return []
    kind = given[0]
    ends = [
        end if row is None else 11 if row == ("pair", ACE) else row[1]
        for row, end in zip((first, last), _ENDS[kind], strict=True)
    ]
    values = range(min(ends), max(ends) + 1)
    return [(kind, ACE if kind == "pair" and value == 11 else value) for value in values]


def _hand(text: str, kind: str) -> Row | None:
    if doubled := re.fullmatch(r"(4|6|8|1[02468]|20)d|12ds", text):  # a pair, by its total
        return ("pair", int(doubled[1]) // 2 if doubled[1] else ACE)
    if (both := re.fullmatch(r"([2-9]) ?(?:[,/]|or) ?1\1", text)) or text == "10/20":
        return ("soft", 10 + int(both[1]) if both else 20)  # 7/17 gives both of its totals
    if plural := re.fullmatch(r"(ace|ten|eight|nine|a|[2-9]|10)'?s", text):
        text, kind = plural[1], "pair"  # 8s, though 18s is a soft 18
    elif named := re.fullmatch(rf"({_KIND}|[hsp](?=[ _]?[0-9at]))[ _:]*(.+?)'?s?", text):
        text, kind = named[2], _KINDS[named[1][0]]
    elif named := re.fullmatch(rf"(.*[0-9a])[ _]?\(?({_KIND}|[hsp])", text):
        text, kind = named[1], _KINDS[named[2][0]]
    if kind == "pair" and text in CARD_WORDS:
        return (kind, CARD_WORDS[text])
    if re.fullmatch("[0-9]{1,2}", text) and int(text) < 33 and (kind, text) != ("pair", "22"):
        total = int(text)  # under "soft", a 7 is the card beside the ace
        return (kind or "hard", total + 11 if kind == "soft" and total <= 10 else total)
    cards = re.fullmatch(rf"({_CARD})( ?[-,./+&_: ] ?|)({_CARD})", text)
    if not cards:
        return None
    low, high = sorted(CARD_WORDS[card] for card in (cards[1], cards[3]))
    if low == high:
        return ("soft", 12) if (kind, low) == ("soft", ACE) else ("pair", low)
    if text.isdigit() or "-" in text and cards[1].isdigit() and cards[3].isdigit():
        return None  # 45 is no hand, and 5-8 is a range
    return ("soft", 11 + high) if low == ACE else ("hard", low + high)


@lru_cache(1000)
def moves(text: str) -> str:
    """A cell's moves in order of preference, or "" if it is not understood."""
    if text in _WHETHER_TO_SPLIT:
        return _WHETHER_TO_SPLIT[text]
    words = re.split(r"[-\s/,;()>_]+", re.sub(_FILLER, " ", text).strip(" .()*"))
    if len(words) == 1 and words[0] not in _MOVES:
        words = list(words[0])  # such as ds
    cell = "".join(_MOVES.get(word, "?") for word in words)
    # Nothing can follow a hit or a stand, which are always allowed.
    return cell if re.fullmatch("[DRP]*[HS]?", cell) and len(set(cell)) == len(cell) else ""


def count_moves(fields: list[str]) -> int:
    return sum(bool(moves(text.lower())) for text in fields)


def key_entries(fields: list[str]) -> dict[str, str]:
    """What a key such as `x = surrender, b = double/stand` says, as far as it can be read."""
    filled = [field for field in fields if field]
    two_columns = len(filled) == 2 and not re.search("[=:]|^[0-9]{2}|^[5-9]", " ".join(filled))
    line = re.sub("[\"“”‘’`*]|(?<!\\w)'|'(?!\\w)", "", ("=" if two_columns else ",").join(filled))
    parts = re.split(r"(?:^|[\s,;])(\w{1,3})[ ,]*[=:][ ,]*", line)
    entries = zip(parts[1::2], (moves(text.strip(" ,;")) for text in parts[2::2]), strict=True)
    return {code: cell for code, cell in entries if cell}
