"""Reports and charts in a terminal."""

from rich.table import Table
from rich.text import Text

from bitjack.console import say, show
from bitjack.errors import printable
from bitjack.lab.charts.chart import MOVE_NAMES, UP_CARDS, row_name, value_name
from bitjack.lab.reports.chart_report import COLOURS, FALLBACK_NOTE, RatedChart
from bitjack.lab.reports.text import Report


def show_report(report: Report) -> None:
    for item in report:
        if isinstance(item, str):
            say(item)
            continue
        table = Table(box=None, pad_edge=False, show_header=bool(item.headings))
        for column, heading in enumerate(item.headings):
            table.add_column(Text(heading), justify="right" if column else "left")
        for row in item.rows:
            table.add_row(*(Text(printable(cell)) for cell in row))
        show(table)


def show_chart(rated: RatedChart) -> None:
    player = rated.player
    lines = [Text(printable(rated.title), "bold")]
    if player.read_as:
        lines.append(Text(printable(f"{player.name}: {player.read_as}")))
    last_kind = ""
    for row, cells in rated.chart.printed_rows():
        if row[0] != last_kind:
            ups = "".join(f" {value_name(up):<3}" for up in UP_CARDS)
            lines += [Text(), Text(f"{'dealer':<9}{ups}", "bold")]
            last_kind = row[0]
        lines.append(Text.assemble(f"{row_name(row):<9}", *(_cell(cell) for cell in cells)))
    key = (Text.assemble(_cell(letter, 2), f" {name}") for letter, name in MOVE_NAMES.items())
    show(Text("\n").join([*lines, Text(), Text("  ").join(key), Text(FALLBACK_NOTE), Text()]))


def _cell(cell: str, width: int = 3) -> Text:
    return Text(f" {cell:<{width}}", f"#000000 on {COLOURS[cell[0]]}")
