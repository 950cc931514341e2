"""Stay connected to one board, through unplugging and reflashing."""

import os
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import suppress

import serial

from bitjack.board.ports import Port, PortError, open_port
from bitjack.board.repl import read_waiting
from bitjack.errors import UserError

RETRY_S = 0.2
SILENCE_S = 5.0
PSEUDO_TERMINALS = ("/dev/pts/", "/dev/ttys")  # on Linux, and on macOS


def choose_port(ports: list[Port]) -> Port:
    """The only micro:bit. A port with no board id is taken when there is no better one."""
    likely = [port for port in ports if port.board_id] or ports
    if not likely:
        raise UserError(
            "no micro:bit serial port found (USB id 0d28:0204): "
            "plug one in with a data cable, or give --port"
        )
    if len(likely) > 1:
        names = ", ".join(port.device for port in likely)
        raise UserError(f"{len(likely)} micro:bits are plugged in: choose --port from {names}")
    return likely[0]


class Connection:
    """`find_ports` lets it follow a board that comes back under another name."""

    def __init__(
        self, port: Port, find_ports: Callable[[], list[Port]], tell: Callable[[str], None]
    ) -> None:
        self._port = port
        self._find_ports = find_ports
        self._tell = tell
        self._link = open_port(port.device)

    def close(self) -> None:
        with suppress(OSError):  # Ctrl-C during an unplug can leave the port half closed
            self._link.close()

    def receive(self) -> Iterator[bytes | None]:
        """Yield bytes for ever: empty ones while the board is quiet, and None when it goes."""
        self._tell(f"listening to {self._port.device}. Ctrl-C stops.")
        while True:
            with suppress(OSError):
                yield from self._listen()
            self._link.close()
            yield None
            self._tell(f"{self._port.device} has gone. Waiting for the board to come back.")
            while (link := self._reopen()) is None:
                time.sleep(RETRY_S)
                yield b""
            self._link = link
            self._tell(f"listening to {self._port.device} again.")

    def _listen(self) -> Iterator[bytes]:
        hint_at: float | None = time.monotonic() + SILENCE_S
        while True:
            data = read_waiting(self._link)
            if data:
                hint_at = None
            elif hint_at is not None and time.monotonic() > hint_at:
                hint_at = None
                self._tell("the port is open but the board is silent: press A, B or reset.")
            yield data

    def _reopen(self) -> serial.Serial | None:
        if self._port.board_id:
            same = [port for port in self._find_ports() if port.board_id == self._port.board_id]
            if not same:
                return None
            self._port = same[0]
        if not _is_free(self._port.device):
            return None
        try:
            return open_port(self._port.device, timeout_s=0)
        except PortError:
            return None


def _is_free(device: str) -> bool:
    """False if a terminal window has the port.

    When a simulated board ends, the system may give its port's name to the next window that opens.
    Reading from that would steal what is typed there.
    """
    path = os.path.realpath(device)
    if not path.startswith(PSEUDO_TERMINALS):
        return True
    if not os.path.exists(path):
        return False
    time.sleep(RETRY_S)  # time for a new window to start its shell
    try:
        return not subprocess.run(["ps", "-o", "pid=", "-t", path], capture_output=True).stdout
    except OSError:
        return True  # a system without ps has no windows either
