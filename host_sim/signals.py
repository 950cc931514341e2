"""Ctrl-C, `kill` and a closed window, as requests that a run can answer when it is ready."""

import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager

ENDING_SIGNALS = ("SIGINT", "SIGTERM", "SIGHUP")


@contextmanager
def on_ending_signals(notify: Callable[[int], None]) -> Iterator[None]:
    """Call `notify` with the signal's number, in place of what it would have done."""
    numbers = [getattr(signal, name) for name in ENDING_SIGNALS if hasattr(signal, name)]
    # One that is being ignored, as under `nohup`, stays ignored.
    wanted = [number for number in numbers if signal.getsignal(number) != signal.SIG_IGN]
    previous = {number: signal.signal(number, lambda got, _: notify(got)) for number in wanted}
    try:
        yield
    finally:
        for number, handler in previous.items():
            signal.signal(number, handler)
