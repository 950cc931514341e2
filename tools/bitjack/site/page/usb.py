"""Reads a real board's save as `bitjack flash` does, over the page's USB connection."""

from collections.abc import Mapping
from typing import Any

from page_link import serial_read, serial_write
from pyodide.ffi import run_sync

from bitjack.board import saves


class UsbLink:
    """As much of a serial port as RawRepl uses."""

    port = "the micro:bit"
    in_waiting = 0

    def write(self, data: bytes) -> None:
        serial_write(data.decode())

    def read(self, size: int) -> bytes:
        return str(run_sync(serial_read())).encode()


def read_save() -> dict[str, str]:
    link: Any = UsbLink()
    files = saves.read_save(link)
    return {name: data.decode("latin-1") for name, data in files.items()}


def describe(save: Mapping[str, str]) -> str:
    return saves.describe({name: text.encode("latin-1", "replace") for name, text in save.items()})
