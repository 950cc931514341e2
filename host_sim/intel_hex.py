"""Decode a plain or a universal Intel hex."""

from collections.abc import Container, Iterator
from typing import NamedTuple

from host_sim.board import SimError

# Record types. The last two are the universal hex's additions.
DATA = 0x00
END = 0x01
SEGMENT_ADDRESS = 0x02
UPPER_ADDRESS = 0x04
BLOCK_START = 0x0A
V2_DATA = 0x0D

FRAME_BYTES = 5  # length, two of address, type and checksum
CURE = "build or download it again"


class Record(NamedTuple):
    kind: int
    address: int
    data: bytes


def decode(text: str, board_ids: Container[int] = ()) -> Iterator[tuple[int, bytes]]:
    """Yield the address and bytes of each data record that is not marked for another board."""
    base, wanted = 0, True
    for kind, address, data in _records(text):
        if kind in (DATA, V2_DATA) and wanted:
            yield base + address, data
        elif kind == UPPER_ADDRESS:
            base = int.from_bytes(data) << 16
        elif kind == SEGMENT_ADDRESS:
            base = int.from_bytes(data) << 4
        elif kind == BLOCK_START:
            wanted = int.from_bytes(data[:2]) in board_ids


def _records(text: str) -> Iterator[Record]:
    lines = text.removeprefix("\ufeff").rstrip().splitlines()
    if not any(line.lstrip().startswith(":") for line in lines[:10]):
        raise SimError("this is not an Intel hex: choose a .hex file made for the micro:bit")
    for number, line in enumerate(lines, 1):
        if not line or line.isspace():
            continue
        raw = _record_bytes(line.strip())
        if raw is None and number == len(lines):
            break
        if raw is None:
            raise SimError(f"line {number} of the hex is not a valid record: {CURE}")
        if sum(raw) % 256:
            raise SimError(f"line {number} of the hex has a bad checksum: {CURE}")
        if raw[3] == END:
            return
        yield Record(kind=raw[3], address=raw[1] << 8 | raw[2], data=raw[4:-1])
    raise SimError(f"the hex is truncated (it has no end record): {CURE}")


def _record_bytes(line: str) -> bytes | None:
    try:
        raw = bytes.fromhex(line[1:])
    except ValueError:
        return None
    return raw if line[0] == ":" and raw and len(raw) == raw[0] + FRAME_BYTES else None
