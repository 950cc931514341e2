"""While one process compiles the full edition, another does what else it can, into the cache."""

import multiprocessing
import os
import signal
from contextlib import suppress

from bitjack.build import hexfile
from bitjack.build.gather import Program, program
from bitjack.build.product import build, edition
from bitjack.cache import cached
from bitjack.source.settings import Settings


def compile_ahead(settings: Settings) -> None:
    """Call this before a build for both boards. It changes only how long that takes."""
    if settings.game == "blackjack" and (os.cpu_count() or 1) > 1:
        _compile_all(settings, program(settings))


@cached
def _compile_all(settings: Settings, source: Program) -> bool:
    """`source` is only part of the cache's key, so that this runs again after an edit."""
    second = multiprocessing.Process(target=_compile_the_rest, args=(settings,), daemon=True)
    try:
        second.start()
    except OSError:
        return False
    try:
        edition(settings, "v2", full=True)
    except BaseException:
        second.terminate()
        raise
    finally:
        second.join()
    return True


def _compile_the_rest(settings: Settings) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the first process to deal with
    with suppress(Exception):  # the build itself will meet any fault, and report it
        edition(settings, "v2", full=False)
        build(settings, ["v1"])
        hexfile.spare_flash()
