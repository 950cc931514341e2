"""The one error that users see, and how it reaches their terminal."""

import errno
import os
import sys
from dataclasses import dataclass
from importlib.util import find_spec

INTERRUPTED = 130  # the status that a shell reports for Ctrl-C


class UserError(Exception):
    """An expected failure. Its text is one line that names the cause and the cure."""


@dataclass(eq=False)
class SourceError(UserError):
    """A fault at a line of a file, which an editor can mark."""

    path: str
    line: int
    problem: str

    def __str__(self) -> str:
        return f"{self.path}, line {self.line}: {self.problem}"


def require_extra(extra: str, *modules: str) -> None:
    """Say how to install `extra` if any of its `modules` is missing."""
    for module in modules:
        if find_spec(module) is None:
            raise UserError(
                f"this needs {module}, which is not installed: "
                f'run pip install -e ".[{extra}]" in the bitjack folder'
            )


def drop_unread_output(error: OSError) -> bool:
    """Send stdout nowhere if `error` means that its reader has gone, as `head` does."""
    # Windows says only "invalid argument", so ask stdout whether the fault is its own.
    if error.errno != errno.EPIPE and (error.errno != errno.EINVAL or _stdout_works()):
        return False
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    return True


def _stdout_works() -> bool:
    try:
        sys.stdout.flush()
    except OSError:
        return False
    return True


def printable(text: str) -> str:
    """Spell out control characters, so that a user's text cannot drive the terminal."""
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)
