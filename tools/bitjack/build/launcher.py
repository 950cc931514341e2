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
from bitjack.build.edition import Edition

FULL_FIRST_LINE = 2000  # the full edition's lines are numbered from here, to tell them apart

PLAIN = """\
f=open("code","rb")
for n in range({count}):exec(f.read(int(f.read(5))))
del f,n
{start}()
"""

PACKED = """
def _():
    phrases = open("phrases", "rb").read().split(b"\\0")
    name, sizes, line, start = {files!r}
    {choose}
    file = open(name, "rb")
    for size in sizes:
        {read}
        text = b"".join([phrases[code] for code in packed])
        exec(b"\\n" * line + text, globals())  # the blank lines give each line its own number
        line += text.count(b"\\n") + 1
    return globals()[start]
_()()
"""
READ_FILE = "packed = file.read(size)"

# Web editors keep a hex's files and drop the rest, so the spare flash may be blank.
CHOOSE_FLASH = """from machine import mem8, mem16
    at = end = {end}
    if sum(mem16[address] for address in range({begin}, end, 2)) == {total}:
        name, sizes, line, start = {flash!r}
        at = {begin}"""
READ_FLASH = """packed = [mem8[address] for address in range(at, min(at + size, end))]
        packed += file.read(size - len(packed))
        at += size"""


@dataclass(frozen=True)
class Image:
    """What goes on one board, beside its runtime."""

    files: dict[str, bytes]
    spare_flash: bytes = b""


def plain(edition: Edition) -> Image:
    """Uncompressed: a V1 has plenty of file space, and no memory to spare for unpacking."""
    texts = _texts(edition)
    main = PLAIN.format(count=len(texts), start=edition.start)
    code = b"".join(b"%5d%s" % (len(text), text) for text in texts)
    return Image({"main.py": main.encode(), "code": code} | edition.data)


def packed(edition: Edition) -> Image:
    table, pieces = compress(_texts(edition))
    main = PACKED.format(files=_plan("code", pieces, 0, edition), choose="", read=READ_FILE)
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
        flash=_plan("more", full_pieces, FULL_FIRST_LINE, full),
    )
    main = PACKED.format(files=_plan("code", lean_pieces, 0, lean), choose=choose, read=READ_FLASH)
    more = {"more": code[len(flash) :] or b"\0"}  # a file cannot be empty
    return Image(_files(main, table, lean_pieces) | more | lean.data | full.data, in_flash)


def first_lines(edition: Edition, line: int) -> Iterable[int]:
    """How many blank lines the packed launcher puts before each piece."""
    return accumulate((piece.text.count("\n") + 1 for piece in edition.pieces[:-1]), initial=line)


def _texts(edition: Edition) -> list[bytes]:
    return [piece.text.encode() for piece in edition.pieces]


def _plan(name: str, pieces: list[bytes], line: int, edition: Edition) -> tuple[object, ...]:
    return name, tuple(map(len, pieces)), line, edition.start


def _files(main: str, table: bytes, pieces: list[bytes]) -> dict[str, bytes]:
    shrunk = minify(main, hoist_literals=False)
    return {"main.py": shrunk.encode(), "phrases": table, "code": b"".join(pieces)}
