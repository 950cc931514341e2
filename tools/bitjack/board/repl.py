"""Read files from a running board, or run code on it, through MicroPython's raw REPL."""

import re
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import Protocol

from bitjack.errors import UserError

RAW_REPL, FRIENDLY_REPL, INTERRUPT, END = b"\x01", b"\x02", b"\x03", b"\x04"
RAW_PROMPT = b"raw REPL; CTRL-B to exit\r\n>"
ANSWER_S = 5.0
RETRY_S = 0.5  # between one Ctrl-C and the next
PIECE = 32  # bytes to read at a time, since a V1 has little memory
CODE_PIECE = 24  # characters, which still fit a command if each needs a backslash
LARGEST_FILE = 4096  # bytes; a save takes a few hundred at most


class NoReply(UserError):
    """The port opened, but what is behind it does not behave like MicroPython."""


class Link(Protocol):
    """The part of a serial port that we use. The web page has one that goes through WebUSB."""

    @property
    def port(self) -> str | None: ...
    @property
    def in_waiting(self) -> int: ...
    def read(self, size: int, /) -> bytes: ...
    def write(self, data: bytes, /) -> object: ...


def read_waiting(link: Link) -> bytes:
    """What has arrived, or nothing after a short wait. OSError means that the port has gone."""
    return link.read(link.in_waiting or 1)


class RawRepl:
    """Every command is shorter than a V1's 63-byte receive buffer, and awaits its answer.

    So no byte can be dropped, however slow the board is.
    """

    def __init__(self, link: Link, answer_s: float = ANSWER_S) -> None:
        self._link = link
        self._answer_s = answer_s
        self._heard = b""

    @contextmanager
    def session(self, restart: bool = True) -> Iterator["RawRepl"]:
        """Stop the board's program, and start it again afterwards."""
        try:
            self._enter()
            yield self
        except OSError:
            raise UserError(f"{self._link.port} went away: check the cable") from None
        finally:
            with suppress(OSError):
                if restart:
                    self._leave()

    def read_files(self, names: Iterable[str], restart: bool = True) -> dict[str, bytes]:
        """Those of `names` that exist."""
        with self.session(restart):
            self.run("import os")
            present = [name for name in names if self.is_true(f"{name!r} in os.listdir()")]
            return {name: self._read_file(name) for name in present}

    def define(self, code: str) -> None:
        """Run code that is too long for one command, by sending it as a string, bit by bit."""
        text = code.strip().replace("    ", " ")
        self.run("_code=''")
        for start in range(0, len(text), CODE_PIECE):
            self.run(f"_code+={text[start : start + CODE_PIECE]!r}")
        self.run("exec(_code);del _code")

    def _enter(self) -> None:
        # The first Ctrl-C may come while the board is starting, or only end an error's scrolling.
        deadline = time.monotonic() + self._answer_s
        while self._ask(b"\r" + INTERRUPT + FRIENDLY_REPL, b">>> ", RETRY_S) is None:
            if time.monotonic() > deadline:
                raise NoReply(
                    f"{self._link.port} is silent, as a new board is, or one without MicroPython"
                )
        self._expect(RAW_REPL, RAW_PROMPT)
        # A soft reboot frees the game's memory. In the raw REPL it does not run main.py.
        self._expect(END, b"soft reboot")
        self._expect(b"", RAW_PROMPT)
        # A soft reboot frees the memory of `music` and `radio`, but a V2's timer interrupt goes on
        # using it, and crashes once it holds something else. Importing them allocates it anew.
        self.run("import music,radio;radio.off()")

    def _leave(self) -> None:
        self._ask(INTERRUPT + FRIENDLY_REPL, b">>> ", RETRY_S)
        # A hard reset, because a soft reboot would leave the timer using freed memory again.
        self._ask(b"import machine;machine.reset()\r", b"reset()\r\n", RETRY_S)

    def _read_file(self, name: str) -> bytes:
        size = self.number(f"os.size({name!r})")
        if size > LARGEST_FILE:
            raise UserError(f"its {name} has {size} bytes, and a save has at most {LARGEST_FILE}")
        total = self.number(f"sum(open({name!r},'rb').read())")  # shows up a lost digit
        self.run(f"f=open({name!r},'rb')")
        data = [
            byte for _ in range(0, size, PIECE) for byte in self.numbers(f"list(f.read({PIECE}))")
        ]
        if (len(data), sum(data)) != (size, total) or max(data, default=0) > 255:
            raise UserError(f"its {name} was garbled on the way: check the cable")
        return bytes(data)

    def is_true(self, expression: str, takes_s: float = 0) -> bool:
        return self._answer(expression, "True|False", takes_s) == "True"

    def number(self, expression: str, takes_s: float = 0) -> int:
        return int(self._answer(expression, r"\d{1,9}", takes_s))

    def numbers(self, expression: str, takes_s: float = 0) -> list[int]:
        printed = self._answer(expression, r"\[(\d{1,9}(, \d{1,9})*)?\]", takes_s)
        return [int(number) for number in re.findall(r"\d+", printed)]

    def _answer(self, expression: str, pattern: str, takes_s: float) -> str:
        printed = self.run(f"print({expression})", takes_s)
        if not re.fullmatch(pattern, printed):
            raise UserError(f"the board's answer was garbled ({printed[:40]}): check the cable")
        return printed

    def run(self, code: str, takes_s: float = 0) -> str:
        """What `code` prints. The board answers OK, the output, Ctrl-D, any error, Ctrl-D, >."""
        self._expect(code.encode() + END, b"OK")
        output = self._expect(b"", END, takes_s)
        if error := self._expect(b"", END + b">"):
            raise UserError(f"the board reported {error.splitlines()[-1][:80]}")
        return output

    def _expect(self, message: bytes, ending: bytes, takes_s: float = 0) -> str:
        answer = self._ask(message, ending, self._answer_s + takes_s)
        if answer is None:
            raise UserError(f"{self._link.port} stopped answering: close other programs using it")
        return answer.decode("ascii", "replace").strip()

    def _ask(self, message: bytes, ending: bytes, seconds: float) -> bytes | None:
        """Send `message`, and return what the board says before `ending`, if it gets that far."""
        if message:
            self._link.write(message)
        deadline = time.monotonic() + seconds
        while ending not in self._heard:
            if time.monotonic() > deadline:
                return None
            self._heard = self._heard[-LARGEST_FILE:] + read_waiting(self._link)
        answer, _, self._heard = self._heard.partition(ending)
        return answer
