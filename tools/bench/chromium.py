"""A real browser, for the page's tests and for `make bench`."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import Thread

from playwright.sync_api import Browser, Playwright

from bitjack.errors import UserError
from bitjack.site.server import make_server

NAMES = ("chromium", "chromium-browser", "google-chrome", "microsoft-edge")


def launch_chromium(playwright: Playwright) -> Browser:
    for name in filter(None, (os.environ.get("CHROMIUM"), *NAMES)):
        if path := shutil.which(name):
            return playwright.chromium.launch(executable_path=path, args=["--disable-gpu"])
    raise UserError("no Chromium was found: install it or Chrome, or put its path in CHROMIUM")


@contextmanager
def serving(folder: Path) -> Iterator[str]:
    """Gives the folder's address."""
    with make_server(folder) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()
