"""Pieces of text that the lab's reports share."""

from collections.abc import Sequence
from itertools import zip_longest

from bitjack.errors import printable
from bitjack.source.rules import Rules


def table(headings: Sequence[str], rows: Sequence[Sequence[str]]) -> list[str]:
    """Aligned lines. A heading may have several lines, such as whose it is above what it is."""
    stacked = list(zip_longest(*(heading.split("\n")[::-1] for heading in headings), fillvalue=""))
    cells = [*stacked[::-1], *([printable(cell) for cell in row] for row in rows)]
    first, *widths = (max(map(len, column)) for column in zip(*cells, strict=True))
    return [
        "  ".join([label.ljust(first), *map(str.rjust, rest, widths)]).rstrip()
        for label, *rest in cells
    ]


def plus_minus(middle: float, reach: float | None, unit: str = "%", places: int = 3) -> str:
    spread = "?" if reach is None else f"{reach:,.{places}f}"
    return f"{middle:+z,.{places}f}{unit} ± {spread}"


def table_name(rules: Rules) -> str:
    return rules.differences().replace(",", ", ") or "the default rules"
