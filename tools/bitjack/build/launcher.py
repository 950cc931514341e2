"""The main.py that the board starts, and the files from which it loads the program.

A V1 never frees main.py's parse tree, and neither board can parse a whole game at once. So
main.py is tiny, and runs the program a piece at a time in its own globals.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import accumulate
from struct import iter_unpack

from python_minifier import minify

from bitjack.build.compress import compress
from bitjack.build.edition import START_NAME, Edition

# fromkeys() makes a dictionary of just the size asked for. One that grew as it filled would
# waste up to a quarter of itself, and need room for two copies just when there is least.
PLAIN = """\
{choose}
g=dict.fromkeys(bytes({names}))
for n in range(int(f.read(5))):exec(f.read(int(f.read(5))),g)
g["{start}"]()
"""
OPEN_CODE = 'f=open("code","rb")'
CHOOSE_DISPLAY = 'exec(open("choose").read())'
CHOOSER = """\
from microbit import i2c as g
f="leds"
for n in 60,61,60,61:
 try:g.write(n,b"\\0\\xe3");f="oled";break
 except OSError:pass
f=open(f,"rb")
"""  # E3 is the OLED's command to do nothing, and 60 and 61 are its addresses

# The text is unpacked a little at a time, because a list of all its phrases would need a longer
# run of free memory than there may be. Blank lines before it give each line its own number.
PACKED = """
def _():
    from gc import collect
    phrases = open("phrases", "rb").read().split(b"\\0")
    name, sizes, line = {files!r}
    {choose}
    file = open(name, "rb")
    for size in sizes:
        text = b"\\n" * line
        while size:
            count = min(size, 128)
            size -= count
            {read}
            text += b"".join([phrases[code] for code in packed])
        line = text.count(b"\\n") + 1
        collect()  # or what the piece keeps would be scattered among garbage
        exec(text, globals())
        text = None
        collect()
_()
_()  # by now this is the program's start, which has taken the name
"""
READ_FILE = "packed = file.read(count)"

# Web editors keep a hex's files and drop the rest, so the spare flash may be blank.
CHOOSE_FLASH = """from machine import mem8, mem16
    at = end = {end}
    if sum(mem16[address] for address in range({begin}, end, 2)) == {total}:
        name, sizes, line = {flash!r}
        at = {begin}"""
READ_FLASH = """packed = [mem8[address] for address in range(at, min(at + count, end))]
            packed += file.read(count - len(packed))
            at += count"""


@dataclass(frozen=True)
class Image:
    """What goes on one board, beside its runtime."""

    files: dict[str, bytes]
    spare_flash: bytes = b""


def plain(edition: Edition) -> Image:
    """Uncompressed: a V1 has plenty of file space, and no memory to spare for unpacking."""
    main = PLAIN.format(choose=OPEN_CODE, names=edition.names + 1, start=START_NAME)
    return Image({"main.py": main.encode(), "code": _counted(edition, 0)} | edition.data)


def plain_twice(oled: Edition, leds: Edition) -> Image:
    """A program for each display. The one for the LEDs is much the smaller."""
    main = PLAIN.format(choose=CHOOSE_DISPLAY, names=oled.names + 1, start=START_NAME)
    files = {"main.py": main.encode(), "choose": CHOOSER.encode()}
    files |= {"oled": _counted(oled, 0), "leds": _counted(leds, longest_piece(oled))}
    return Image(files | oled.data | leds.data)


def longest_piece(edition: Edition) -> int:
    """In lines. The LEDs' pieces start after that many, so that a traceback shows whose it is."""
    return max(piece.text.count("\n") + 1 for piece in edition.pieces)


def _counted(edition: Edition, blank_lines: int) -> bytes:
    texts = [b"\n" * blank_lines + text for text in _texts(edition)]
    return b"%5d" % len(texts) + b"".join(b"%5d%s" % (len(text), text) for text in texts)


def packed(edition: Edition) -> Image:
    table, pieces = compress(_texts(edition))
    main = PACKED.format(files=_plan("code", pieces, 0), choose="", read=READ_FILE)
    return Image(_files(main, table, pieces) | edition.data)


def packed_twice(full: Edition, lean: Edition, flash: range) -> Image:
    """The full edition in the spare flash, running over into a file; the lean one in files."""
    table, pieces = compress(_texts(full) + _texts(lean))
    full_pieces, lean_pieces = pieces[: len(full.pieces)], pieces[len(full.pieces) :]
    code = b"".join(full_pieces)
    in_flash = code[: len(flash)] + b"\0" * (len(code) < len(flash) and len(code) % 2)
    choose = CHOOSE_FLASH.format(
        begin=flash.start,
        end=flash.start + len(in_flash),
        total=sum(half for (half,) in iter_unpack("<H", in_flash)),
        flash=_plan("more", full_pieces, 0),
    )
    files = _plan("code", lean_pieces, line_count(full))
    main = PACKED.format(files=files, choose=choose, read=READ_FLASH)
    more = {"more": code[len(flash) :] or b"\0"}  # a file cannot be empty
    return Image(_files(main, table, lean_pieces) | more | lean.data | full.data, in_flash)


def line_count(edition: Edition) -> int:
    return sum(piece.text.count("\n") + 1 for piece in edition.pieces)


def first_lines(edition: Edition, line: int) -> Iterable[int]:
    """How many blank lines the packed launcher puts before each piece."""
    return accumulate((piece.text.count("\n") + 1 for piece in edition.pieces[:-1]), initial=line)


def _texts(edition: Edition) -> list[bytes]:
    return [piece.text.encode() for piece in edition.pieces]


def _plan(name: str, pieces: list[bytes], line: int) -> tuple[object, ...]:
    return name, tuple(map(len, pieces)), line


def _files(main: str, table: bytes, pieces: list[bytes]) -> dict[str, bytes]:
    shrunk = minify(main, hoist_literals=False)
    return {"main.py": shrunk.encode(), "phrases": table, "code": b"".join(pieces)}
