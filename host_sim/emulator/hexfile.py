"""Reading a plain or a universal Intel hex, as a board's USB interface chip does."""

import re
import struct
from functools import lru_cache

from host_sim.board import SimError
from host_sim.emulator.memory import RAM, UICR, UICR_SIZE, FlashImage
from host_sim.emulator.models import V1, V2, Model
from host_sim.intel_hex import CURE, decode

# A universal hex that filled both chips would be 2.2 million characters.
MAX_CHARACTERS = 8_000_000
V1_LAYOUT = 0xC0  # where in the UICR a runtime describes itself, since release 1.0
_RUNTIME = re.compile(rb"MicroPython v[ -~]{1,40} on (\d{4})-")
BLUETOOTH_STACK_TOP = 0x7C0  # the first word of Nordic's Bluetooth software for a V1


@lru_cache(maxsize=4)
def load_hex(text: str, model: Model) -> FlashImage:
    """Return the flash of a `model` that has just had `text` copied to it."""
    if len(text) > MAX_CHARACTERS:
        raise SimError(f"the hex is over {MAX_CHARACTERS:,} characters, too big for a micro:bit")
    flash = bytearray(b"\xff" * max(V1.flash_size, V2.flash_size))
    uicr = bytearray(b"\xff" * UICR_SIZE)
    for address, data in decode(text, model.board_ids):
        memory, offset = (uicr, address - UICR) if address >= UICR else (flash, address)
        if offset + len(data) > len(memory):
            raise SimError(f"the hex has data at {address:#x}, outside a micro:bit's flash: {CURE}")
        memory[offset : offset + len(data)] = data
    _check_board(flash, uicr, model)
    return FlashImage(bytes(flash[: model.flash_size]), bytes(uicr))


def _check_board(flash: bytearray, uicr: bytearray, model: Model) -> None:
    stack_top, entry = struct.unpack_from("<II", flash)
    if stack_top == BLUETOOTH_STACK_TOP:
        raise SimError(
            "the hex is for a V1 with Bluetooth, as MakeCode makes, which is not supported: "
            "use a MicroPython hex, or a universal one on --engine v2"
        )
    if not (RAM < stack_top <= RAM + V2.ram_size and entry < len(flash)):
        raise SimError(f"the hex holds no program for a micro:bit {model.name}: {CURE}")
    # A plain hex does not name its board. A V2's reaches past the end of a V1's flash or RAM.
    too_big_for_v1 = flash[V1.flash_size :].strip(b"\xff") or stack_top > RAM + V1.ram_size
    made_for = V2 if too_big_for_v1 else V1
    if made_for is V1 and uicr[V1_LAYOUT] == 0xFF and (old := _RUNTIME.search(flash)):
        raise SimError(
            f"the hex holds a MicroPython from {old[1].decode()}, which is too old to emulate: "
            "run its .py file, or make the hex again with a newer editor"
        )
    if made_for is not model:
        raise SimError(
            f"the hex is for a micro:bit {made_for.name}, not a {model.name}: "
            f"use --engine {made_for.name.lower()}, or a universal hex"
        )
