"""The `struct` module, which forgives more in MicroPython than in CPython."""

import re
import struct
from functools import lru_cache
from typing import Any

from host_sim.shim.language.floats import narrowed
from host_sim.shim.language.values import as_buffer, as_bytes, as_float, as_int

FIELD = re.compile(r"(\d*)(\D)")
INTEGER_CODES = "bBhHiIlLqQ"


@lru_cache(maxsize=256)
def layout(fmt: str | bytes) -> struct.Struct:
    text = as_bytes(fmt).decode()
    if not re.fullmatch(rf"[@=<>!]?(\d*[{INTEGER_CODES}sfd])*", text):
        raise ValueError("bad typecode")
    if not text.startswith(("=", "<", ">", "!")):  # a native long has 32 bits on the board
        text = text.replace("l", "i").replace("L", "I")
    return struct.Struct(text)


def fields(fmt: str) -> list[str]:
    """A part of the format for each value: "<2B3s" has "B", "B" and "3s"."""
    found = FIELD.findall(fmt.lstrip("@=<>!"))
    return [f for n, code in found for f in ([n + code] if code == "s" else code * int(n or 1))]


def coerce(fmt: str, values: tuple[Any, ...]) -> list[object]:
    """Wrap integers that are too big, take any buffer for `s`, and make up missing values."""
    coerced: list[object] = []
    for position, code in enumerate(field[-1] for field in fields(fmt)):
        value = values[position] if position < len(values) else b"" if code == "s" else 0
        if code == "s":
            value = as_bytes(value)
        elif code in INTEGER_CODES:
            span = 256 ** struct.calcsize("<" + code)
            lowest = -span // 2 if code.islower() else 0
            value = (as_int(value) - lowest) % span + lowest
        else:
            value = as_float(value)
        coerced.append(value)
    return coerced


def calcsize(fmt: str, /) -> int:
    return layout(fmt).size


def pack(fmt: str, /, *values: object) -> bytes:
    packer = layout(fmt)
    try:
        return packer.pack(*values)
    except struct.error:
        return packer.pack(*coerce(packer.format, values))


def pack_into(fmt: str, buffer: object, offset: int, /, *values: object) -> None:
    view = buffer if type(buffer) is bytearray else as_buffer(buffer)  # a view takes time to make
    packer = layout(fmt)
    start = place(offset, packer.size, len(view))
    try:
        data = packer.pack(*values)
    except struct.error:  # if values are missing, their bytes are left alone
        order = packer.format[:1] if packer.format[:1] in "@=<>!" else ""
        data = pack(order + "".join(fields(packer.format)[: len(values)]), *values)
    view[start : start + len(data)] = data


def unpack_from(fmt: str, buffer: object, offset: int = 0, /) -> tuple[Any, ...]:
    data = as_bytes(buffer)
    values = layout(fmt).unpack_from(data, place(offset, calcsize(fmt), len(data)))
    return tuple(map(narrowed, values))


def place(offset: int, size: int, room: int) -> int:
    """Return where `size` bytes start. A negative offset counts from the end."""
    start = offset + room if offset < 0 else offset
    if start < 0 or start + size > room:
        raise ValueError("buffer too small")
    return start


CONTENTS = {
    "calcsize": calcsize,
    "pack": pack,
    "pack_into": pack_into,
    "unpack": unpack_from,  # so spare bytes are ignored
    "unpack_from": unpack_from,
}
