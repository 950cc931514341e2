"""What "the same" means, given that a later version may add to what was released."""

import csv
import json
import re
from pathlib import Path

HERE = Path(__file__).parent

WORDS = {
    "boot": "game version board oled",
    "rules": "decks cut dealer soft payout double das hands resplit_aces surrender peek bet",
    "shuffle": "count",
    "offer": "stake bank move item value rounds net",
    "ask": "what",
    "bet": "round stake",
    "card": "to card",
    "act": "hand move",
    "result": "round net bank",
    "restake": "bank",
    "hint": "move",
    "mistake": "move best",
    "record": "what value",
    "autoplay": "table play stakes dealer chips",
    "auto": "round stake net chips",
    "autodone": "rounds staked net",
    "sleep": "after",
    "table": "number seat players dealing",
    "deal": "dealer count",
    "wait": "for",
    "notice": "what",
    "void": "round reason",
}
ANY_VALUE = {("boot", "version"), ("deal", "dealer")}  # the second is a random name


def expected(name):
    return json.loads((HERE / "expected" / f"{name}.json").read_text())


def events(log):
    """The lines that have a released word and a released key, as (word, pairs)."""
    found = []
    for line in log.splitlines():
        word, _, rest = line.partition(" ")
        pairs = dict(re.findall(r"(\S+?)=(\S*)", rest))
        if pairs.keys() & WORDS.get(word, "").split():
            found.append((word, {k: "*" if (word, k) in ANY_VALUE else pairs[k] for k in pairs}))
    return found


def assert_same_log(now, then):
    # The radio's clock, and not the buttons, decides where these two words fall among the others.
    new, old = (
        sorted(events(log), key=lambda event: (event[0] == "table", event[0] == "wait"))
        for log in (now, then)
    )
    assert old
    for place, ((word, pairs), (_, known)) in enumerate(zip(new, old, strict=False)):
        new[place] = word, {key: pairs[key] for key in known if key in pairs}
    assert new == old


def assert_keeps_keys(now, then, where="json"):
    """Every key is still there, and holds the same kind of thing."""
    if isinstance(then, dict):
        for key in then:
            assert key in now, f"{where} has lost {key}"
            assert_keeps_keys(now[key], then[key], f"{where}.{key}")
    elif isinstance(then, list):
        assert isinstance(now, list) and bool(now) >= bool(then), where
        for new, old in zip(now, then, strict=False):
            assert_keeps_keys(new, old, where + "[]")
    elif then is not None:
        assert isinstance(now, str if isinstance(then, str) else int | float), where


def read_csv(path):
    """The column names, and a dict a row."""
    with open(path, newline="", encoding="utf-8-sig") as file:
        reader = csv.DictReader(file)
        return list(reader.fieldnames), list(reader)


def read_save(folder):
    """The newest save in a board's folder, read as docs/code.md described format 1."""
    saves = []
    for path in Path(folder).glob("save[01]"):
        check, *numbers = map(int, path.read_text().split())
        total = 0
        for number in numbers:
            total = (total * 251 + number) % 65521
        assert (check, numbers[0]) == (total, 1), path
        saves.append(numbers)
    return max(saves, key=lambda numbers: numbers[1])
