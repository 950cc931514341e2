"""What every matplotlib picture shares: its frame, and how it is saved."""

import warnings
from io import BytesIO
from pathlib import Path

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from bitjack.errors import printable
from bitjack.files import write_safely


def new_figure(width: float, height: float, *title: str) -> Figure:
    """The size is in inches, and `title` is its lines."""
    figure = Figure(figsize=(width, height), dpi=100, layout="constrained")
    figure.suptitle("\n".join(map(literal, title)), fontsize=11, wrap=True)
    return figure


def plain(axes: Axes) -> Axes:
    axes.spines[["top", "right"]].set_visible(False)
    return axes


def literal(text: str) -> str:
    """For users' text: matplotlib reads whatever is between two dollar signs as mathematics."""
    return printable(text).replace("$", r"\$")


def save(figure: Figure, path: Path) -> None:
    picture = BytesIO()
    with warnings.catch_warnings(action="ignore"):  # such as a glyph missing from a file's name
        figure.savefig(picture, format=path.suffix[1:].lower())
    write_safely(path, picture.getvalue())
