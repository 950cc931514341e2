"""The chip's flash and RAM, which Python and the emulated processor share without copying."""

import ctypes
import struct
from typing import Any, NamedTuple

from unicorn import (
    UC_HOOK_TLB_FILL,
    UC_MEM_FETCH,
    UC_PROT_ALL,
    UC_PROT_EXEC,
    UC_PROT_READ,
    UC_PROT_WRITE,
    UC_TLB_VIRTUAL,
    Uc,
)
from unicorn.arm_const import UC_ARM_REG_XPSR

from host_sim.board import SimError
from host_sim.emulator.models import Model

FICR = 0x1000_0000  # facts that the factory wrote
UICR = 0x1000_1000  # a page of flash for settings
RAM = 0x2000_0000
DEBUG_UNITS = 0xE000_0000  # only ever written to
CHIP_ID = 0xF000_0000  # start-up code looks here for errata; zeros mean none
UICR_SIZE = BLOCK_SIZE = 0x1000

FICR_PAGE_SIZE_AND_COUNT = 0x10
FICR_DEVICE_ID = 0x60
IT_STATE = 0x0600_FC00  # in the status register


class FlashImage(NamedTuple):
    """All that a board keeps when its power is off."""

    flash: bytes
    uicr: bytes


class Memory:
    """Maps the memories. Flash is read-only here: stores to it go to the flash controller."""

    def __init__(self, engine: Uc, model: Model, image: FlashImage) -> None:
        self._engine = engine
        self._buffers: list[ctypes.Array[ctypes.c_char]] = []
        self._code_pages: set[int] = set()
        self.flash = self._map(0, image.flash, UC_PROT_READ | UC_PROT_EXEC)
        self.uicr = self._map(UICR, image.uicr, UC_PROT_READ)
        self.ram = self._map(RAM, bytes(model.ram_size), UC_PROT_ALL)
        self._ficr = self._map(FICR, _factory_facts(model), UC_PROT_READ)
        self._map(CHIP_ID, bytes(BLOCK_SIZE), UC_PROT_READ)
        self._map(DEBUG_UNITS, bytes(2 * BLOCK_SIZE), UC_PROT_READ | UC_PROT_WRITE)
        engine.ctl_set_tlb_mode(UC_TLB_VIRTUAL)
        engine.hook_add(UC_HOOK_TLB_FILL, self._translate)

    def set_device_id(self, device_id: bytes) -> None:
        struct.pack_into("8s", self._ficr, FICR_DEVICE_ID, device_id)

    def image(self) -> FlashImage:
        return FlashImage(bytes(self.flash), bytes(self.uicr))

    def read(self, address: int, count: int) -> bytes:
        memory, offset = self.locate(address, count)
        return bytes(memory[offset : offset + count])

    def word(self, address: int) -> int:
        return int.from_bytes(self.read(address, 4), "little")

    def write(self, address: int, data: bytes) -> None:
        memory, offset = self.locate(address, len(data))
        memory[offset : offset + len(data)] = data

    def locate(self, address: int, count: int) -> tuple[bytearray, int]:
        """Return the memory that holds `count` bytes at `address`, and where they are in it."""
        for base, memory in (RAM, self.ram), (0, self.flash), (UICR, self.uicr):
            if 0 <= address - base <= len(memory) - count:
                return memory, address - base
        raise SimError(f"the board crashed: it has no memory at {address:#x}")

    def _map(self, address: int, content: bytes, access: int) -> bytearray:
        memory = bytearray(content)
        buffer = (ctypes.c_char * len(memory)).from_buffer(memory)
        self._buffers.append(buffer)  # pins the bytearray, so that it can never move
        self._engine.mem_map_ptr(address, len(memory), UC_PROT_ALL, ctypes.addressof(buffer))
        # Only mem_protect makes unicorn drop a forbidden store once a hook has dealt with it.
        self._engine.mem_protect(address, len(memory), access)
        return memory

    def _translate(self, engine: Uc, page: int, access: int, entry: Any, _data: None) -> bool:
        """Call a page executable only once code has run there.

        Unicorn checks each store to an executable page for self-modifying code, which makes the
        whole emulator three times slower.
        """
        if access == UC_MEM_FETCH:
            self._code_pages.add(page)
        else:
            forget_it_block(engine)
        entry.paddr = page
        entry.perms = UC_PROT_ALL if page in self._code_pages else UC_PROT_READ | UC_PROT_WRITE
        return True


def forget_it_block(engine: Uc) -> None:
    """Undo a slip that unicorn makes before it calls a memory hook.

    If the access is inside an if-then block, it copies the block's state to the status register
    and never clears it, so that later instructions would be skipped or refused.
    """
    status = engine.reg_read(UC_ARM_REG_XPSR)
    if status & IT_STATE:
        engine.reg_write(UC_ARM_REG_XPSR, status & ~IT_STATE)


def _factory_facts(model: Model) -> bytes:
    facts = bytearray(b"\xff" * BLOCK_SIZE)
    pages = model.flash_size // model.page_size
    struct.pack_into("<II", facts, FICR_PAGE_SIZE_AND_COUNT, model.page_size, pages)
    return bytes(facts)
