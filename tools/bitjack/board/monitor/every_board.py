"""`monitor --all`: a log file for each board, and their standings as they play."""

import re
import threading
import time
from collections.abc import Container
from contextlib import closing
from pathlib import Path

from rich.live import Live
from rich.table import Table

from bitjack.board.monitor.connection import FindPorts, follow
from bitjack.board.ports import Port, board_name
from bitjack.console import note, show
from bitjack.errors import UserError
from bitjack.files import try_writing_in
from bitjack.log.reader import CUT_MARK, LogReader
from bitjack.log.replay.log_check import LogCheck
from bitjack.log.replay.remarks import trouble_in
from bitjack.log.replay.standings import standings
from bitjack.log.replay.totals import Totals

LOOK_EVERY_S = 0.5
ACTIVE_S = 2.0  # a row is marked this long after its board prints, so a pupil can find theirs


def name_of(port: Port) -> str:
    if port.board_id:
        return board_name(port.board_id)
    return "port-" + re.sub(r"\W+", "-", Path(port.device).name)


class FollowedBoard:
    """Reads one board on a thread of its own, so that a slow one holds up no other."""

    def __init__(self, port: Port, find_ports: FindPorts, log: Path | None, totals: Totals) -> None:
        self.totals = totals
        self.trouble = ""  # why its thread has ended
        self._heard_at = -ACTIVE_S
        self._reader = LogReader()
        self._check = LogCheck()
        self._stop = threading.Event()
        self._thread = threading.Thread(target=self._follow, args=(port, find_ports, log))
        self._thread.start()

    @property
    def status(self) -> str:
        active = time.monotonic() - self._heard_at < ACTIVE_S
        return self.trouble or ("* playing" if active else trouble_in(self.totals))

    def stop(self) -> None:
        self._stop.set()

    def wait(self) -> None:
        self._thread.join()

    def _follow(self, port: Port, find_ports: FindPorts, log: Path | None) -> None:
        try:
            with closing(follow(port, find_ports, lambda _: None, log)) as received:
                for data in received:
                    if data:
                        self._heard_at = time.monotonic()
                    self._count(f"{CUT_MARK}\n".encode() if data is None else data)
                    if self._stop.is_set():
                        return
        except (UserError, OSError) as error:
            self.trouble = str(error)

    def _count(self, data: bytes) -> None:
        for event in self._reader.feed(data):
            for finding in self._check.take(event):
                self.totals.add(finding)


def follow_every_board(find_ports: FindPorts, folder: Path | None) -> None:
    """Until Ctrl-C. Boards may be plugged in at any time."""
    if folder:
        _prepare(folder)
    boards: dict[str, FollowedBoard] = {}

    def screen(plugged_in: Container[str]) -> Table:
        players = {name: board.totals for name, board in boards.items()}
        notes = {n: b.status if n in plugged_in else "unplugged" for n, b in boards.items()}
        return standings(players, notes)

    note("following every micro:bit, as it is plugged in. Ctrl-C stops.")
    told: dict[str, str] = {}
    try:
        with Live(auto_refresh=False, transient=True) as live:
            while True:
                ports = {name_of(port): port for port in find_ports()}
                for name, port in ports.items():
                    log = folder / f"{name}.log" if folder else None
                    old = boards.get(name)
                    if old is None:
                        note(f"{name} is at {port.device}")
                    elif old.trouble and told.get(name) != old.trouble:
                        told[name] = old.trouble
                        note(f"{name}: {old.trouble}")
                    if old is None or old.trouble:  # a busy port may come free
                        totals = old.totals if old else Totals()
                        boards[name] = FollowedBoard(port, find_ports, log, totals)
                live.update(screen(ports), refresh=live.console.is_terminal)
                time.sleep(LOOK_EVERY_S)
    finally:
        for board in boards.values():
            board.stop()
        for board in boards.values():
            board.wait()
        show(screen(boards))


def _prepare(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        try_writing_in(folder)
    except OSError as error:
        cure = "with --all, give --log a folder"
        raise UserError(f"cannot keep logs in {folder}: {error.strerror}; {cure}") from None
