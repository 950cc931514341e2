"""The methods and functions that a V2's built-in types lack, or that work differently there."""

import re
from array import array
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from types import FunctionType
from typing import Any

from host_sim.shim.language.floats import Float, narrowed
from host_sim.shim.language.objects import (
    DEVICES,
    FUNCTIONS,
    BoundMethod,
    Function,
    disguise_class,
    no_attribute,
)
from host_sim.shim.language.values import as_bytes, as_text

_TEXT_METHODS = """count endswith find format index isalpha isdigit islower isspace isupper join
    lower lstrip replace rfind rindex rsplit rstrip split startswith strip upper"""

# From dir() on MicroPython 2.1.2.
BOARD_METHODS: dict[type, list[str]] = {
    str: [*_TEXT_METHODS.split(), "encode"],
    bytes: [*_TEXT_METHODS.split(), "decode"],
    bytearray: ["append", "decode", "extend"],
    array: ["append", "decode", "extend"],
    int: ["from_bytes", "to_bytes"],
    range: ["start", "step", "stop"],
    Float: [],
    memoryview: [],
}
LACKING = {
    kind: {name for name in dir(kind) if not name.startswith("_")} - set(methods)
    for kind, methods in BOARD_METHODS.items()
} | {FunctionType: {"__name__", "__doc__"}}
NAMEDTUPLE_HELPERS = {"_asdict", "_fields", "_make", "_replace"}


class DictView:
    """It can only be looped over. It has no length, and is not a set."""

    def __init__(self, kind: str, owner: dict[object, object]) -> None:
        self._kind, self._view = kind, getattr(owner, kind)()

    def __iter__(self) -> Iterator[object]:
        return iter(list(self._view))  # a copy, since a board lets the loop change the dict

    def __repr__(self) -> str:
        return f"dict_{self._kind}({list(self)})"


disguise_class(DictView, "dict_view")


def sort(items: list[Any], /, *, key: Any = None, reverse: object = False) -> None:
    """Quicksort about the last item, as on a board, so that ties end in a board's order."""
    if key is None and all(type(item) in (int, str) for item in items):
        items.sort(reverse=bool(reverse))  # ties look alike, so any order will do
        return
    pairs = [(key(item) if key else item, item) for item in items]
    ascending, spans = not reverse, [(0, len(pairs) - 1)]
    while spans:
        first, last = spans.pop()
        if first >= last:
            continue
        pivot, low, high = pairs[last][0], first, last
        while True:
            while low < high and bool(pairs[low][0] < pivot) == ascending:
                low += 1
            high -= 1
            while low < high and bool(pivot < pairs[high][0]) == ascending:
                high -= 1
            if low >= high:
                break
            pairs[low], pairs[high] = pairs[high], pairs[low]
            low += 1
        pairs[low], pairs[last] = pairs[last], pairs[low]
        spans += [(first, high), (low + 1, last)]
    items[:] = [item for _, item in pairs]


def _sorted(items: Iterable[Any], /, **options: Any) -> list[Any]:
    sort(copy := list(items), **options)
    return copy


def _affix(method: str, text: str | bytes, affix: object, start: int | None = None, /) -> Any:
    """`startswith` or `endswith`, which mix text with bytes but take no tuple."""
    if method == "endswith" and start is not None:
        raise NotImplementedError("start/end indices")
    affix = as_text(affix)
    return getattr(text, method)(affix if isinstance(text, str) else as_bytes(affix), start)


def _format(template: str, /, *values: object, **named: object) -> str:
    if re.search(r"\{\w*[.[]", template.replace("{{", "")):  # such as {0.name} or {0[1]}
        raise NotImplementedError("attributes not supported yet")
    return template.format(*values, **named)


def _to_bytes(number: int, length: int, order: Any, /) -> bytes:
    return int(number % 256**length).to_bytes(length, order)


def _from_bytes(data: Any, order: Any, /) -> int:
    return int.from_bytes(data, order)


def _round(number: Any, /, *places: int) -> Any:
    if places and isinstance(number, int):
        raise NotImplementedError
    return round(narrowed(number), *places)


def _pow(base: Any, exponent: Any, /, *modulus: int) -> Any:
    if modulus:
        raise NotImplementedError("3-arg pow() not supported")
    return narrowed(base**exponent)


def _setattr(value: object, name: str, content: object, /) -> None:
    setattr(settable(value, name), name, content)


REPLACED: dict[tuple[type, str], Callable[..., object]] = {
    (list, "sort"): sort,
    (bytearray, "extend"): lambda row, more, /: row.extend(as_bytes(more)),  # never from a list
    (str, "format"): _format,
    (int, "to_bytes"): _to_bytes,
    **{(dict, kind): partial(DictView, kind) for kind in ("keys", "values", "items")},
    **{(kind, m): partial(_affix, m) for kind in (str, bytes) for m in ("startswith", "endswith")},
}
BUILTINS: dict[str, object] = {
    "iter": lambda items, /: iter(items),  # neither takes a second argument
    "next": lambda iterator, /: next(iterator),
    "pow": _pow,
    "round": _round,
    "setattr": _setattr,
    "sorted": _sorted,
    "sum": lambda items, start=0, /: sum(items, start),
}
# Only these names are looked up through `attribute`, since it costs time.
DOUBTFUL = {"__init__", "from_bytes", *(name for _, name in REPLACED)}.union(
    NAMEDTUPLE_HELPERS, *LACKING.values()
)


def attribute(value: Any, name: str) -> Any:
    """Stand in for `value.name`."""
    kind = type(value)
    if replacement := REPLACED.get((kind, name)):
        return BoundMethod(replacement, value)
    if value is int and name == "from_bytes":
        return Function(_from_bytes)
    if kind is type and value.__module__ == "builtins" and value is not object:
        lacking = name == "__init__" or name in LACKING.get(value, ())
    else:
        lacking = name in LACKING.get(kind, ())
    if lacking or (name in NAMEDTUPLE_HELPERS and isinstance(value, tuple)):
        no_attribute(value, name)
    return getattr(value, name)


def settable(value: Any, name: str) -> Any:
    """Guard `value.name = ...`."""
    if type(value) in FUNCTIONS or type(value) in DEVICES:
        no_attribute(value, name)
    return value
