"""Passes piped input to a board's serial port, no faster than its small buffer is emptied."""

import codecs
import os
import re
import sys
from contextlib import suppress
from queue import Empty, Queue
from threading import Thread

from bitjack.play.simulated_board import SimulatedBoard
from host_sim.driver import TIMEOUT_MS

PIECE_BYTES = 32  # a V1's serial buffer holds 63
START_MS = 600  # an emulated V2 is not listening before this
GAP_MS = 200
LAST_PROMPT_MS = 1000
_NOT_ECHOED = re.compile(rb"[^ -~\r]")


def is_piped() -> bool:
    return sys.stdin is not None and not sys.stdin.isatty()


class PipedInput:
    """Leaves the input alone until the program has shown that it reads any."""

    def __init__(self, board: SimulatedBoard) -> None:
        self._board = board
        self._serial = board.hardware.serial
        self._chunks: Queue[bytes] = Queue(maxsize=4)
        self._reader: Thread | None = None
        self._waiting = self._last = self._echo = b""
        self._closed = False
        self._sent_at = 0  # how much the board had printed when the last piece was sent
        self._active_ms = float(START_MS - GAP_MS)

    @property
    def finished(self) -> bool:
        """The program has ended, wants more than there is, or has long stopped reading."""
        board = self._board
        starved = self._closed and not self._waiting and board.prompting
        idle_ms = board.now_ms - self._active_ms
        return board.transcript.ended or idle_ms > (LAST_PROMPT_MS if starved else TIMEOUT_MS)

    def pump(self, step_ms: float) -> None:
        if not self._is_wanted():
            return
        if not self._waiting and not self._closed:
            self._fetch(step_ms / 1000)
        if self._waiting:
            size = self._waiting.find(b"\r", 0, PIECE_BYTES) + 1 or PIECE_BYTES
            piece, self._waiting = self._waiting[:size], self._waiting[size:]
            self._echo = _NOT_ECHOED.sub(b"", piece) if self._board.reads_lines else b""
            self._sent_at, self._active_ms = len(self._serial.output), self._board.now_ms
            self._serial.send(piece)

    def _is_wanted(self) -> bool:
        board = self._board
        if "serial" not in board.hardware.inputs.used or board.transcript.ended or board.crash:
            return False
        if self._serial.output.find(self._echo, self._sent_at) < 0:
            return False
        return board.prompting or board.now_ms - self._active_ms >= GAP_MS

    def _fetch(self, wait_s: float) -> None:
        """While the pipe is open and empty, the board runs at its real speed."""
        if self._reader is None:
            self._reader = Thread(target=self._read, daemon=True)
            self._reader.start()
        try:
            chunk = self._chunks.get(timeout=wait_s)
        except Empty:
            self._active_ms = self._board.now_ms - GAP_MS
            return
        self._closed = not chunk
        self._waiting = chunk if self._last else chunk.removeprefix(codecs.BOM_UTF8)
        if self._board.reads_lines:
            self._waiting = _as_typed(self._waiting, after=self._last)
        self._last = chunk[-1:]

    def _read(self) -> None:
        with suppress(OSError, ValueError):
            while chunk := os.read(sys.stdin.fileno(), 4096):
                self._chunks.put(chunk)
        self._chunks.put(b"")


def _as_typed(chunk: bytes, after: bytes) -> bytes:
    """For `input`, every line ends with Enter, even the last. A tab would ask for completions."""
    if not chunk:
        return b"" if after in b"\r\n" else b"\r"
    if after == b"\r":
        chunk = chunk.removeprefix(b"\n")
    return re.sub(rb"\r?\n", b"\r", chunk).replace(b"\t", b" ")
