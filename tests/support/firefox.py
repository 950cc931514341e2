"""An ordinary Firefox, driven through its Marionette protocol. Playwright drives only its own."""

import json
import os
import shutil
import socket
import subprocess
import time
from contextlib import contextmanager

from support.web import TIMEOUT_MS


def until(condition):
    """Returns its first true value."""
    deadline = time.monotonic() + TIMEOUT_MS / 1000
    while not (value := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.1)
    return value


class Firefox:
    def __init__(self, link, downloads):
        self._link, self._replies, self.downloads = link, link.makefile("rb"), downloads
        self._receive()  # its greeting
        self.command("NewSession")

    def command(self, name, **given):
        message = json.dumps([0, 0, f"WebDriver:{name}", given]).encode()
        self._link.sendall(b"%d:%s" % (len(message), message))
        _, _, error, result = self._receive()
        assert not error, error
        return result.get("value")

    def text(self, selector):
        script = "return document.querySelector(arguments[0])?.innerText ?? ''"
        return self.command("ExecuteScript", script=script, args=[selector])

    def click(self, selector):
        [found] = self.command("FindElement", using="css selector", value=selector).values()
        self.command("ElementClick", id=found)

    def press(self, key):
        strokes = [{"type": kind, "value": key} for kind in ("keyDown", "keyUp")]
        self.command("PerformActions", actions=[{"type": "key", "id": "keys", "actions": strokes}])

    def _receive(self):
        """A message is its length, a colon, and JSON."""
        length = b""
        while (digit := self._replies.read(1)).isdigit():
            length += digit
        return json.loads(self._replies.read(int(length)))


@contextmanager
def firefox(folder):
    """With a new profile in `folder`."""
    names = (os.environ.get("FIREFOX", "firefox-esr"), "firefox")
    path = next(filter(None, map(shutil.which, names)), None)
    assert path, "install Firefox 153 or later, or put its path in FIREFOX"
    (downloads := folder / "downloads").mkdir()
    preferences = {
        "marionette.port": 0,  # any that is free, which it writes in its profile
        "browser.download.folderList": 2,
        "browser.download.dir": str(downloads),
    }
    lines = (f"user_pref({json.dumps(pair)[1:-1]});\n" for pair in preferences.items())
    (folder / "user.js").write_text("".join(lines))
    command = [path, "--headless", "--marionette", "--no-remote", "--profile", folder]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            note = folder / "MarionetteActivePort"
            port = int(until(lambda: note.exists() and note.read_text()))
            with socket.create_connection(("127.0.0.1", port), TIMEOUT_MS / 1000) as link:
                yield Firefox(link, downloads)
        finally:
            process.terminate()
