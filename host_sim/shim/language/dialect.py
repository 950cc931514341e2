"""Guards for where CPython's built-in types and a V2's differ."""

import re
from array import array
from collections.abc import Container, Iterable
from itertools import count, takewhile
from typing import Any, TypeVar

T = TypeVar("T")

HEAP_BYTES = 64_128  # free on a V2 at start
WORD_BYTES = 4

_TEXT_METHODS = """count endswith find format index isalpha isdigit islower isspace isupper join
    lower lstrip replace rfind rindex rsplit rstrip split startswith strip upper"""

# From dir() on MicroPython 2.1.2.
BOARD_METHODS: dict[type, list[str]] = {
    str: [*_TEXT_METHODS.split(), "encode"],
    bytes: [*_TEXT_METHODS.split(), "decode"],
    bytearray: ["append", "decode", "extend"],
    array: ["append", "decode", "extend"],
    int: ["from_bytes", "to_bytes"],
    float: [],
    memoryview: [],
}
LACKING = {
    kind: {name for name in dir(kind) if not name.startswith("_")} - set(methods)
    for kind, methods in BOARD_METHODS.items()
}
DOUBTFUL_METHODS = frozenset().union(*LACKING.values())


def having(value: T, method: str) -> T:
    """Guard `value.method(...)`."""
    if method in LACKING.get(type(value), ()):
        raise AttributeError(f"'{type(value).__name__}' object has no attribute '{method}'")
    return value


def positional(value: T) -> T:
    """Guard `value.split(maxsplit=1)`."""
    if type(value) in (str, bytes):
        raise TypeError("function doesn't take keyword arguments")
    return value


def formattable(value: T) -> T:
    """Guard `value.format(...)`, whose fields cannot be such as `{0.name}` or `{0[1]}`."""
    if isinstance(value, str) and re.search(r"\{\w*[.[]", value.replace("{{", "")):
        raise NotImplementedError("attributes not supported yet")
    return value


def spliceable(value: T) -> T:
    """Guard `value[i:j] = ...`."""
    if isinstance(value, bytearray | memoryview | array):
        raise TypeError(f"'{type(value).__name__}' object doesn't support item assignment")
    return value


def steppable(value: T) -> T:
    """Guard `value[i:j:k]`."""
    if isinstance(value, str | bytes | bytearray | memoryview | array | tuple):
        raise NotImplementedError("only slices with step=1 (aka None) are supported")
    return value


def repeatable(value: T) -> T:
    """Guard `bytearray(...) * n`."""
    if isinstance(value, bytearray):
        raise TypeError("unsupported types for __mul__: 'bytearray', 'int'")
    return value


def within(item: object, container: Container[object]) -> bool:
    """Stand in for `item in container`."""
    if isinstance(container, bytearray | array) and isinstance(item, int):
        raise NotImplementedError
    return item in container


def fitting(value: T) -> T:
    """Guard a value that grows. The shim has no heap, but must not fill the host's memory."""
    if isinstance(value, int):
        size = value.bit_length() // 8
    elif isinstance(value, list | tuple):
        size = len(value) * WORD_BYTES
    else:
        size = len(value) if isinstance(value, str | bytes | bytearray | array) else 0
    if size > HEAP_BYTES:
        raise MemoryError(f"memory allocation failed, allocating {size} bytes")
    return value


def encoded(value: object) -> object:
    """Allow `bytearray("text")`, which only CPython refuses."""
    return value.encode() if isinstance(value, str) else value


def counting(*limits: Any) -> Iterable[float]:
    """Stand in for `range` in `for i in range(n / 2)`, which only CPython refuses."""
    if not any(isinstance(limit, float) for limit in limits):
        return range(*limits)
    start, end, step = (0, *limits, 1) if len(limits) == 1 else (*limits, 1)[:3]
    return takewhile(lambda value: value < end if step > 0 else value > end, count(start, step))


GUARDS = {
    f"__{guard.__name__}__": guard
    for guard in (
        having,
        positional,
        formattable,
        spliceable,
        steppable,
        repeatable,
        within,
        fitting,
        encoded,
        counting,
    )
}
