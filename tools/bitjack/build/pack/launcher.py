"""The main.py that the board starts, and the files from which it loads the program.

A V1 never frees main.py's parse tree, and neither board can parse a whole game at once. So
main.py is tiny, and runs the program a piece at a time. Then it calls the function `__main__`.

The program's globals are made with dict.fromkeys(), which allocates a dictionary's final size at
once. One that grew would have to be copied late in loading, when there is no room for two.

The names of the build's own files start with "~", to keep them out of a program's way.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import accumulate
from zlib import crc32

from python_minifier import minify

from bitjack.build import hexfile
from bitjack.build.pack import storage
from bitjack.build.pack.parts import FIRST_CODE
from bitjack.build.pack.storage import store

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

# launch() loads the program and returns its main function. Popping it frees the launcher's code.
# The calls also overwrite stack words that still point to its text, and would keep that in memory.
V2_MAIN = b"""\
exec(open("~start").read())
globals().pop("launch")()()
"""
# Compiled code fragments the heap, so loading avoids large allocations:
# - A packed piece is unpacked 64 bytes at a time, and a plain one is compiled where it lies.
# - Garbage is collected before each piece, so that what the piece keeps is packed closely together.
# - A list of all the phrases makes unpacking quick, but takes 9 KB. It is made only at start-up,
#   and dropped when memory runs short. `filler` takes up the low heap briefly, so that the list
#   goes at the top, and leaves one large free block when it is dropped.
# - Lists are emptied after use. The collector takes any stale word for a pointer, and one to such a
#   list would keep all its contents alive.
# storage.py describes the index.
V2_START = """
def launch():
    from array import array
    from gc import collect, mem_free
    {choose}
    loaded = {{}}

    def phrases(codes):
        return [table[starts[code] : starts[code + 1]] for code in codes]

    def load(wanted):
        collect()
        starting = 0 in wanted
        careful = starting or mem_free() < 17000
        filler = starting and [bytes(999) for _ in range((mem_free() - 16000) // 1024)]
        ready = starting and phrases(range(len(starts) - 1))
        filler and filler.clear()
        read = open(source, "rb").read
        skip, at = first
        for entry in index:
            number, length = entry >> {part_shift}, entry & {length_mask}
            in_file = entry & {in_file}
            if in_file:
                skip += length
            else:
                at += length
            if number in wanted:
                if in_file:
                    while skip > length:  # a board's files cannot seek
                        skip -= len(read(min(skip - length, 128)))
                    skip = 0
                else:
                    text = flash[at - length : at]
                if entry & {packed}:
                    runs = []
                    for start in range(0, length, 64):
                        run = read(min(length - start, 64)) if in_file else text[start : start + 64]
                        found = [ready[code] for code in run] if ready else phrases(run)
                        runs.append(b"".join(found))
                        found.clear()
                    text = b"".join(runs)
                    runs.clear()
                if careful or len(text) > 200:
                    collect()
                if ready and (not entry & {packed} or mem_free() < 12000 + 4 * len(text)):
                    ready.clear()
                    collect()
                exec(text, program)
                loaded[number] = program.get("__main__")
        ready and ready.clear()
    {parts}
    load([0])
    return loaded.pop(0)
"""
V2_FROM_FILE = """\
source, slots, first, sizes = {edition!r}
    {indent}index, starts, table = map(open(source, "rb").read, sizes)
    {indent}index, starts = array("I", index), array("H", starts)
    {indent}program = dict.fromkeys("~" * slots)\
"""
# Web editors keep a hex's files and drop the rest, so the spare flash may be blank, or hold another
# build. A stamp at each end shows whether it is ours: if so the full edition runs, and if not the
# lean one. The other edition's files are deleted, to make the room that saving needs.
# point() makes a memoryview, an array or bytes refer to the flash, by overwriting its length and
# address (its third and fourth words). So the index, the phrases and the data files take no heap.
V2_CHOICE = """\
from machine import mem32
    from os import listdir, remove

    def point(view, start, length):
        mem32[id(view) + 8] = length
        mem32[id(view) + 12] = {address} + start
        return view

    def open_or_point(name, *mode):
        if name in data:
            return type("", (), {{"read": lambda: point(bytes(1), *data[name])}})
        return open(name, *mode)

    if {stamp} == mem32[{address}] == mem32[{address} + {length} - {size}]:
        source, first, data, unwanted = {full!r}
        flash = point(memoryview(b""), 0, {length})
        index = point(array("I"), {index})
        starts = point(array("H"), {starts})
        table = point(bytes(1), {table})
        program = dict.fromkeys("~" * {slots})
        program["open"] = open_or_point
    else:
        {lean}
        unwanted = {only_full!r}
    for name in listdir():
        if name in unwanted:
            remove(name)\
"""
V2_PARTS = """
    late = []

    def when_idle(sleep, first, end):
        late.extend(range(first, end))
        return lambda ms: (load([late.pop(0)]), loaded.clear()) if late else sleep(ms)

    def on_demand(function, codes=b""):
        def call(*arguments, **keywords):
            if late:
                load(late)
                late.clear()
            fresh = [code - FIRST_CODE for code in codes if code - FIRST_CODE not in loaded]
            if fresh:
                load(fresh)
            try:
                return program[function](*arguments, **keywords)
            finally:
                for number in fresh:
                    for name in loaded.pop(number).split():
                        program[name] = None
        return call

    program["__part__"] = on_demand
    program["__late__"] = when_idle
"""
STAMP_SIZE = 4
SLACK = 1.15  # a dictionary that is not quite full is much quicker to search
V1_SLACK = 1.1  # each spare slot takes 8 bytes
FULL, LEAN = "~code", "~lean"  # the file of each edition's code
STREAMED = "pictures"  # the one data file that the firmware reads a little at a time


@dataclass(frozen=True)
class Code:
    """An edition, as the launcher sees it."""

    pieces: list[bytes]
    names: int  # how many globals they make
    parts: Sequence[list[bytes]] = ()
    data: Mapping[str, bytes] = field(default_factory=dict)

    @property
    def slots(self) -> int:
        return round(self.names * SLACK) + 4  # the launcher adds some


@dataclass(frozen=True)
class Image:
    """What goes on one board, beside its runtime."""

    files: dict[str, bytes]
    chunks: int  # of the files that stay once the program has started
    spare_flash: bytes = b""
    spare_bytes: int = 0  # in the files and that flash, if all the code were packed


def for_v1(code: Code) -> Image:
    """Uncompressed: a V1 has plenty of file space, and no memory to spare for unpacking."""
    return _v1_image(V1_NO_CHOICE, code=code)


def for_v1_by_display(oled: Code, leds: Code) -> Image:
    """A program for each display, of which the board loads only one."""
    return _v1_image(V1_CHOICE, oled=oled, leds=leds)


def _v1_image(choose: str, **codes: Code) -> Image:
    names = max(code.names for code in codes.values())
    start = V1_START.format(choose=choose, slots=round(names * V1_SLACK) + 1)
    files = {f"~{name}": _counted(code) for name, code in codes.items()}
    files = {"main.py": V1_MAIN, "~start": start.encode()} | files
    for code in codes.values():
        files |= code.data
    return Image(files, hexfile.chunks(files))


def _counted(code: Code) -> bytes:
    return b"%5d" % len(code.pieces) + b"".join(b"%5d%s" % (len(p), p) for p in code.pieces)


def for_v2(code: Code) -> Image:
    """Compressed, because a V2 is short of file space."""
    choose, file = _in_a_file(code, FULL)
    files = _v2_launcher(choose, code) | {FULL: file, **code.data}
    return Image(files, hexfile.chunks(files))


def _in_a_file(code: Code, name: str, indent: str = "") -> tuple[str, bytes]:
    """The launcher's lines for an edition that is all in one file, and that file."""
    stored = store([code.pieces, *code.parts])
    sizes = tuple(map(len, stored.guide))
    edition = name, code.slots, (sum(sizes), 0), sizes
    return V2_FROM_FILE.format(edition=edition, indent=indent), b"".join(stored.guide) + stored.file


def for_v2_with_flash(full: Code, lean: Code, flash: range, thorough: bool = False) -> Image:
    """The full edition in the spare flash and in files, and the lean one in files alone.

    The files are in such an order that either edition, by removing the other's, frees whole pages:
    those that both need, then the full edition's up to the limit, and then the lean edition's.
    """
    choose_lean, lean_file = _in_a_file(lean, LEAN, "    ")
    shared = {name: data for name, data in full.data.items() if name in (*lean.data, STREAMED)}
    own = {name: data for name, data in full.data.items() if name not in shared}
    only_lean = (LEAN, *(name for name in lean.data if name not in shared))
    inside = len(flash) - 2 * STAMP_SIZE - sum(map(len, own.values()))
    limit = hexfile.CHUNK_LIMITS["v2"]
    room = hexfile.capacity(FULL, limit - hexfile.chunks(shared))
    while True:  # the launcher takes some of the room, and its size depends on what goes where
        stored = store([full.pieces, *full.parts], inside, room, thorough)
        blocks = [*stored.guide, *own.values(), stored.flash]
        starts = accumulate(map(len, blocks), initial=STAMP_SIZE)
        index, phrases, table, *data, code = zip(starts, map(len, blocks), strict=False)
        body = b"".join(blocks)
        body += bytes(-len(body) % STAMP_SIZE)
        stamp = crc32(body + stored.file) >> 2  # small enough for any integer of the board's
        spare = stamp.to_bytes(STAMP_SIZE, "little").join([b"", body, b""])
        choose = V2_CHOICE.format(
            full=(FULL, (0, code[0]), dict(zip(own, data, strict=True)), only_lean),
            slots=full.slots,
            index=f"{index[0]}, {index[1] // 4}",
            starts=f"{phrases[0]}, {phrases[1] // 2}",
            table=f"{table[0]}, {table[1]}",
            lean=choose_lean,
            only_full=(FULL,),
            address=flash.start,
            length=len(spare),
            stamp=stamp,
            size=STAMP_SIZE,
        )
        files = _v2_launcher(choose, full) | shared
        left = hexfile.capacity(FULL, limit - hexfile.chunks(files))
        if len(stored.file) <= left or room <= left:
            break
        room = left
    if len(stored.file) > left and not thorough:
        return for_v2_with_flash(full, lean, flash, thorough=True)
    files[FULL] = stored.file.ljust(left)
    spare_bytes = left - len(stored.file) + len(flash) - len(spare) + stored.plain_excess
    return Image(files | {LEAN: lean_file, **lean.data}, hexfile.chunks(files), spare, spare_bytes)


def _v2_launcher(choose: str, code: Code) -> dict[str, bytes]:
    start = V2_START.format(
        choose=choose,
        parts=V2_PARTS.replace("FIRST_CODE", str(FIRST_CODE)) if code.parts else "",
        part_shift=storage.PART_SHIFT,
        length_mask=storage.IN_FILE - 1,
        in_file=storage.IN_FILE,
        packed=storage.PACKED,
    )
    # The minifier renames nothing in a program that mentions exec.
    shrunk = minify(start.replace("exec(", "EXEC("), hoist_literals=False)
    return {"main.py": V2_MAIN, "~start": shrunk.replace("EXEC(", "exec(").encode()}
