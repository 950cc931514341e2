"""Offers a board's serial link as a port that other programs can open with pyserial."""

import os
import socket
import sys
import time
from abc import ABC, abstractmethod

from host_sim.devices import SerialLink

BACKLOG = 65_536  # bytes kept for a reader who has not come yet, or who has fallen behind
CHUNK = 4096
# pyserial throws away whatever is waiting as it opens a port, so the backlog is held this long.
SETTLE_S = 0.25


class VirtualPort(ABC):
    """Call `pump` often. It never blocks, so a stuck reader cannot stop the board."""

    name: str

    def __init__(self, serial: SerialLink) -> None:
        self._serial = serial
        self._sent = 0
        self._opened_at: float | None = None

    @property
    def ready(self) -> bool:
        """Whether somebody has the port open, and is being sent the board's output."""
        return self._opened_at is not None and time.monotonic() - self._opened_at > SETTLE_S

    def pump(self) -> None:
        if len(self._serial.incoming) < BACKLOG:
            self._take_input()
        self._sent = max(self._sent, len(self._serial.output) - BACKLOG)
        if self.ready and self._sent < len(self._serial.output):
            try:
                self._sent += self._write(bytes(self._serial.output[self._sent :]))
            except OSError:
                return  # the reader is slow, or has just left

    def close(self) -> None:
        """Closing discards unread bytes, so a reader is given a moment for the last of them."""
        if self._opened_at is not None:
            for _ in range(2):
                self.pump()
                time.sleep(SETTLE_S)
        self._close()

    def _take_input(self) -> None:
        try:
            typed = self._read()
        except BlockingIOError:
            typed = None  # open, but silent
        except OSError:
            typed = b""
        if typed == b"":
            self._opened_at = None
        elif self._opened_at is None:
            self._opened_at = time.monotonic()
        self._serial.send(typed or b"")

    @abstractmethod
    def _read(self) -> bytes:
        """With nobody at the other end, return nothing or raise OSError."""

    @abstractmethod
    def _write(self, data: bytes) -> int: ...

    @abstractmethod
    def _close(self) -> None: ...


class PseudoTerminal(VirtualPort):
    """A device such as /dev/pts/3, which any serial program can open."""

    def __init__(self, serial: SerialLink) -> None:
        import tty  # Windows has none

        super().__init__(serial)
        self._ours, theirs = os.openpty()
        tty.setraw(theirs)  # or the board's own output would be echoed back to it
        self.name = os.ttyname(theirs)
        os.close(theirs)
        os.set_blocking(self._ours, False)

    def _read(self) -> bytes:
        return os.read(self._ours, CHUNK)

    def _write(self, data: bytes) -> int:
        return os.write(self._ours, data)

    def _close(self) -> None:
        os.close(self._ours)


class LocalSocket(VirtualPort):
    """An address for pyserial's `serial_for_url`, reachable from this computer only."""

    def __init__(self, serial: SerialLink) -> None:
        super().__init__(serial)
        self._listener = socket.create_server(("127.0.0.1", 0))
        self._listener.setblocking(False)
        self._reader: socket.socket | None = None
        self.name = f"socket://127.0.0.1:{self._listener.getsockname()[1]}"

    def _read(self) -> bytes:
        if self._opened_at is None:
            self._hang_up()
            try:
                self._reader, _ = self._listener.accept()
            except BlockingIOError:
                return b""
            self._reader.setblocking(False)
        return self._reader.recv(CHUNK) if self._reader else b""

    def _write(self, data: bytes) -> int:
        return self._reader.send(data) if self._reader else 0

    def _hang_up(self) -> None:
        if self._reader:
            self._reader.close()
        self._reader = None

    def _close(self) -> None:
        self._hang_up()
        self._listener.close()


def open_port(serial: SerialLink) -> VirtualPort:
    return LocalSocket(serial) if sys.platform == "win32" else PseudoTerminal(serial)
