"""Start a program on a V2, and load its parts when they are wanted.

The packed pieces lie end to end: first in the spare flash, if that is used, and then in a file.
The index has five bytes for each: its part's number, where it starts, and its size once unpacked.
Part 0 is the code that is always loaded.
"""

from collections.abc import Callable, Container
from typing import Any

from bitjack.build.pack.launchers.unpack import unpack

IN_FLASH = True  # the spare flash holds the full edition, and a file the lean one
HAS_PARTS = True
FIRST_CODE = 0  # added to a part's number, to make a printable character of it

# The program that is all in one file, after its index and its table.
FILE, FILE_SLOTS, INDEX_SIZE, TABLE_SIZE = "", 0, 0, 0

# The program in the spare flash, and the file that holds the rest of it.
REST, FLASH_SLOTS = "", 0
STAMP, FIRST_STAMP_AT, LAST_STAMP_AT = 0, 0, 0
PIECES = INDEX = TABLE = 0, 0  # each is an address and a size
DATA: dict[str, tuple[int, int]] = {}  # the same for each data file
FULL_FILES: tuple[str, ...] = ()
LEAN_FILES: tuple[str, ...] = ()

SHORT_OF_HEAP = 17000  # bytes free
LONG_PIECE = 200


def launch() -> Any:
    """Load the program, and return the function that starts it."""
    from gc import collect, mem_free  # type: ignore[attr-defined]
    from os import listdir, remove
    from struct import unpack_from

    if IN_FLASH:
        from machine import mem32  # type: ignore[attr-defined]
        from microbit import Image, display

        display.show(Image.DIAMOND)  # to show that the game is loading

        def point(address: int, size: int, /) -> bytes:
            """Bytes that stay in the flash, and so take no heap."""
            view = bytes(1)
            mem32[id(view) + 8] = size  # the third and fourth words of the object
            mem32[id(view) + 12] = address
            return view

        def open_or_point(name: str, /, *mode: Any) -> Any:
            if name in data:
                return type("", (), {"read": lambda *_: point(*data[name])})
            return open(name, *mode)

    # Web editors keep a hex's files and drop the rest, so the spare flash may be blank, or hold
    # another build. A stamp at each end shows whether it is ours.
    program: dict[str, Any]
    if IN_FLASH and STAMP == mem32[FIRST_STAMP_AT] == mem32[LAST_STAMP_AT]:
        source, data, unwanted = REST, DATA, LEAN_FILES
        flash, index, table = point(*PIECES), point(*INDEX), point(*TABLE)
        first = len(flash)  # the place among the pieces of the file's first byte
        # fromkeys() allocates the dictionary's final size at once. One that grew would have to be
        # copied late in loading, when there is no room for two.
        program = dict.fromkeys("~" * FLASH_SLOTS)
        program["open"] = open_or_point
    else:
        source, flash, unwanted = FILE, b"", FULL_FILES
        index, table = map(open(source, "rb").read, (INDEX_SIZE, TABLE_SIZE))
        first = -INDEX_SIZE - TABLE_SIZE
        program = dict.fromkeys("~" * FILE_SLOTS)

    # Saving needs whole pages. So remove the other edition's files, and any file whose name a
    # power cut left unfinished, which still ends in the 255 of blank flash.
    for name in listdir():
        if name in unwanted or bytes(name, "utf8")[-1] == 255:
            remove(name)

    loaded: dict[int, Any] = {}  # for each part, the names that it made

    def load(wanted: Container[int], /) -> None:
        collect()
        careful = 0 in wanted or mem_free() < SHORT_OF_HEAP
        read = open(source, "rb").read
        at = first
        for entry in range(0, len(index) - 5, 5):
            if index[entry] in wanted:
                part, start, size, _, end = unpack_from("<BHHBH", index, entry)
                packed = flash[start:end]
                while at < start:  # a board's files cannot seek
                    at += len(read(min(start - at, 128)))
                if at < end:
                    packed += read(end - at)
                    at = end
                text = bytearray(size)
                unpack(text, size, packed, table)
                packed = b""
                if careful or size > LONG_PIECE:
                    collect()  # or what the piece keeps would be scattered among garbage
                exec(text, program)
                text = bytearray()
                loaded[part] = program.get("__main__")

    if HAS_PARTS:

        def on_demand(function: str, codes: bytes, /) -> Callable[..., Any]:
            """A stand-in for a function, which loads its parts, calls it, and frees them again."""

            def call(*arguments: Any, **keywords: Any) -> Any:
                fresh = [code - FIRST_CODE for code in codes if code - FIRST_CODE not in loaded]
                if fresh:
                    load(fresh)
                try:
                    return program[function](*arguments, **keywords)
                finally:
                    for part in fresh:
                        for name in loaded.pop(part).split():
                            program[name] = None

            return call

        program["__part__"] = on_demand

    load([0])
    return loaded[0]
