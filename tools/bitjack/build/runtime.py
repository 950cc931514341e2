"""What each board's MicroPython contains, read out of the very image that goes into the hex."""

import struct
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import pairwise

from micropython_microbit_fs import get_bundled_hex

from bitjack.cache import cached
from host_sim.intel_hex import decode

BOARDS = ("v1", "v2")
FLASH_SIZE = 0x80000
# A V2's is Python code, which has no table. A strip's attributes are listed too.
FROZEN = {"neopixel": frozenset({"NeoPixel", "ws2812_write", "ORDER", "bpp", "buf", "n", "pin"})}

Record = tuple[int, bytes]  # an address, and the bytes that go there


@dataclass(frozen=True)
class Runtime:
    board: str
    names: tuple[str, ...]  # every string built into the runtime, in the order of their numbers
    modules: dict[str, frozenset[str]]  # what can be imported, and from each module what

    @property
    def builtins(self) -> frozenset[str]:
        return self.modules["builtins"]


@cache
def records(board: str) -> tuple[Record, ...]:
    """The runtime's own hex file, decoded."""
    return tuple(decode(get_bundled_hex(BOARDS.index(board) + 1).content))


@cache
@cached
def runtime(board: str) -> Runtime:
    image = _Image(board)
    return Runtime(board, image.names, FROZEN | image.modules())


class _Image:
    """Finds MicroPython's tables by their shapes, which are in py/qstr.h and py/obj.h."""

    def __init__(self, board: str) -> None:
        self.flash = bytearray(FLASH_SIZE)
        for address, data in records(board):
            if address < FLASH_SIZE:
                self.flash[address : address + len(data)] = data
        self.words: tuple[int, ...] = struct.unpack(f"<{FLASH_SIZE // 4}I", self.flash)
        self.hash_size, tag = (1, 6) if board == "v1" else (2, 2)
        self.names = tuple(self._strings())
        # As a value, a built-in string is its number with three bits of tag.
        self.keys = {number << 3 | tag: name for number, name in enumerate(self.names)}

    def _strings(self) -> Iterator[str]:
        """The pool is a count and then pointers, each to a hash, a length and the text."""
        known = self.flash.index(b"\x08__name__\0") - self.hash_size
        head = self.words.index(known)
        while self.words[head] > 0xFFFF:
            head -= 1
        for pointer in self.words[head + 1 : head + 1 + self.words[head]]:
            start = pointer + self.hash_size + 1
            yield self.flash[start : start + self.flash[start - 1]].decode()

    def modules(self) -> dict[str, frozenset[str]]:
        """A module is listed as its name and then a pointer to its type and its dictionary."""
        listed = [
            (self.keys[key], pointer // 4)
            for key, pointer in pairwise(self.words)
            if key in self.keys and 0xFFFF < pointer < FLASH_SIZE and not pointer % 4
        ]
        module_type = next(self.words[place] for name, place in listed if name == "builtins")
        found = {
            name: self._members(self.words[place + 1] // 4)
            for name, place in listed
            if self.words[place] == module_type and name != "__main__"
        }
        # `import struct` finds ustruct, and so on.
        return {name[1:]: members for name, members in found.items() if name[0] == "u"} | found

    def _members(self, dictionary: int) -> frozenset[str]:
        size, table = self.words[dictionary + 2], self.words[dictionary + 3] // 4
        return frozenset(self.keys[key] for key in self.words[table : table + 2 * size : 2])
