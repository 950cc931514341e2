import faulthandler
import gc
import os
import signal
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from bitjack.cli import main
from support.command import Outcome

pytest_plugins = ["support.slow"]

USER_FOLDERS = (
    "HOME",
    "XDG_CACHE_HOME",
    "XDG_CONFIG_HOME",
    "XDG_DATA_HOME",
    "WIN_PD_OVERRIDE_LOCAL_APPDATA",
)


def pytest_configure(config):
    # `nohup` and background jobs ignore these signals, and the commands under test would inherit
    # that. A handler is not inherited.
    for name in ("SIGINT", "SIGHUP"):
        number = getattr(signal, name, None)
        if number and signal.getsignal(number) == signal.SIG_IGN:
            signal.signal(number, lambda *_: None)

    # Imports and shared fixtures run before any test has its own `home`.
    shared_home = TemporaryDirectory(prefix="bitjack-home-")
    config.add_cleanup(shared_home.cleanup)
    os.environ.update(dict.fromkeys(USER_FOLDERS, shared_home.name))
    # Compiled code, charts and the list of fonts are slow to make, so they last until `make clean`.
    for name in ("NUMBA_CACHE_DIR", "MPLCONFIGDIR", "BITJACK_CACHE_DIR"):
        os.environ[name] = str(config.rootpath / "build/test-cache")


def pytest_sessionstart():
    # On Windows, Unicorn takes its memory by catching page faults, which would be called fatal.
    if sys.platform == "win32":
        faulthandler.disable()


def pytest_collection_finish():
    # Builds make millions of small objects. Without this, the collector keeps searching the large
    # libraries that the tests have imported, which slows the whole run.
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.fixture(autouse=True)
def home(monkeypatch):
    """An empty stand-in for the user's own folders."""
    with TemporaryDirectory(dir=os.environ["HOME"]) as folder:
        for name in USER_FOLDERS:
            monkeypatch.setenv(name, folder)
        yield Path(folder)


@pytest.fixture
def bitjack(capsys):
    """Runs the command in this process, and returns its Outcome."""

    def run(*arguments):
        try:
            status = main([str(argument) for argument in arguments])
        except SystemExit as stop:
            status = stop.code
        return Outcome(status, *capsys.readouterr())

    return run
