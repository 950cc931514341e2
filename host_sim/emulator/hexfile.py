"""Reading a plain or a universal Intel hex, as a board's USB interface chip does."""

import struct
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from host_sim.board import SimError
from host_sim.emulator.memory import RAM, UICR, UICR_SIZE, FlashImage
from host_sim.emulator.models import V1, V2, Model

# A universal hex that filled both chips would be 2.2 million characters.
MAX_CHARACTERS = 8_000_000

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


@lru_cache(maxsize=4)
def load_hex(text: str, model: Model) -> FlashImage:
    """Return the flash of a `model` that has just had `text` copied to it."""
    if len(text) > MAX_CHARACTERS:
        raise SimError(f"the hex is over {MAX_CHARACTERS:,} characters, too big for a micro:bit")
    flash = bytearray(b"\xff" * max(V1.flash_size, V2.flash_size))
    uicr = bytearray(b"\xff" * UICR_SIZE)
    for address, data in _pieces_for(model, text):
        memory, offset = (uicr, address - UICR) if address >= UICR else (flash, address)
        if offset + len(data) > len(memory):
            raise SimError(f"the hex has data at {address:#x}, outside a micro:bit's flash: {CURE}")
        memory[offset : offset + len(data)] = data
    _check_board(flash, model)
    return FlashImage(bytes(flash[: model.flash_size]), bytes(uicr))


def _pieces_for(model: Model, text: str) -> Iterator[tuple[int, bytes]]:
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
            wanted = int.from_bytes(data[:2]) in model.board_ids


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


def _check_board(flash: bytearray, model: Model) -> None:
    stack_top, entry = struct.unpack_from("<II", flash)
    if not (RAM < stack_top <= RAM + V2.ram_size and entry < len(flash)):
        raise SimError(f"the hex holds no program for a micro:bit {model.name}: {CURE}")
    # A plain hex does not name its board. A V2's reaches past the end of a V1's flash or RAM.
    too_big_for_v1 = flash[V1.flash_size :].strip(b"\xff") or stack_top > RAM + V1.ram_size
    made_for = V2 if too_big_for_v1 else V1
    if made_for is not model:
        raise SimError(
            f"the hex is for a micro:bit {made_for.name}, not a {model.name}: "
            f"use --engine {made_for.name.lower()}, or a universal hex"
        )
