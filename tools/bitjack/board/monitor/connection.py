"""Stay connected to one board, through unplugging and reflashing."""

import os
import re
import subprocess
import time
from collections.abc import Callable, Generator, Iterator
from contextlib import ExitStack, closing, suppress
from pathlib import Path

import serial

from bitjack.board.monitor.logfile import LogFile
from bitjack.board.ports import Port, PortError, open_port
from bitjack.board.repl import read_waiting
from bitjack.errors import UserError
from bitjack.log.reader import CUT_MARK

RETRY_S = 0.2
SILENCE_S = 5.0
MOST_STALE_BYTES = 512  # all that a board's USB chip can have kept from before its port was opened
ASK_FOR_RULES = b"\0"  # the game then repeats its `rules` line before the next bet
PSEUDO_TERMINALS = ("/dev/pts/", "/dev/ttys")  # on Linux, and on macOS

FindPorts = Callable[[], list[Port]]

_OUR_GAME = re.compile(rb"boot game=(blackjack|radio) |offer stake=\d+ bank=|card to=\d card=")
_WHOLE_RULES = re.compile(rb"(?m)^rules [^<\n]* bet=\w+( \w+=\S+)*\r?\n")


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


def follow(
    port: Port, find_ports: FindPorts, tell: Callable[[str], None], log_path: Path | None
) -> Generator[bytes | None, None, None]:
    """What `Connection.receive` yields, once it is in the log. Closing this closes both."""
    with ExitStack() as stack:
        connection = stack.enter_context(closing(Connection(port, find_ports, tell)))
        log = stack.enter_context(closing(LogFile(log_path))) if log_path else None
        for data in connection.receive():
            if log and data is None:
                log.break_off()
            elif log and data:
                log.feed(data)
            yield data


class Connection:
    """`find_ports` lets it follow a board that comes back under another name."""

    def __init__(self, port: Port, find_ports: FindPorts, tell: Callable[[str], None]) -> None:
        self._port = port
        self._find_ports = find_ports
        self._tell = tell
        self._link = open_port(port.device)

    def close(self) -> None:
        with suppress(OSError):  # Ctrl-C during an unplug can leave the port half closed
            self._link.close()

    def receive(self) -> Iterator[bytes | None]:
        """Yield bytes for ever: empty ones while the board is quiet, and None at a break."""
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

    def _listen(self) -> Iterator[bytes | None]:
        hint_at: float | None = time.monotonic() + SILENCE_S
        start: bytes | None = b""  # what has come so far, until the rules are seen or asked for
        was_quiet = False
        while True:
            data = read_waiting(self._link)
            if start is not None and data:
                start = start[-4 * MOST_STALE_BYTES :] + data
            elif start is not None:
                if not was_quiet and _is_stale(start):
                    yield None
                    start += CUT_MARK.encode()
                was_quiet = True
                start = None if self._has_rules_or_asks(start) else start
            if data:
                hint_at = None
            elif hint_at is not None and time.monotonic() > hint_at:
                hint_at = None
                self._tell("the port is open but the board is silent: press A, B or reset.")
            yield data

    def _has_rules_or_asks(self, start: bytes) -> bool:
        """Only our own game is asked, so that no other program is sent anything."""
        if _WHOLE_RULES.search(start):
            return True
        return bool(_OUR_GAME.search(start) and self._link.write(ASK_FOR_RULES))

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


def _is_stale(start: bytes) -> bool:
    """Whether what came on opening is old output that the USB chip kept, ending in mid-line."""
    return 0 < len(start.strip(b"\0")) <= MOST_STALE_BYTES and not start.endswith(b"\n")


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
