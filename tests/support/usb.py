"""Stand-ins for what a plugged-in micro:bit offers: a drive, and a serial port."""

import os
import shutil
import threading
import time
from contextlib import suppress
from pathlib import Path

import pytest

from bitjack.board.computer import Computer
from bitjack.board.drives import boards_among, matching
from bitjack.board.flash.transfer import Timeouts
from bitjack.source.loader import load

V1_ID = "9901000051864e45002c100e0000004d0000000097969901"
V2_ID = "9904360259994e45004a900f00000031000000009796990b"
END_RECORD = b":00000001FF"


def wait_until(ready, seconds=60):
    deadline = time.monotonic() + seconds
    while not ready():
        assert time.monotonic() < deadline, "waited too long"
        time.sleep(0.005)


class Background:
    """Calls `tick` on a thread of its own for as long as a `with` block lasts."""

    def __enter__(self):
        self._stop = threading.Event()
        self._thread = threading.Thread(target=self._loop, daemon=True)
        self._thread.start()
        return self

    def __exit__(self, *_):
        self._stop.set()
        self._thread.join()

    def _loop(self):
        while not self._stop.wait(0.002):
            self.tick()


class FakeDrive(Background):
    """A folder that swallows a hex, vanishes, and returns: with a FAIL.TXT if `error` is set."""

    def __init__(self, path, board_id=V2_ID, mode="Interface", error=None):
        self.path = self.returns_at = Path(path)
        self.board_id, self.mode, self.error = board_id, mode, error
        self.stays_mounted = False  # as on ChromeOS, where only the contents go
        self.received = []
        self.refusals = None  # how many hexes get the `error`, if not all
        self._mount()

    def _mount(self):
        self.path.mkdir(parents=True, exist_ok=True)
        if self.error and 0 < len(self.received) <= (self.refusals or len(self.received)):
            (self.path / "FAIL.TXT").write_bytes(f"error: {self.error}\r\ntype: user\r\n".encode())
        (self.path / "MICROBIT.HTM").write_text("<html></html>")
        details = [
            "# DAPLink Firmware - see https://daplink.io",
            *([f"Unique ID: {self.board_id}"] if self.board_id else []),
            f"Daplink Mode: {self.mode}",
            "Interface Version: 0257",
        ]
        (self.path / "DETAILS.TXT").write_bytes("\r\n".join(details).encode())

    def tick(self):
        for file in self.path.glob("*.hex"):
            data = file.read_bytes()
            if data.rstrip().endswith(END_RECORD):
                self.received.append(data.decode())
                wait_until(self._try_to_unmount)
                time.sleep(0.1)
                if self.returns_at:
                    self.path = self.returns_at
                    self._mount()

    def _try_to_unmount(self):
        with suppress(PermissionError):  # Windows cannot delete a file that is being read
            (self.path / "DETAILS.TXT").unlink(missing_ok=True)
            for file in self.path.iterdir():
                file.unlink()
            if not self.stays_mounted:
                shutil.rmtree(self.path)
            return True


class Pty:
    """A real pseudo-terminal. The test plays the board, at the other end from `device`."""

    def __init__(self):
        tty = pytest.importorskip(
            "tty", reason="Windows has no pseudo-terminals", exc_type=ImportError
        )

        self._board, self._host = os.openpty()
        tty.setraw(self._host)
        os.set_blocking(self._board, False)
        self.device = os.ttyname(self._host)

    def say(self, data):
        os.write(self._board, data)

    def heard(self):
        with suppress(BlockingIOError):
            return os.read(self._board, 4096)
        return b""

    def unplug(self):
        if self._board is not None:
            os.close(self._board)
            os.close(self._host)
            self._board = None

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.unplug()


class WiredBoard(Background):
    """A simulated board that runs behind a pty, and takes input as fast as the wire brings it."""

    def __init__(self, board):
        self.board = board
        self.pty = Pty()
        self.device = self.pty.device

    def tick(self):
        link = self.board.hardware.serial
        link.send(self.pty.heard())
        self.board.run(10)
        with suppress(BlockingIOError):  # nobody is reading
            self.pty.say(link.take())

    def said(self, text):
        return self.board.hardware.serial.output.count(text.encode())

    def __exit__(self, *details):
        super().__exit__(*details)
        self.pty.unplug()
        self.board.close()


def save_of(bank, sequence=1):
    store = load("store")
    record = [store.FORMAT, sequence, bank]
    return " ".join(map(str, [store.check_value(record), *record])).encode()


def computer_in(folder, ports=(), agrees=lambda question: False, **changes):
    """A computer that sees only the drives in folder/media, and the `ports` that it is given."""
    settings = {"timeouts": Timeouts(20, 20, 0.02), "answer_s": 20} | changes
    return Computer(
        find_drives=lambda: boards_among(matching([f"{folder}/media/*"])),
        find_ports=lambda: list(ports),
        places=f"{folder}/media",
        folder=folder / "kept",
        agrees=agrees,
        **settings,
    )
