"""Looking into MicroPython's heap from outside, so that the hex under test needs no probes."""

import struct
from typing import NamedTuple

from unicorn import UC_HOOK_CODE

from host_sim.board import SimError
from host_sim.emulator.cpu import Cpu

BLOCK_SIZE = 16
# The collector's table has two bits a block.
BLOCKS_PER_TABLE_BYTE = 4
BYTES_PER_TABLE_BYTE = BLOCK_SIZE * BLOCKS_PER_TABLE_BYTE
FREE, HEAD, TAIL, MARKED_HEAD = range(4)
SHIFTS = (0, 2, 4, 6)

STATE = struct.Struct("<4I")  # the table, its length, and the start and end of the blocks


class CollectorAddresses(NamedTuple):
    """Two addresses in one build of MicroPython, found by disassembling its `gc.collect`."""

    heap_state: int
    gc_collect: int


RUNTIMES = {
    b"micro:bit v1.1.1 with nRF51822": CollectorAddresses(
        heap_state=0x2000_2ABC, gc_collect=0x1_3B48
    ),
    b"micro:bit v2.1.2 with nRF52833": CollectorAddresses(
        heap_state=0x2000_4790, gc_collect=0x2_EA60
    ),
}
V2_GC_INIT_END = 0x3_191E  # the last instruction of the function that makes a V2's heap


class Heap:
    """The heap of one of the known runtimes."""

    def __init__(self, cpu: Cpu) -> None:
        self._cpu = cpu
        self._memory = cpu.memory
        known = [runtime for banner, runtime in RUNTIMES.items() if banner in cpu.memory.flash]
        if not known:
            raise SimError("the heap can be measured only on MicroPython 1.1.1 (V1) and 2.1.2 (V2)")
        self._runtime = known[0]

    def free(self) -> int:
        """Count the free bytes, as `gc.mem_free()` does. Garbage counts as used."""
        _, table = self._table()
        return BLOCK_SIZE * sum(byte >> shift & 3 == FREE for byte in table for shift in SHIFTS)

    def free_after_collection(self) -> int:
        """Run the runtime's own collector, count the free bytes, and undo it all."""
        ram = bytes(self._memory.ram)
        try:
            # The program may be in the middle of a collection of its own.
            address, table = self._table()
            self._memory.write(address, bytes(map(_unmarked, table)))
            self._cpu.call(self._runtime.gc_collect)
            return self.free()
        finally:
            self._memory.ram[:] = ram

    def shrink(self, count: int) -> None:
        """Hide `count` bytes, rounded up to 64, at the end of a heap that is not yet in use."""
        table, _, start, end = self._state()
        if start < end:
            length = max(1, (end - start - count) // BYTES_PER_TABLE_BYTE)
            self._memory.write(self._runtime.heap_state, STATE.pack(table, length, start, end))

    def shrink_at_each_start(self, count: int) -> None:
        """For a V2, which touches no device between making its heap and using it."""
        self._cpu.engine.hook_add(
            UC_HOOK_CODE, lambda *_: self.shrink(count), begin=V2_GC_INIT_END, end=V2_GC_INIT_END
        )

    def _state(self) -> tuple[int, int, int, int]:
        return STATE.unpack(self._memory.read(self._runtime.heap_state, STATE.size))

    def _table(self) -> tuple[int, bytes]:
        address, length, start, end = self._state()
        if not 0 < length * BYTES_PER_TABLE_BYTE <= end - start:
            raise SimError("the runtime has no heap yet: let the board run first")
        return address, self._memory.read(address, length)


def _unmarked(byte: int) -> int:
    states = (byte >> shift & 3 for shift in SHIFTS)
    states = (HEAD if state == MARKED_HEAD else state for state in states)
    return sum(state << shift for state, shift in zip(states, SHIFTS, strict=True))
