"""Build a hex: choose what goes on each board, and see that it fits."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import repeat

from bitjack.build import hexfile, launcher
from bitjack.build.edition import Edition, compile_program
from bitjack.build.runtime import BOARDS
from bitjack.build.sourcemap import SourceMap
from bitjack.errors import UserError
from bitjack.firmware import Program, program, with_values
from bitjack.settings import Settings

# A save takes a fresh chunk. Unless two whole pages of flash are free for that, the runtime now
# and then moves every file to make room, and a power cut in the middle corrupts the game itself.
CHUNK_LIMITS = {"v1": 224 - 2 * 8, "v2": 160 - 2 * 32}
CHUNK_BYTES = 126


@dataclass(frozen=True)
class Usage:
    files: dict[str, bytes]  # without the extra files
    spare_flash: bytes
    chunk_limit: int
    source_bytes: list[int]  # of each edition, shrunk but not compressed
    calls: list[str]  # the deepest chain of calls

    @property
    def chunks(self) -> int:
        return hexfile.chunks(self.files)


@dataclass(frozen=True)
class Build:
    hex: str
    usage: dict[str, Usage]
    source_map: SourceMap

    def report(self) -> str:
        return "\n".join(_report(board, usage) for board, usage in self.usage.items())


def build(
    settings: Settings, boards: Sequence[str] = BOARDS, extra_files: Mapping[str, bytes] = {}
) -> Build:
    """`extra_files`, such as saves, go on every board beside the program."""
    usage, hexes, source_map = {}, {}, SourceMap()
    for board in boards:
        usage[board] = used = _fit(settings, board, source_map)
        extra = {
            name: data for name, data in extra_files.items() if data and name not in used.files
        }
        hexes[board] = hexfile.board_hex(board, used.files | extra, used.spare_flash)
    return Build(hexfile.join(hexes), usage, source_map)


def edition(settings: Settings, board: str, full: bool, display: str = "both") -> Edition:
    return _compiled(_Key(for_display(program(settings, board, full), display)), board)


def for_display(source: Program, display: str) -> Program:
    settings = with_values(source.modules["settings"], {"DISPLAY": display})
    return replace(source, modules=source.modules | {"settings": settings})


@dataclass(frozen=True)
class _Key:
    """Lets a program be a key of the cache, so that a change to any source file is a new one."""

    program: Program

    def __hash__(self) -> int:
        return hash(tuple(self.program.modules.items()))


@lru_cache(maxsize=32)
def _compiled(key: _Key, board: str) -> Edition:
    return compile_program(key.program, board)


Fitted = tuple[launcher.Image, list[tuple[Edition, Iterable[int]]]]  # with each piece's first line


def _for_v1(settings: Settings) -> Fitted:
    if settings.game != "blackjack":
        only = edition(settings, "v1", full=False)
        return launcher.plain(only), [(only, repeat(0))]
    oled, leds = (edition(settings, "v1", False, display) for display in ("oled", "leds"))
    lines = [(oled, repeat(0)), (leds, repeat(launcher.longest_piece(oled)))]
    return launcher.plain_twice(oled, leds), list(lines)


def _for_v2(settings: Settings) -> Fitted:
    full = edition(settings, "v2", full=True)
    if _source_bytes(full) < 2 * CHUNK_LIMITS["v2"] * CHUNK_BYTES:  # it might fit in files
        image = launcher.packed(full)
        if hexfile.chunks(image.files) <= CHUNK_LIMITS["v2"]:
            return image, [(full, launcher.first_lines(full, 0))]
    lean = edition(settings, "v2", full=False)
    return launcher.packed_twice(full, lean, hexfile.spare_flash("v2")), [
        (full, launcher.first_lines(full, 0)),
        (lean, launcher.first_lines(lean, launcher.line_count(full))),
    ]


def _source_bytes(made: Edition) -> int:
    return sum(len(piece.text.encode()) for piece in made.pieces)


def _fit(settings: Settings, board: str, source_map: SourceMap) -> Usage:
    limit = CHUNK_LIMITS[board]
    if board == "v1" and settings.game == "blackjack":  # until the lean edition fits
        files = {"main.py": b"import microbit\nmicrobit.display.scroll('V2 ONLY', loop=True)\n"}
        return Usage(files, b"", limit, [0], [])
    image, editions = _for_v1(settings) if board == "v1" else _for_v2(settings)
    for made, lines in editions:
        _add_frames(source_map, board, made, lines)
    sizes = [_source_bytes(made) for made, _ in editions]
    calls = max((made.calls for made, _ in editions), key=len)
    usage = Usage(image.files, image.spare_flash, limit, sizes, calls)
    if usage.chunks > limit:
        raise UserError(
            f"too big for a {board.upper()}: its files need {usage.chunks} chunks, and only {limit} "
            f"leave room to save safely: cut about {(usage.chunks - limit) * CHUNK_BYTES} bytes"
        )
    return usage


def _add_frames(source_map: SourceMap, board: str, made: Edition, offsets: Iterable[int]) -> None:
    for piece, offset in zip(made.pieces, offsets, strict=False):
        for (function, line), origin in piece.origins.items():
            source_map.add(board, line + offset, function, made.places.frame(origin))


def _report(board: str, usage: Usage) -> str:
    code = f"{usage.source_bytes[0]:,} bytes"
    if usage.source_bytes[1:]:
        first, second = ("with an OLED", "without") if board == "v1" else ("full", "lean")
        code += f" {first}, {usage.source_bytes[1]:,} {second}"
    rows = [
        ("code", code),
        ("files", _left(usage.chunks, usage.chunk_limit, "chunks")),
    ]
    if usage.spare_flash:
        room = len(hexfile.spare_flash(board))
        rows.append(("spare flash", _left(len(usage.spare_flash), room, "bytes")))
    if board == "v1":
        rows.append(("call depth", _left(len(usage.calls), 6, "levels")))
    heads = [board.upper(), *repeat("", len(rows) - 1)]
    return "\n".join(
        f"{head:4}{key:13}{text}" for head, (key, text) in zip(heads, rows, strict=True)
    )


def _left(used: int, limit: int, unit: str) -> str:
    return f"{used:,} of {limit:,} {unit}, {limit - used:,} left"
