"""Converts arguments as the runtime's C functions do, with their errors."""

from typing import Any

from host_sim.shim.language.floats import narrowed


def as_int(value: object) -> int:
    if type(value) is int:
        return value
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


def as_float(value: object) -> float:
    if not isinstance(value, int | float):
        raise TypeError(f"can't convert {type(value).__name__} to float")
    return float(value)


def as_name(value: object) -> str:
    if not isinstance(value, str):
        raise TypeError(f"can't convert '{type(value).__name__}' object to str implicitly")
    return value


def as_text(value: object) -> str:
    """Most calls that want text take bytes too."""
    return as_str(value) if isinstance(value, bytes) else as_name(value)


def spell(value: object) -> str:
    """Like `str`, even for a float that came out of an array, and so is CPython's."""
    return str(narrowed(value) if type(value) is float else value)
