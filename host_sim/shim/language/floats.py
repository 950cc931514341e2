"""A board's floats, which have 32 bits where CPython's have 64.

Every float that a program can get is a `Float`: from a literal, `/`, `**` or a built-in module.
Whole numbers are left alone, so they cost nothing.
"""

import math
from array import array
from collections.abc import Callable
from typing import Any

from host_sim.shim.language.objects import disguise_class

NEARLY_ONE = 0.9999995
DIGITS = 14  # more than any format shows of a 32-bit float, and fewer than a 64-bit one holds


def single(number: float) -> float:
    """The nearest 32-bit value."""
    return array("f", [number])[0]


class Float(float):
    __slots__ = ()

    def __new__(cls, value: Any = 0.0, /) -> "Float":
        return super().__new__(cls, single(float(value)))

    def __repr__(self) -> str:
        text = f"{as_written(self):.7g}"
        return text + ".0" if text.lstrip("-").isdigit() else text

    def __format__(self, spec: str) -> str:
        has_type = spec[-1:].isalpha() or spec.endswith("%")
        return format(as_written(self), spec if has_type else spec + "g") if spec else repr(self)

    def __round__(self, places: Any = None) -> Any:
        if places is None:
            return round(float(self))
        scale = Float(10.0**places)
        return Float(round(self * scale)) / scale


def narrowed(value: Any) -> Any:
    """Turn a float of CPython's into a board's, even inside a tuple."""
    if type(value) is tuple:
        return tuple(map(narrowed, value))
    return Float(value) if type(value) is float else value


def narrowing(function: Callable[..., Any]) -> Callable[..., Any]:
    return lambda *arguments: narrowed(function(*arguments))


def as_written(number: float) -> float:
    """A 64-bit float with the digits that a board would write, so that CPython can lay them out.

    A board finds the digits with 32-bit arithmetic, which is why it writes 80.3 as 80.30001.
    """
    if not number or not math.isfinite(number):
        return float(number)
    rest, exponent = abs(float(number)), 0
    sign = 1 if rest >= 1 else -1
    for power in (32, 16, 8, 4, 2, 1):  # scale it to about one digit before the point
        if (rest >= single(10.0 ** (sign * power))) == (sign > 0):
            rest, exponent = single(rest * single(10.0 ** (-sign * power))), exponent + sign * power
    if sign < 0 and rest < NEARLY_ONE:
        rest, exponent = single(rest * 10), exponent - 1
    if sign < 0 and NEARLY_ONE <= rest < 1:
        rest = 1
    digits = 0
    for _ in range(DIGITS):
        digits, rest = digits * 10 + int(rest), single(rest % 1 * 10)
    # The extra 1 makes a half round up, as on a board. CPython would round it to an even digit.
    return math.copysign(float(f"{digits}1e{exponent - DIGITS}"), number)


for _operator in ("add", "sub", "mul", "truediv", "floordiv", "mod", "divmod", "pow"):
    for _name in (f"__{_operator}__", f"__r{_operator}__"):
        setattr(Float, _name, narrowing(getattr(float, _name)))
for _name in ("__neg__", "__pos__", "__abs__"):
    setattr(Float, _name, narrowing(getattr(float, _name)))
disguise_class(Float, "float")
