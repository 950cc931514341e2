"""Exceptions and tracebacks as MicroPython shows them, and the shim's own gaps."""

import builtins
import re
import traceback
from collections.abc import Mapping
from typing import NoReturn

from host_sim.board import SimError
from host_sim.shim.clock import Clock
from host_sim.shim.language.objects import MODULE_FUNCTION, disguise_class

# The board's numbers, which not every host shares.
ERRNO = {
    "EPERM": 1,
    "ENOENT": 2,
    "EIO": 5,
    "EBADF": 9,
    "EAGAIN": 11,
    "ENOMEM": 12,
    "EACCES": 13,
    "EEXIST": 17,
    "ENODEV": 19,
    "EISDIR": 21,
    "EINVAL": 22,
    "ENOSPC": 28,
    "EOPNOTSUPP": 95,
    "ENOTCONN": 107,
    "ETIMEDOUT": 110,
    "EALREADY": 114,
    "EINPROGRESS": 115,
}

_EXCEPTION_NAMES = """ArithmeticError AssertionError AttributeError BaseException EOFError Exception
    GeneratorExit ImportError IndentationError IndexError KeyError KeyboardInterrupt LookupError
    MemoryError NameError NotImplementedError OSError OverflowError RuntimeError StopAsyncIteration
    StopIteration SyntaxError SystemExit TypeError UnicodeError ValueError ZeroDivisionError"""
EXCEPTIONS = {name: getattr(builtins, name) for name in _EXCEPTION_NAMES.split()}

MOST_FRAMES = 38  # a V2 nests no deeper, so runaway recursion need not print a thousand lines

_ARGUMENTS = re.compile(r"([\w<>]+)\.(\w+\(\)) ((?:takes|missing|got) .*)")


class BoardOSError(OSError):
    """`OSError(19)`, which prints as `[Errno 19] ENODEV`."""

    def __init__(self, code: str) -> None:
        super().__init__(ERRNO[code])
        self.errno = ERRNO[code]
        self._code = code

    def __str__(self) -> str:
        return f"[Errno {self.errno}] {self._code}"

    def __repr__(self) -> str:
        return f"OSError({self.errno},)"


disguise_class(BoardOSError, "OSError")


class BoardSyntaxError(SyntaxError):
    """A mistake that a board's compiler has words of its own for."""


disguise_class(BoardSyntaxError, "SyntaxError")


def reword(error: BaseException) -> None:
    """Take the shim's own classes, and their `self`, out of a complaint about arguments."""
    if type(error) is TypeError and (found := _ARGUMENTS.fullmatch(str(error))):
        owner, function, complaint = found.groups()
        if owner == MODULE_FUNCTION and complaint.startswith("takes"):
            complaint = "was given too many arguments"
        error.args = (f"{function} {complaint}",)


def describe(error: BaseException) -> tuple[str, str]:
    """Return the name and the message that a board would give."""
    name = next(
        kind.__name__
        for kind in type(error).__mro__
        if kind.__module__ != "builtins" or kind.__name__ in EXCEPTIONS
    )
    match error:
        case IndentationError() | BoardSyntaxError():
            return name, error.msg
        case SyntaxError():
            return name, "invalid syntax"
        case ZeroDivisionError():
            return name, "divide by zero"
        case RecursionError():
            return name, "maximum recursion depth exceeded"
        case KeyError(args=(key,)):
            return name, str(key)
        case NameError():
            return name, str(error).replace("is not defined", "isn't defined")
    reword(error)
    # A board never calls the program's own `__str__` here.
    built_in = next(kind for kind in type(error).__mro__ if kind.__module__ == "builtins")
    return name, built_in.__str__(error)  # type: ignore[call-arg]


def frames_of(
    error: BaseException, board_builtins: Mapping[str, object]
) -> list[tuple[str, int, str]]:
    """List the (file, line, function) that `error` came through, leaving out the shim's own."""
    found = [
        (frame.f_code.co_filename, line, frame.f_code.co_name)
        for frame, line in traceback.walk_tb(error.__traceback__)
        if frame.f_builtins is board_builtins
    ][:MOST_FRAMES]
    if isinstance(error, SyntaxError) and error.filename:
        found.append((error.filename, error.lineno or 1, ""))
    return found


def format_exception(error: BaseException, board_builtins: Mapping[str, object]) -> str:
    lines = [
        f'  File "{file}", line {line}' + (f", in {function}" if function else "")
        for file, line, function in frames_of(error, board_builtins)
    ]
    heading = ["Traceback (most recent call last):"] if error.__traceback__ else []
    return "\n".join([*heading, *lines, ": ".join(describe(error)), ""])


def lacks(clock: Clock, what: str) -> NoReturn:
    """Stop the simulation. An exception would not do: the program might catch and hide it."""
    cure = "try a real one or, at the command line, the v2 engine"  # the web page shows this too
    clock.stop(SimError(f"this simulator lacks {what}, which a micro:bit has: {cure}"))


class Unsupported:
    """Stands for a name that only a real board has. It may be imported, but not used."""

    def __init__(self, clock: Clock, name: str) -> None:
        self._clock = clock
        self._name = name

    def __getattr__(self, name: str) -> "Unsupported":
        if name.startswith("_"):
            raise AttributeError(name)
        return Unsupported(self._clock, f"{self._name}.{name}")

    def __call__(self, *arguments: object, **keywords: object) -> NoReturn:
        lacks(self._clock, self._name)

    __iter__ = __len__ = __getitem__ = __add__ = __call__

    def __bool__(self) -> bool:
        return True


disguise_class(Unsupported, "function")
