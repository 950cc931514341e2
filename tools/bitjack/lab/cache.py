"""Keeps compiled code and calculated charts between runs, until the source behind them changes."""

import hashlib
import os
import shutil
import time
from contextlib import suppress
from functools import cache
from pathlib import Path

import platformdirs

from bitjack.errors import UserError
from bitjack.files import write_safely
from bitjack.lab.charts.chart import Chart
from bitjack.lab.charts.chart_file import read_chart, to_csv
from bitjack.lab.exact.model import fresh_shoe, require_modelled
from bitjack.source.loader import FIRMWARE
from bitjack.source.rules import Rules

STALE_SECONDS = 24 * 60 * 60


def fingerprint(*folders: Path) -> str:
    """Changes whenever any of the Python source in `folders` does."""
    digest = hashlib.sha256()
    for source in folders:
        for path in sorted(source.rglob("*.py")):
            digest.update(path.read_bytes())
    return digest.hexdigest()[:16]


SOURCES = fingerprint(FIRMWARE, Path(__file__).parent)


@cache
def folder() -> Path:
    """This source's own folder. It does not exist if the disk cannot be written to."""
    root = Path(os.environ.get("NUMBA_CACHE_DIR") or platformdirs.user_cache_dir("bitjack"))
    own = root / f"bitjack-lab-{SOURCES}"
    with suppress(OSError):  # such as when it is there already
        own.mkdir(parents=True)
        for other in root.glob("bitjack-lab-*"):
            if time.time() - other.stat().st_mtime > STALE_SECONDS:
                shutil.rmtree(other)
    return own


def has_compiled_code() -> bool:
    return any(folder().rglob("*.nbc"))


def kept_chart(rules: Rules) -> Chart:
    """`best_chart`, which takes a second, from the disk if it has been worked out before."""
    require_modelled(rules)
    path = folder() / f"{fresh_shoe(rules).code.hex()}.csv"
    with suppress(UserError, OSError):
        return read_chart(path)
    from bitjack.lab.exact.calculate import best_chart  # slow to import, and seldom needed

    chart = best_chart(rules)
    with suppress(UserError, OSError):
        write_safely(path, to_csv(chart).encode())
    return chart
