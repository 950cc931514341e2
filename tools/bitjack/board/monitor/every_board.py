"""`monitor --all`: a log file for each board, and their standings as they play."""

import re
import threading
import time
from collections.abc import Callable, Container
from contextlib import ExitStack, closing
from pathlib import Path

from rich.console import Console, Group
from rich.live import Live
from rich.text import Text

from bitjack.board.monitor.connection import Connection
from bitjack.board.monitor.logfile import LogFile
from bitjack.board.ports import Port, board_name
from bitjack.errors import UserError
from bitjack.files import try_writing_in
from bitjack.log.lines import LONGEST_LINE, LineSplitter
from bitjack.log.replay import classroom
from bitjack.log.replay.reader import GAP, Entry, Line, entries_in
from bitjack.log.replay.ride import RideSession
from bitjack.log.replay.session import Session
from bitjack.log.replay.summary import Summary
from bitjack.source.rules import Rules

LOOK_EVERY_S = 0.5
ACTIVE_S = 2.0  # for this long after a board prints, its row says so: that shows whose it is

FindPorts = Callable[[], list[Port]]


def name_of(port: Port) -> str:
    if port.board_id:
        return board_name(port.board_id)
    return "port-" + re.sub(r"\W+", "-", Path(port.device).name)


class FollowedBoard:
    """Reads one board on a thread of its own, so that a slow one holds up no other."""

    def __init__(
        self, port: Port, find_ports: FindPorts, log: Path | None, summary: Summary
    ) -> None:
        self.summary = summary
        self.trouble = ""  # why its thread has ended
        self._heard_at = -ACTIVE_S
        self._splitter = LineSplitter()
        self._sessions = [Session(Rules()), RideSession()]
        self._stop = threading.Event()
        self._thread = threading.Thread(target=self._follow, args=(port, find_ports, log))
        self._thread.start()

    @property
    def note(self) -> str:
        active = time.monotonic() - self._heard_at < ACTIVE_S
        return self.trouble or "* playing" * active

    def stop(self) -> None:
        self._stop.set()

    def wait(self) -> None:
        self._thread.join()

    def _follow(self, port: Port, find_ports: FindPorts, path: Path | None) -> None:
        try:
            with ExitStack() as stack:
                connection = stack.enter_context(
                    closing(Connection(port, find_ports, lambda _: None))
                )
                log = stack.enter_context(closing(LogFile(path))) if path else None
                for data in connection.receive():
                    self._take(data, log)
                    if self._stop.is_set():
                        return
        except (UserError, OSError) as error:
            self.trouble = str(error)

    def _take(self, data: bytes | None, log: LogFile | None) -> None:
        if data is None:
            if log:
                log.break_off()
            self._splitter.finish()
            self._count(Entry(0, GAP, {}))
        elif data:
            self._heard_at = time.monotonic()
            if log:
                log.feed(data)
            lines = (line for line in self._splitter.feed(data) if len(line) <= LONGEST_LINE)
            for entry in entries_in(
                Line(0, line.decode("utf-8", "replace"), True) for line in lines
            ):
                self._count(entry)

    def _count(self, entry: Entry) -> None:
        for session in self._sessions:
            for finding in session.take(entry):
                self.summary.add(finding)


def follow_every_board(
    find_ports: FindPorts, folder: Path | None, console: Console, tell: Callable[[str], None]
) -> None:
    """Until Ctrl-C. Boards may be plugged in at any time."""
    if folder:
        _prepare(folder)
    boards: dict[str, FollowedBoard] = {}

    def screen(plugged_in: Container[str]) -> Group:
        players = {name: board.summary for name, board in boards.items()}
        notes = {n: b.note if n in plugged_in else "unplugged" for n, b in boards.items()}
        table = classroom.standings(players, notes)
        lines = classroom.conclusion(classroom.pooled(players.values()))[:1]
        return Group(table, *map(Text, lines))

    tell("Following every micro:bit, as it is plugged in. Ctrl-C stops.")
    told: dict[str, str] = {}
    try:
        with Live(console=console, auto_refresh=False, transient=True) as live:
            while True:
                ports = {name_of(port): port for port in find_ports()}
                for name, port in ports.items():
                    log = folder / f"{name}.log" if folder else None
                    old = boards.get(name)
                    if old is None:
                        tell(f"{name} is at {port.device}")
                    elif old.trouble and told.get(name) != old.trouble:
                        told[name] = old.trouble
                        tell(f"{name}: {old.trouble}")
                    if old is None or old.trouble:  # a busy port may come free
                        summary = old.summary if old else Summary()
                        boards[name] = FollowedBoard(port, find_ports, log, summary)
                live.update(screen(ports), refresh=console.is_terminal)
                time.sleep(LOOK_EVERY_S)
    finally:
        for board in boards.values():
            board.stop()
        for board in boards.values():
            board.wait()
        console.print(screen(boards))


def _prepare(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        try_writing_in(folder)
    except OSError as error:
        cure = "with --all, give --log a folder"
        raise UserError(f"cannot keep logs in {folder}: {error.strerror}; {cure}") from None
