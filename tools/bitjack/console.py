"""What `flash` and `doctor` say as they work."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import Progress, SpinnerColumn, TextColumn, TimeElapsedColumn

from bitjack.errors import printable


@contextmanager
def step(doing: str) -> Iterator[None]:
    """A spinner and a clock on a terminal; elsewhere, just the line."""
    console = Console()
    if not console.is_terminal:
        say(doing)
        yield
        return
    columns = SpinnerColumn(finished_text="-"), TextColumn("{task.description}", markup=False)
    with Progress(*columns, TimeElapsedColumn(), console=console) as progress:
        task = progress.add_task(printable(doing), total=1)
        yield
        progress.advance(task)


def say(line: str) -> None:
    print(printable(line), flush=True)


def complain(line: str) -> None:
    print(f"bitjack: {printable(line)}", file=sys.stderr, flush=True)
