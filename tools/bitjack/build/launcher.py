"""The main.py that the board starts, and the files from which it loads the program.

A V1 never frees main.py's parse tree, and neither board can parse a whole game at once. So
main.py is tiny, and runs the program a piece at a time. Then it calls the function `__main__`.

The program's globals are a dictionary from fromkeys(), which makes one of just the size asked for.
One that grew as it filled would need room for two copies of itself when there is least.
"""

from dataclasses import dataclass
from itertools import accumulate
from zlib import crc32

from python_minifier import minify

from bitjack.build.compress import SEPARATOR, compress
from bitjack.errors import UserError

# All that need not stay in memory is in the file "start".
V1_MAIN = b"""\
exec(open("start").read())
for n in range(n):c();exec(f.read(int(f.read(5))),g)
g["__main__"]()
"""
V1_START = """\
from gc import collect as c
{choose}
f=open(f,"rb");n=int(f.read(5));g=dict.fromkeys(bytes({slots}))
"""
V1_NO_CHOICE = 'f="code"'
# E3 is the OLED's command to do nothing, and "<" and "=" are its addresses, 0x3C and 0x3D.
V1_CHOICE = """\
from microbit import i2c as g
for n in b"<=<=":
 try:g.write(n,b"\\0\\xe3");f="oled";break
 except OSError:f="leds"\
"""

# Loaded code cuts the free memory into short runs. So every piece is unpacked, a little at a time,
# into one buffer that is made while the heap is still whole. Without the collection, what a piece
# keeps would be scattered among its garbage.
V2_MAIN = """
def load():
    from gc import collect
    from machine import mem16
    from struct import pack, pack_into, unpack
    file = open("code", "rb")
    names, longest, packed, places = {in_file!r}
    if {flash_is_ours}:
        file = None
        names, longest, packed, places = {in_flash!r}
    program = dict.fromkeys(bytes(names))
    buffer = memoryview(bytearray(longest))
    phrases = open("phrases", "rb").read().split(b"\\0")
    for place in places:
        # To struct, "S" means the address of some text that ends with a zero.
        text = file.read(place) if file else unpack("S", pack("I", place))[0]
        if packed:
            packed -= 1
            text = text if file else text.encode()
            end = 0
            for start in range(0, len(text), 64):
                part = b"".join([phrases[code] for code in text[start : start + 64]])
                pack_into("%ds" % len(part), buffer, end, part)
                end += len(part)
            text = buffer[:end]
        if not packed:
            phrases.clear()  # a stale pointer to the list, on the stack, would keep them all
            buffer = None
        collect()
        exec(text, program)
    return program["__main__"]
load()()
"""
STAMP_SIZE = 4
SLACK = 1.3  # a dictionary that is not quite full is much quicker to search


@dataclass(frozen=True)
class Code:
    """An edition, as the launcher sees it."""

    pieces: list[bytes]
    names: int  # how many globals they make

    @property
    def slots(self) -> int:
        return round(self.names * SLACK) + 1  # fromkeys() takes one

    @property
    def longest(self) -> int:
        return max(map(len, self.pieces))


@dataclass(frozen=True)
class Image:
    """What goes on one board, beside its runtime and the program's data."""

    files: dict[str, bytes]
    spare_flash: bytes = b""
    flash_needed: int = 0  # if every piece there were packed


def for_v1(code: Code) -> Image:
    """Uncompressed: a V1 has plenty of file space, and no memory to spare for unpacking."""
    return _v1_image(V1_NO_CHOICE, code=code)


def for_v1_by_display(oled: Code, leds: Code) -> Image:
    """A program for each display, of which the board loads only one."""
    return _v1_image(V1_CHOICE, oled=oled, leds=leds)


def _v1_image(choose: str, **codes: Code) -> Image:
    start = V1_START.format(choose=choose, slots=max(code.slots for code in codes.values()))
    files = {name: _counted(code) for name, code in codes.items()}
    return Image({"main.py": V1_MAIN, "start": start.encode()} | files)


def _counted(code: Code) -> bytes:
    return b"%5d" % len(code.pieces) + b"".join(b"%5d%s" % (len(p), p) for p in code.pieces)


def for_v2(code: Code) -> Image:
    """Compressed, because a V2 is short of file space."""
    table, packed = compress(code.pieces)
    return Image(_v2_files(code, table, packed, flash_is_ours="0", in_flash=0))


def for_v2_with_flash(full: Code, lean: Code, flash: range) -> Image:
    """The full edition in the spare flash, and the lean one in files.

    Web editors keep a hex's files and drop the rest, so the flash may be blank, or hold another
    build. A stamp at each end shows whether it is ours.
    """
    table, packed = compress(full.pieces + lean.pieces)
    count, pieces = _least_packed(full.pieces, packed, len(flash) - 2 * STAMP_SIZE)
    text = b"".join(piece + SEPARATOR for piece in pieces)
    text += SEPARATOR * (len(text) % 2)  # mem16 reads even addresses
    stamp = crc32(table + text).to_bytes(STAMP_SIZE, "little")
    spare = stamp + text + stamp
    halves = {
        flash.start + place: int.from_bytes(spare[place : place + 2], "little")
        for place in (0, 2, len(spare) - 4, len(spare) - 2)
    }
    is_ours = " and ".join(f"mem16[{address}] == {half}" for address, half in halves.items())
    places = accumulate((len(p) + 1 for p in pieces[:-1]), initial=flash.start + STAMP_SIZE)
    in_flash = (full.slots, full.longest, count, tuple(places))
    files = _v2_files(lean, table, packed[len(pieces) :], is_ours, in_flash)
    return Image(files, spare, sum(map(len, packed[: len(pieces)])) + len(pieces) + 2 * STAMP_SIZE)


def _least_packed(plain: list[bytes], packed: list[bytes], room: int) -> tuple[int, list[bytes]]:
    """Pack as few of the first pieces as will do, and say how many.

    Plain pieces load faster, and by their turn the phrases' 9 KB of heap is better spent on code.
    """
    for count in range(len(plain) + 1):
        pieces = packed[:count] + plain[count:]
        if (needed := sum(map(len, pieces)) + len(pieces)) < room:
            return count, pieces
    raise UserError(
        f"too big for a V2: its code needs {needed:,} bytes of spare flash, and there are {room:,}"
    )


def _v2_files(
    code: Code, table: bytes, packed: list[bytes], flash_is_ours: str, in_flash: object
) -> dict[str, bytes]:
    in_file = (code.slots, code.longest, len(packed), tuple(map(len, packed)))
    main = V2_MAIN.format(in_file=in_file, flash_is_ours=flash_is_ours, in_flash=in_flash)
    shrunk = minify(main, hoist_literals=False)
    return {"main.py": shrunk.encode(), "phrases": table, "code": b"".join(packed)}
