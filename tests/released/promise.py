"""What "the same" means, given that a later version may add to what was released."""

import csv
import json
import re
from pathlib import Path

HERE = Path(__file__).parent


def expected(name):
    return json.loads((HERE / "expected" / f"{name}.json").read_text())


def events(log, word):
    """The key=value pairs of each line that starts with this word."""
    lines = (line for line in log.splitlines() if line.startswith(f"{word} "))
    return [dict(re.findall(r"(\S+?)=(\S*)", line)) for line in lines]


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
