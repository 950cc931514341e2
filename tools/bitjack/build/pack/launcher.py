"""The main.py that the board starts, and the files from which it loads the program.

Neither board can parse a whole game at once. So a small launcher, from launchers/, runs the program
a piece at a time, and then calls the function `__main__`.

The names of the build's own files start with "~", to keep them out of a program's way.
"""

import ast
import re
import struct
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import accumulate
from pathlib import Path
from string import ascii_uppercase
from typing import Any
from zlib import crc32

from python_minifier import minify

from bitjack.build import hexfile
from bitjack.build.pack.compress import compress
from bitjack.build.pack.parts import FIRST_CODE

LAUNCHERS = Path(__file__).with_name("launchers")
START, FULL, LEAN = "~start", "~code", "~lean"  # the launcher, and each edition's code
RUN_START = f'exec(open("{START}").read())\n'
# Popping launch() frees its code. The calls also overwrite stack words that still point to its
# text, and would keep that in memory.
V2_MAIN = RUN_START + 'globals().pop("launch")()()\n'
STAMP_SIZE = 4
SLACK = 1.15  # a dictionary that is not quite full is much quicker to search
V1_PAGE = 1024
V1_SLACK = 1.1  # each spare slot takes 8 bytes


@dataclass(frozen=True)
class Code:
    """An edition, as the launcher sees it."""

    pieces: list[bytes]
    names: int  # how many globals they make
    parts: Sequence[list[bytes]] = ()
    data: Mapping[str, bytes] = field(default_factory=dict)
    # On a V2: files that stay as they are written. The first is run once the pieces have finished.
    own: Mapping[str, bytes] = field(default_factory=dict)

    @property
    def slots(self) -> int:
        return round(self.names * SLACK) + 4  # the launcher adds some


@dataclass(frozen=True)
class Image:
    """What goes on one board, beside its runtime."""

    files: dict[str, bytes]
    chunks: int  # of the files that stay once the program has started
    spare_flash: dict[int, bytes] = field(default_factory=dict)  # by address
    slack: int = 0  # bytes that the code can grow by before it needs another chunk


def for_v1(code: Code) -> Image:
    """Uncompressed: a V1 has plenty of file space, and no memory to spare for unpacking."""
    pieces = b"".join(b"%5d%s" % (len(piece), piece) for piece in code.pieces)
    files = _v1_launcher(code.names, IN_FLASH=False)
    files |= {FULL: b"%5d" % len(code.pieces) + pieces, **code.data}
    return Image(files, hexfile.chunks(files))


def for_v1_by_display(oled: Code, leds: Code) -> Image:
    """A program for each display, of which the board loads only one.

    Their text lies unbroken in the filesystem's first chunks. The runtime leaves those alone, as no
    character is its mark for a free chunk or for the start of a file.
    """
    area, text = hexfile.file_area("v1"), b""
    files = _v1_launcher(max(oled.names, leds.names), FILES_AT=area.start)
    for name, code in (("~oled", oled), ("~leds", leds)):
        sizes = list(map(len, code.pieces))
        for suffix, moved in (("", 0), ("+", V1_PAGE)):
            starts = accumulate(sizes[:-1], initial=(area.start + moved + len(text)) % 0x10000)
            files[name + suffix] = b"".join(map(struct.Struct("<IH").pack, sizes, starts))
        text += b"".join(code.pieces)
        files |= code.data
    text += b" " * (-len(text) % hexfile.CHUNK_SIZE)
    chunks = hexfile.chunks(files) + len(text) // hexfile.CHUNK_SIZE
    return Image(files, chunks, {area.start: text})


def _v1_launcher(names: int, **constants: Any) -> dict[str, bytes]:
    module = _filled_in("v1", SLOTS=round(names * V1_SLACK) + 1, **constants)
    # The minifier's names are capitals. These names are in a V1's ROM, and so take no heap.
    letters = str.maketrans("ABCDEFGHIJ", "abcdefgnr_")
    text = _shrunk(module, rename_globals=True, preserve_globals=["bytes", "id"])
    lines = re.sub(r"\b[A-J]\b", lambda name: name[0].translate(letters), text).splitlines(True)
    start, main = "".join(lines[:-2]), RUN_START + "".join(lines[-2:]) + "\n"
    return {"main.py": main.encode(), START: start.encode()}


def for_v2(code: Code) -> Image:
    """Compressed, because a V2 is short of file space."""
    constants, file = _in_a_file(code, FULL)
    files = _v2_launcher(code, IN_FLASH=False, **constants) | {FULL: file, **code.data}
    return Image(files, hexfile.chunks(files))


def for_v2_with_flash(full: Code, lean: Code, limit: int) -> Image:
    """The full edition in the spare flash and a file, and the lean one in files alone.

    Padding fills the full edition's files up to `limit` chunks, and the lean one's follow. So
    either edition frees whole pages when it deletes the other's files.
    """
    constants, lean_file = _in_a_file(lean, LEAN)
    index, table, pieces = _packed(full)
    gap, pages = hexfile.spare_flash()
    stamp = crc32(index + table + pieces) >> 2  # small enough for any integer of the board's
    stamped = stamp.to_bytes(STAMP_SIZE, "little")
    flash = {gap.start: stamped, pages.stop - STAMP_SIZE: stamped}
    blocks = {"INDEX": index, "TABLE": table, **full.data}
    in_gap = _best_fill(blocks, len(gap) - STAMP_SIZE)
    free = [pages[:-STAMP_SIZE], gap[STAMP_SIZE:]]
    places = {}
    for name, block in blocks.items():
        area = int(name in in_gap)
        places[name] = free[area].start, len(block)
        flash[free[area].start], free[area] = block, free[area][len(block) :]
    left = free[0]
    in_flash, rest = pieces[: len(left)], pieces[len(left) :] or b"\0"  # no file may be empty
    flash[left.start] = in_flash
    constants |= {
        "REST": FULL,
        "FLASH_SLOTS": full.slots,
        "STAMP": stamp,
        "FIRST_STAMP_AT": gap.start,
        "LAST_STAMP_AT": pages.stop - STAMP_SIZE,
        "PIECES": (left.start, len(in_flash)),
        "INDEX": places.pop("INDEX"),
        "TABLE": places.pop("TABLE"),
        "DATA": places,
        "FULL_FILES": (FULL, hexfile.PADDING),
        "LEAN_FILES": (hexfile.PADDING, LEAN, *lean.data),
    }
    files = _v2_launcher(full, **constants) | {FULL: rest}
    chunks = hexfile.chunks(files)
    slack = hexfile.capacity(FULL, hexfile.chunks({FULL: rest})) - len(rest)
    files |= hexfile.padding(limit - chunks) | {LEAN: lean_file, **lean.data}
    return Image(files, chunks, flash, slack + len(left) - len(in_flash))


def _best_fill(blocks: Mapping[str, bytes], room: int) -> Sequence[str]:
    """The blocks that together use most of the room."""
    choices: dict[int, Sequence[str]] = {0: ()}  # by their total size
    for name, block in blocks.items():
        choices |= {size + len(block): (*names, name) for size, names in choices.items()}
    return choices[max(size for size in choices if size <= room)]


def _packed(code: Code) -> tuple[bytes, bytes, bytes]:
    """The index, the table and the pieces, as launchers/v2.py reads them."""
    # The parts go first, and so into the flash, where no bytes need be skipped to reach them.
    numbered = [(number, piece) for number, part in enumerate(code.parts, 1) for piece in part]
    numbered += [(0, piece) for piece in code.pieces]
    table, packed = compress([piece for _, piece in numbered])
    starts = accumulate(map(len, packed), initial=0)
    entries = zip([*numbered, (0, b"")], starts, strict=True)  # the last shows where they end
    index = b"".join(struct.pack("<BHH", part, start, len(text)) for (part, text), start in entries)
    return index, table, b"".join(packed)


def _in_a_file(code: Code, name: str) -> tuple[dict[str, Any], bytes]:
    """The launcher's constants for an edition that is all in one file, and that file."""
    index, table, pieces = _packed(code)
    sizes = {"FILE_SLOTS": code.slots, "INDEX_SIZE": len(index), "TABLE_SIZE": len(table)}
    return {"FILE": name, **sizes}, index + table + pieces


def _v2_launcher(code: Code, **constants: Any) -> dict[str, bytes]:
    module = _filled_in("v2", HAS_PARTS=bool(code.parts), FIRST_CODE=FIRST_CODE, **constants)
    start = _unpacker() + _shrunk(module)
    main = V2_MAIN + "".join(f'exec(open("{name}").read())\n' for name in list(code.own)[:1])
    return {"main.py": main.encode(), START: start.encode(), **code.own}


def _unpacker() -> str:
    """The minifier would join its lines, and the assembler takes only one instruction a line."""
    function = _filled_in("unpack").body[-1]
    assert isinstance(function, ast.FunctionDef)
    lines = [" " + ast.unparse(line).replace(" ", "") + "\n" for line in function.body[1:]]
    text = "@micropython.asm_thumb\ndef unpack(r0,r1,r2,r3):\n" + "".join(lines)
    for label, letter in zip(re.findall(r"label(\(\w+\))", text), ascii_uppercase, strict=False):
        text = text.replace(label, f"({letter})")
    return text


def _filled_in(name: str, **values: Any) -> ast.Module:
    """A launcher with values in the place of its constants, and without the branches not taken."""
    module = ast.parse((LAUNCHERS / f"{name}.py").read_text(encoding="utf-8"))
    defaults: dict[str, Any] = {}
    for statement in list(module.body):
        first_word = ast.unparse(statement).split()[0]
        imported = getattr(statement, "module", "").partition(".")[0]
        if first_word.isupper() and not isinstance(statement, ast.Expr):
            exec(ast.unparse(statement), defaults)
        elif imported not in ("bitjack", "collections", "typing"):  # those are for the type checker
            continue
        module.body.remove(statement)
    filled: ast.Module = _Filler(defaults | values).visit(module)
    return filled


class _Filler(ast.NodeTransformer):
    def __init__(self, values: Mapping[str, Any]) -> None:
        self._values = values

    def visit_Name(self, node: ast.Name) -> ast.expr:
        if node.id not in self._values:
            return node
        return ast.parse(repr(self._values[node.id]), mode="eval").body

    def visit_AnnAssign(self, node: ast.AnnAssign) -> ast.AST | None:
        value = node.value and self.visit(node.value)
        return value and ast.copy_location(ast.Assign([node.target], value), node)

    def visit_If(self, node: ast.If) -> ast.AST | list[ast.stmt]:
        self.generic_visit(node)
        match node.test:
            case ast.Constant(False) | ast.BoolOp(ast.And(), [ast.Constant(False), *_]):
                return node.orelse
            case ast.Constant(True):
                return node.body
            case ast.BoolOp(ast.And(), [ast.Constant(True), other]):
                node.test = other
        return node


def _shrunk(module: ast.Module, **options: Any) -> str:
    # The minifier renames nothing in a program that mentions exec.
    source = ast.unparse(module).replace("exec(", "EXEC(")
    shrunk: str = minify(source, hoist_literals=False, remove_literal_statements=True, **options)
    return shrunk.replace("EXEC(", "exec(")
