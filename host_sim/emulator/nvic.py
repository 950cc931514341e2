"""The interrupt controller, and the few system registers beside it. Unicorn has neither."""

from collections import defaultdict

from unicorn import Uc

BASE = 0xE000_E000
INTERRUPTS = 64

# Each of the first four has two words, a bit for each interrupt.
SET_ENABLE = 0x100
CLEAR_ENABLE = 0x180
SET_PENDING = 0x200
CLEAR_PENDING = 0x280
PRIORITIES = range(0x400, 0x400 + INTERRUPTS)  # a byte each; lower is more urgent
VECTOR_TABLE = 0xD08
RESET_CONTROL = 0xD0C
RESET_REQUEST = 1 << 2
SECOND_WORD = 4


class Nvic:
    """Knows which interrupts want the processor. The masks have a bit for each."""

    def __init__(self) -> None:
        self.reset()

    def reset(self) -> None:
        self.enabled = 0
        self.pending = 0  # requested by software
        self.lines = 0  # held high by a peripheral until its event is cleared
        self.priorities = bytearray(INTERRUPTS)
        self.reset_requested = False
        self._registers: defaultdict[int, int] = defaultdict(int)

    @property
    def vector_table(self) -> int:
        return self._registers[VECTOR_TABLE]

    def most_urgent(self, above: int) -> int | None:
        """Return the waiting interrupt that most deserves to pre-empt priority `above`."""
        waiting = (self.lines | self.pending) & self.enabled
        winner = None
        while waiting:
            lowest_bit = waiting & -waiting
            waiting ^= lowest_bit
            number = lowest_bit.bit_length() - 1
            if self.priorities[number] < above:
                winner, above = number, self.priorities[number]
        return winner

    def read(self, _engine: Uc, offset: int, size: int, _data: None) -> int:
        register, shift = offset & ~SECOND_WORD, 32 if offset & SECOND_WORD else 0
        if register in (SET_ENABLE, CLEAR_ENABLE):
            return self.enabled >> shift & 0xFFFF_FFFF
        if register in (SET_PENDING, CLEAR_PENDING):
            return (self.pending | self.lines) >> shift & 0xFFFF_FFFF
        if offset in PRIORITIES:
            first = offset - PRIORITIES.start
            return int.from_bytes(self.priorities[first : first + size], "little")
        return self._registers[offset]

    def write(self, _engine: Uc, offset: int, size: int, value: int, _data: None) -> None:
        register, bits = offset & ~SECOND_WORD, value << 32 if offset & SECOND_WORD else value
        if register == SET_ENABLE:
            self.enabled |= bits
        elif register == CLEAR_ENABLE:
            self.enabled &= ~bits
        elif register == SET_PENDING:
            self.pending |= bits
        elif register == CLEAR_PENDING:
            self.pending &= ~bits
        elif offset in PRIORITIES:
            first = offset - PRIORITIES.start
            self.priorities[first : first + size] = value.to_bytes(size, "little")
        elif offset == RESET_CONTROL and value & RESET_REQUEST:
            self.reset_requested = True
        else:
            self._registers[offset] = value
