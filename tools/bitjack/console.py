"""The one way to tell the user something. Results go to stdout, and all else to stderr.

Control characters are always spelled out, so text from a user's file cannot drive the terminal.
"""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from bitjack.errors import drop_unread_output, printable

if TYPE_CHECKING:
    from rich.console import RenderableType


def say(line: str) -> None:
    """A line of the command's result."""
    _write(printable(line))


def _write(text: str) -> None:
    try:
        print(text, flush=True)
    except OSError as error:
        if not drop_unread_output(error):  # with no reader, the files and the status still matter
            raise


def note(line: str) -> None:
    """A warning, an error or news of what is going on, kept apart from the result."""
    print(f"bitjack: {printable(line)}", file=sys.stderr, flush=True)


def confirm(question: str) -> bool:
    """No, unless somebody is there to say yes."""
    if sys.stdin is None or not sys.stdin.isatty():
        return False
    print(f"{printable(question)} [y/N] ", end="", file=sys.stderr, flush=True)
    return sys.stdin.readline().strip().lower() in ("y", "yes")


@contextmanager
def step(doing: str) -> Iterator[None]:
    """A spinner and a clock on a terminal; elsewhere, just the line."""
    # rich is slow to load, and the web page does not have it.
    from rich.console import Console
    from rich.progress import Progress, SpinnerColumn, TextColumn, TimeElapsedColumn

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


def show(drawing: "RenderableType") -> None:
    """A part of the result that rich lays out, such as a table. Its text must be `printable`."""
    from rich.console import Console

    console = Console(width=10_000)  # the terminal may wrap a long line, but rich would cut it
    if console.is_terminal:
        console.print(drawing)
        return
    with console.capture() as capture:
        console.print(drawing)
    _write("\n".join(map(str.rstrip, capture.get().splitlines())))


@contextmanager
def progress(total: int, unit: str) -> Iterator[Callable[[int], None]]:
    """A bar on a terminal, which goes when the work ends. Call the result with the amount done."""
    from rich.console import Console
    from rich.progress import Progress

    console = Console(stderr=True)

    with Progress(
        *Progress.get_default_columns(),
        "to go",
        console=console,
        transient=True,
        disable=not console.is_terminal,
    ) as bar:
        task = bar.add_task("Starting", total=total)
        yield lambda done: bar.update(task, completed=done, description=f"{done:,} {unit}")
