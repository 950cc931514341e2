"""A report is a list of lines and tables, which the terminal and the web page each lay out."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from bitjack.source.rules import Rules

HOUSE, PLAYER, GREY = "#d55e00", "#0072b2", "#666666"  # the same in every picture


class TextTable(NamedTuple):
    """The first column names the rows. A heading may have several lines, or there may be none."""

    headings: Sequence[str]
    rows: Sequence[Sequence[str]]


Report = list[str | TextTable]


def side_by_side(names: Sequence[str], facts: Sequence[Mapping[str, str]]) -> TextTable:
    """A row for each name, from its facts by their headings."""
    rows = [[name, *own.values()] for name, own in zip(names, facts, strict=True)]
    return TextTable(["", *facts[0]], rows)


def paragraphs(*parts: Sequence[str | TextTable]) -> Report:
    """With a blank line between each part and the next."""
    return [item for part in parts if part for item in ("", *part)][1:]


def plus_minus(middle: float, margin: float | None, unit: str = "%", places: int = 3) -> str:
    spread = "?" if margin is None else f"{margin:,.{places}f}"
    return f"{middle:+z,.{places}f}{unit} ± {spread}"


def table_name(rules: Rules) -> str:
    return rules.differences().replace(",", ", ") or "the default rules"
