"""The main.py that the board starts, and the files from which it loads the program.

A V1 never frees main.py's parse tree, and neither board can parse a whole game at once. So
main.py is tiny, and runs the program a piece at a time. Then it calls the function `__main__`.

The program's globals are a dictionary from fromkeys(), which makes one of just the size asked for.
One that grew as it filled would need room for two copies of itself when there is least.

The names of the build's own files start with "~", to keep them out of a program's way.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice
from zlib import crc32

from python_minifier import minify

from bitjack.build import hexfile
from bitjack.build.compress import compress

# All that need not stay in memory is in the file "~start".
V1_MAIN = b"""\
exec(open("~start").read())
for n in range(n):c();exec(f.read(int(f.read(5))),g)
g["__main__"]()
"""
V1_START = """\
from gc import collect as c
{choose}
f=open("~"+f,"rb");n=int(f.read(5));g=dict.fromkeys(bytes({slots}))
"""
V1_NO_CHOICE = 'f="code"'
# The diamond shows that the game is loading.
# E3 is the OLED's command to do nothing, and "<" and "=" are its addresses, 0x3C and 0x3D.
V1_CHOICE = """\
import microbit as g
g.display.show(g.Image.DIAMOND)
for n in b"<=<=":
 try:g.i2c.write(n,b"\\0\\xe3");f="oled";break
 except OSError:f="leds"\
"""

# Loaded code cuts the free memory into short runs. So every piece is unpacked, a little at a time,
# into one buffer. The phrases take 9 KB, and make way for the compiler each time. Without the
# collection, what a piece keeps would be scattered among its garbage.
V2_MAIN = """
def launch():
    from gc import collect
    from struct import pack_into
    {choose}
    program = dict.fromkeys("~" * slots)

    def load(number):
        longest, lengths, address = layout[number]
        buffer = memoryview(bytearray(longest))
        file = None
        for length in lengths:
            phrases = open(prefix + "phrases", "rb").read().split(b"\\0")
            end = 0
            while length:
                count = min(length, 128)
                {unless_in_flash}
                    file = file or open(prefix + str(number), "rb")
                    text = [phrases[code] for code in file.read(count)]
                length -= count
                run = b"".join(text)
                text.clear()  # a stale pointer to a list, on the stack, would keep all its phrases
                pack_into(b"%ds" % len(run), buffer, end, run)
                end += len(run)
            phrases.clear()
            collect()
            exec(buffer[:end], program)
        return program["__main__"]
    {parts}
    return load(0)
launch()()
"""
V2_NO_CHOICE = "prefix, slots, layout = {only!r}"
# Web editors keep a hex's files and drop the rest, so the spare flash may be blank, or hold another
# build. A stamp at each end shows whether it is ours. The edition that will never run gives up its
# files, which leaves the room that saving needs.
V2_CHOICE = """\
from machine import mem8
    import os
    prefix, slots, layout, unwanted = (
        {full!r} if bytes(mem8[at] for at in {stamp_places!r}) == {stamps!r} else {lean!r}
    )
    for name in os.listdir():
        if name in unwanted:
            os.remove(name)\
"""
V2_UNLESS_IN_FLASH = """\
if 0 < address < {flash_end}:
                    count = min(count, {flash_end} - address)
                    text = [phrases[mem8[at]] for at in range(address, address + count)]
                    address += count
                else:\
"""
V2_PARTS = """
    loaded = {}

    def on_demand(function, *numbers):
        def call(*arguments, **keywords):
            fresh = [number for number in numbers if number not in loaded]
            for number in fresh:
                loaded[number] = load(number + 1)
            try:
                return program[function](*arguments, **keywords)
            finally:
                for number in fresh:
                    for name in loaded.pop(number).split():
                        program[name] = None
        return call

    program["__part__"] = on_demand
"""
STAMP_SIZE = 3
SLACK = 1.3  # a dictionary that is not quite full is much quicker to search
FULL, LEAN = "~code-", "~lean-"  # how the names of each edition's files start
FILLER = "~filler"


@dataclass(frozen=True)
class Code:
    """An edition, as the launcher sees it."""

    pieces: list[bytes]
    names: int  # how many globals they make
    parts: Sequence[list[bytes]] = ()
    data: Mapping[str, bytes] = field(default_factory=dict)

    @property
    def slots(self) -> int:
        return round(self.names * SLACK) + 1  # fromkeys() takes one


@dataclass(frozen=True)
class Image:
    """What goes on one board, beside its runtime."""

    files: dict[str, bytes]
    chunks: int  # of the files that stay once the program has started
    spare_flash: bytes = b""


def for_v1(code: Code) -> Image:
    """Uncompressed: a V1 has plenty of file space, and no memory to spare for unpacking."""
    return _v1_image(V1_NO_CHOICE, code=code)


def for_v1_by_display(oled: Code, leds: Code) -> Image:
    """A program for each display, of which the board loads only one."""
    return _v1_image(V1_CHOICE, oled=oled, leds=leds)


def _v1_image(choose: str, **codes: Code) -> Image:
    start = V1_START.format(choose=choose, slots=max(code.slots for code in codes.values()))
    files = {f"~{name}": _counted(code) for name, code in codes.items()}
    files = {"main.py": V1_MAIN, "~start": start.encode()} | files
    for code in codes.values():
        files |= code.data
    return Image(files, hexfile.chunks(files))


def _counted(code: Code) -> bytes:
    return b"%5d" % len(code.pieces) + b"".join(b"%5d%s" % (len(p), p) for p in code.pieces)


def for_v2(code: Code) -> Image:
    """Compressed, because a V2 is short of file space."""
    packed = _Packed(code, FULL)
    main = _v2_main(V2_NO_CHOICE.format(only=packed.description), "if 1:", code)
    files = main | packed.files
    return Image(files, hexfile.chunks(files))


def for_v2_with_flash(full_code: Code, lean_code: Code, flash: range) -> Image:
    """The full edition in the spare flash and in files, and the lean one in files alone.

    The files are in such an order that either edition, by removing the other's, frees whole pages:
    those that both need, then the full edition's up to the limit, and then the lean edition's.
    """
    inside = flash[STAMP_SIZE:-STAMP_SIZE]
    full, lean = _Packed(full_code, FULL, inside), _Packed(lean_code, LEAN)
    shared = {name: data for name, data in full.files.items() if name in lean.files}
    stamp = crc32(b"".join([full.flash, *full.files.values()])).to_bytes(4)[:STAMP_SIZE]
    spare = stamp + full.flash + stamp
    choose = V2_CHOICE.format(
        full=(*full.description, tuple(name for name in lean.files if name not in shared)),
        lean=(*lean.description, (*(name for name in full.files if name not in shared), FILLER)),
        stamp_places=(*flash[:STAMP_SIZE], *flash[len(spare) - STAMP_SIZE : len(spare)]),
        stamps=stamp * 2,
    )
    main = _v2_main(choose, V2_UNLESS_IN_FLASH.format(flash_end=inside.stop), full_code)
    files = main | shared | full.files
    chunks = hexfile.chunks(files)
    files |= hexfile.filler(FILLER, hexfile.CHUNK_LIMITS["v2"] - chunks)
    return Image(files | lean.files, chunks, spare)


class _Packed:
    """An edition, compressed. What `flash` has no room for goes in a file for each part."""

    def __init__(self, code: Code, prefix: str, flash: range = range(0)) -> None:
        parts = [code.pieces, *code.parts]
        table, packed = compress([piece for part in parts for piece in part])
        self.files = {**code.data, f"{prefix}phrases": table}
        self.flash = b""
        layout, remaining = [], iter(packed)
        for number, part in enumerate(parts):
            pieces = list(islice(remaining, len(part)))
            text, room = b"".join(pieces), len(flash) - len(self.flash)
            address = flash.start + len(self.flash) if room else 0
            layout.append((max(map(len, part)), tuple(map(len, pieces)), address))
            self.flash += text[:room]
            if text[room:]:
                self.files[f"{prefix}{number}"] = text[room:]
        self.description = (prefix, code.slots, tuple(layout))


def _v2_main(choose: str, unless_in_flash: str, code: Code) -> dict[str, bytes]:
    parts = V2_PARTS if code.parts else ""
    main = V2_MAIN.format(choose=choose, unless_in_flash=unless_in_flash, parts=parts)
    return {"main.py": minify(main, hoist_literals=False).encode()}
