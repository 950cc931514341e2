import gc
import signal


def pytest_configure():
    # `nohup` and background jobs ignore these signals, and the commands under test would inherit
    # that. A handler is not inherited.
    for name in ("SIGINT", "SIGHUP"):
        number = getattr(signal, name, None)
        if number and signal.getsignal(number) == signal.SIG_IGN:
            signal.signal(number, lambda *_: None)


def pytest_collection_finish():
    # Builds make millions of small objects. Without this, the collector keeps searching the large
    # libraries that the tests have imported, which slows the whole run.
    gc.freeze()
    gc.set_threshold(50_000)
