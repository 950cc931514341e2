"""Converts arguments as the runtime's C functions do, with their errors."""

from typing import Any


def as_int(value: object) -> int:
    if not isinstance(value, int):
        raise TypeError(f"can't convert {type(value).__name__} to int")
    return int(value)


def as_bytes(value: Any) -> bytes:
    """Copy anything with the buffer protocol, which in MicroPython includes str."""
    if isinstance(value, str):
        return value.encode(errors="surrogateescape")
    try:
        return bytes(memoryview(value))
    except TypeError:
        raise TypeError("object with buffer protocol required") from None


def as_str(data: bytes) -> str:
    """Decode without ever failing or losing a byte."""
    return data.decode(errors="surrogateescape")


def as_buffer(value: Any) -> memoryview:
    """View a buffer that is to be filled."""
    if isinstance(value, str | bytes | list):
        raise TypeError("object with buffer protocol required")
    return memoryview(value).cast("B")


def spell(value: object) -> str:
    """Like `str`, but a float gets the seven digits that a board's floats have."""
    if not isinstance(value, float):
        return str(value)
    text = f"{value:.7g}"
    return text + ".0" if text.lstrip("-").isdigit() else text
