"""Guards for where CPython's language and a V2's differ. compiler.py weaves in calls to them."""

import re
from array import array
from collections.abc import Container, Iterable
from itertools import count, takewhile
from typing import Any, NoReturn, TypeVar

from host_sim.shim.language.errors import reword
from host_sim.shim.language.floats import Float, as_written, narrowed
from host_sim.shim.language.methods import attribute, settable
from host_sim.shim.language.values import as_bytes

T = TypeVar("T")

HEAP_BYTES = 64_128  # free on a V2 at start
WORD_BYTES = 4
SMALL_INTS = range(-(2**30), 2**30)  # these are not objects on a board, so equal ones are the same

COMPARISONS = ("__lt__", "__le__", "__gt__", "__ge__")
_IGNORED_METHOD = re.compile(
    r"__([ri]?(mul|truediv|floordiv|mod|divmod|pow|and|or|xor|lshift|rshift|matmul)"
    r"|radd|rsub|neg|pos|invert|abs|float|index|round|format|setattr|delattr)__"
)
CONVERSION = re.compile(r"%[-+ #0-9.]*(.)")


def board_class(kind: Any) -> Any:
    """Take from a new class the special methods that a board would never call."""
    for name in filter(_IGNORED_METHOD.fullmatch, list(vars(kind))):
        delattr(kind, name)
    missing = [name for name in COMPARISONS if getattr(kind, name) is getattr(object, name)]
    for name in missing if len(missing) < len(COMPARISONS) else ():
        # CPython would answer `a > b` with `b < a`, and a board does not.
        setattr(kind, name, lambda one, other, name=name: _unsupported(name, one, other))
    return kind


def _unsupported(operator: str, one: object, other: object) -> NoReturn:
    kinds = f"'{type(one).__name__}', '{type(other).__name__}'"
    raise TypeError(f"unsupported types for {operator}: {kinds}")


def positional(function: T) -> T:
    """Guard a call with keywords, such as `int(text, base=2)` or `text.split(maxsplit=1)`."""
    owner = getattr(function, "__self__", function)
    if isinstance(owner, str | bytes | int) or any(owner is one for one in (str, bytes, int, zip)):
        raise TypeError("function doesn't take keyword arguments")
    return function


def not_dict(value: T) -> T:
    """Guard `... | value`."""
    return _unsupported("__or__", value, value) if type(value) is dict else value


def divisor(value: object) -> object:
    """Guard `... / value`, so that the result is a board's float."""
    return Float(value) if isinstance(value, int) else value


def percent(template: str, values: Any) -> str:
    """Stand in for `"%.2f" % values`, which never asks a float how to write itself."""
    values = values if isinstance(values, tuple) else (values,)
    kinds = [kind for kind in CONVERSION.findall(template) if kind != "%"]
    if len(kinds) == len(values):
        pairs = zip(kinds, values, strict=True)
        values = [as_written(v) if k in "efg" and isinstance(v, float) else v for k, v in pairs]
    return template % tuple(values)


def same(one: object, other: object) -> bool:
    """Stand in for `one is other`."""
    if type(one) is type(other) and (type(one) is str or (type(one) is int and one in SMALL_INTS)):
        return one == other
    return one is other


def wrapped(container: object, value: int) -> int:
    """What a board stores after CPython has found `value` too big for an item of `container`."""
    if not isinstance(container, bytearray | array):
        raise  # the error that the caller is handling
    view = memoryview(container)
    low_bytes = (value % 256**view.itemsize).to_bytes(view.itemsize, "little")
    return int.from_bytes(low_bytes, "little", signed=view.format.islower())


def changeable(items: T) -> T | list[object]:
    """Guard what a loop runs over, if it may remove items from it."""
    return list(items) if isinstance(items, dict | set) else items


def spliceable(value: T, stepped: bool) -> T:
    """Guard `value[i:j] = ...`."""
    if isinstance(value, bytearray | memoryview | array):
        raise TypeError(f"'{type(value).__name__}' object doesn't support item assignment")
    if stepped and isinstance(value, list):
        raise NotImplementedError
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
    if type(container) is bytes and isinstance(item, str):
        item = as_bytes(item)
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
    """Allow `bytearray("text")` and `b"bytes" + "text"`, which only CPython refuses."""
    return value.encode() if isinstance(value, str) else value


def counting(*limits: Any) -> Iterable[float]:
    """Stand in for `range` in `for i in range(n / 2)`, which only CPython refuses."""
    if not any(isinstance(limit, float) for limit in limits):
        return range(*limits)
    start, end, step = (0, *limits, 1) if len(limits) == 1 else (*limits, 1)[:3]
    return takewhile(lambda value: value < end if step > 0 else value > end, count(start, step))


_GUARDS = (
    *(attribute, board_class, changeable, counting, divisor, encoded, fitting, narrowed, not_dict),
    *(percent, positional, repeatable, reword, same, settable, spliceable, steppable, within),
    wrapped,
)
GUARDS = {f"__{guard.__name__}__": guard for guard in _GUARDS}
