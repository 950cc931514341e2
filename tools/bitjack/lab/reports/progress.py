"""Shows how a long run is going, and lets Ctrl-C end it between batches."""

import signal
import sys
import time
from types import FrameType
from typing import Any, Self

from bitjack.errors import printable

QUIET_SECONDS = 1.0  # a run that is quicker than this shows nothing
REDRAW_SECONDS = 0.2
LOG_SECONDS = 10.0  # between lines, when stderr is a file or a pipe


class Progress:
    """Once there are results to show, the first Ctrl-C only sets `interrupted`."""

    def __init__(self, total: int, unit: str, opening: str = "") -> None:
        self.total = total
        self.unit = unit
        self.opening = opening  # said once there are results, so that a failure stays one line
        self.interrupted = False
        self.next_show = 0.0
        self.first: tuple[float, int] | None = None  # so that start-up does not skew the estimate
        self.width = 0  # of the line that is on the terminal

    def __enter__(self) -> Self:
        self.usual = signal.getsignal(signal.SIGINT)
        return self

    def __exit__(self, *_: Any) -> None:
        signal.signal(signal.SIGINT, self.usual)
        if self.width:
            print(" " * (self.width + len("^C")), end="\r", file=sys.stderr, flush=True)

    def interrupt(self, number: int, frame: FrameType | None) -> None:
        self.interrupted = True
        signal.signal(signal.SIGINT, self.usual)

    def show(self, done: int) -> None:
        now = time.monotonic()
        if self.first is None:
            self.first, self.next_show = (now, done), now + QUIET_SECONDS
            signal.signal(signal.SIGINT, self.interrupt)
            if self.opening:
                note(self.opening)
        if now < self.next_show or done == self.total:
            return
        left = (now - self.first[0]) * (self.total - done) / (done - self.first[1])
        line = f"{done:,} {self.unit} ({100 * done // self.total}%), {duration(left)} to go"
        if sys.stderr.isatty():
            self.width = max(self.width, len(line))
            print(line.ljust(self.width), end="\r", file=sys.stderr, flush=True)
            self.next_show = now + REDRAW_SECONDS
        else:
            print(line, file=sys.stderr, flush=True)
            self.next_show = now + LOG_SECONDS


def note(text: str) -> None:
    print(f"bitjack: {printable(text)}", file=sys.stderr)


def duration(seconds: float) -> str:
    if seconds < 100:
        return f"{seconds:.0f} s"
    return f"{seconds / 60:.0f} min" if seconds < 6000 else f"{seconds / 3600:.1f} hours"
