"""A chart in colour, for a terminal."""

from rich.console import Console
from rich.text import Text

from bitjack.errors import printable
from bitjack.lab.charts.chart import MOVE_NAMES, UP_CARDS, Chart, row_name, value_name

# A cell takes the colour of its first move. These stay distinct to colour-blind readers.
COLOURS = {"H": "#f2f2f2", "S": "#f0e442", "D": "#56b4e9", "P": "#4fc9a2", "R": "#ee8a55"}
FALLBACK_NOTE = "Take a cell's first move that is allowed: DS is double, or else stand."


def print_chart(chart: Chart, title: str, notes: list[str], footer: list[str]) -> None:
    lines = [Text(printable(title), "bold"), *map(Text, notes)]
    last_kind = ""
    for row, cells in chart.printed_rows():
        if row[0] != last_kind:
            ups = "".join(f" {value_name(up):<3}" for up in UP_CARDS)
            lines += [Text(), Text(f"{'dealer':<9}{ups}", "bold")]
            last_kind = row[0]
        lines.append(Text.assemble(f"{row_name(row):<9}", *(_cell(cell) for cell in cells)))
    key = (Text.assemble(_cell(letter, 2), f" {name}") for letter, name in MOVE_NAMES.items())
    lines += [Text(), Text("  ").join(key), Text(FALLBACK_NOTE), Text(), *map(Text, footer)]
    Console(soft_wrap=True).print(Text("\n").join(lines))


def _cell(cell: str, width: int = 3) -> Text:
    return Text(f" {cell:<{width}}", f"#000000 on {COLOURS[cell[0]]}")
