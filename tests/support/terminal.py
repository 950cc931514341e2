"""Runs `bitjack` in a real pseudo-terminal, and reads its screen as a person would."""

import fcntl
import os
import select
import signal
import struct
import subprocess
import termios
import time

import pyte

from support.command import IN_A_NEW_PROCESS

PATIENCE_S = 60  # only a failing test waits this long


class Terminal:
    def __init__(self, arguments, size=(80, 24)):
        self._ours, self._theirs = os.openpty()
        self.screen = pyte.Screen(*size)
        self._stream = pyte.ByteStream(self.screen)
        self.output = b""
        self.modes_before = self.modes()
        self._set_size(*size)
        self.process = subprocess.Popen(
            [*IN_A_NEW_PROCESS, *map(str, arguments)],
            stdin=self._theirs,
            stdout=self._theirs,
            stderr=self._theirs,
            env={**_unsized(), "TERM": "xterm-256color", "COLORTERM": "truecolor"},
            start_new_session=True,
        )

    @property
    def text(self):
        return "\n".join(self.screen.display)

    def modes(self):
        return termios.tcgetattr(self._theirs)

    def type(self, keys):
        os.write(self._ours, keys.encode())

    def resize(self, columns, lines):
        self.screen.resize(lines, columns)
        self._set_size(columns, lines)
        self.process.send_signal(signal.SIGWINCH)

    def click(self, label):
        """Click on the middle of the first `label` on the screen."""
        self.wait_for(label)
        y, line = next((y, line) for y, line in enumerate(self.screen.display) if label in line)
        place = f"0;{line.index(label) + len(label) // 2 + 1};{y + 1}"
        self.type(f"\x1b[<{place}M\x1b[<{place}m")

    def wait_for(self, *texts):
        self.wait_until(lambda: all(text in self.text for text in texts))

    def wait_until(self, condition):
        deadline = time.monotonic() + PATIENCE_S
        while not condition():
            assert time.monotonic() < deadline, self.text
            assert self._read() or self.process.poll() is None or condition(), self.text

    def finish(self):
        """Wait for the command to end, and return its status."""
        self.wait_until(lambda: self.process.poll() is not None)
        while self._read():
            pass
        return self.process.returncode

    def close(self):
        self.process.kill()
        self.process.wait()
        os.close(self._ours)
        os.close(self._theirs)

    def _read(self):
        if not select.select([self._ours], [], [], 0.1)[0]:
            return False
        data = b""
        while select.select([self._ours], [], [], 0.005)[0] and len(data) < 200_000:
            data += os.read(self._ours, 65536)
        self.output += data
        self._stream.feed(data)
        return True

    def _set_size(self, columns, lines):
        fcntl.ioctl(self._ours, termios.TIOCSWINSZ, struct.pack("4H", lines, columns, 0, 0))


def _unsized():
    """The environment, without the variables that would override the terminal's own answers."""
    return {k: v for k, v in os.environ.items() if k not in ("COLUMNS", "LINES", "NO_COLOR")}
