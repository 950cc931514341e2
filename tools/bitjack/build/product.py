"""Build a hex: choose what goes on each board, and see that it fits."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain, repeat

from bitjack.build import hexfile
from bitjack.build.compile import check
from bitjack.build.compile.depth import DEEPEST
from bitjack.build.compile.emit import Piece
from bitjack.build.compile.locations import Unlinkable
from bitjack.build.compile.passes.strings_to_file import strings_in_files
from bitjack.build.edition import Edition, compile_program
from bitjack.build.gather import program
from bitjack.build.hexfile import CHUNK_BYTES, CHUNK_LIMITS
from bitjack.build.pack import launcher
from bitjack.build.runtime import BOARDS
from bitjack.build.sourcemap import SourceMap
from bitjack.cache import cached
from bitjack.errors import UserError, printable
from bitjack.source.settings import Settings

OUR_GAMES = ("blackjack", "radio")  # these have a lean edition to fall back on
MOST_WARNINGS = 5


@dataclass(frozen=True)
class Usage:
    files: dict[str, bytes]  # without the extra files
    spare_flash: bytes
    chunks: int  # of the files that stay once the program has started
    chunk_limit: int
    source_bytes: list[int]  # of each edition, shrunk but not compressed
    calls: list[str]  # the deepest chain of calls
    spare_bytes: int  # in the files and the spare flash, if all the code were packed
    part_bytes: int  # how much of the first edition is loaded on demand
    warnings: Sequence[str] = ()


@dataclass(frozen=True)
class Build:
    hex: str
    usage: dict[str, Usage]
    source_map: SourceMap

    def report(self) -> str:
        warnings = list(dict.fromkeys(w for usage in self.usage.values() for w in usage.warnings))
        lines = [_report(board, usage) for board, usage in self.usage.items()]
        return "\n".join(lines + [f"Warning: {printable(w)}" for w in warnings[:MOST_WARNINGS]])


def build(
    settings: Settings,
    boards: Sequence[str] = BOARDS,
    extra_files: Mapping[str, bytes] = {},
    starting: Callable[[str], None] = lambda board: None,
) -> Build:
    """`extra_files`, such as saves, go on every board beside the program.

    `starting` is told of each board before the work on it begins.
    """
    usage, hexes, source_map = {}, {}, SourceMap()
    for board in boards:
        starting(board)
        usage[board] = used = _for_board(settings, board, source_map)
        extra = {
            name: data for name, data in extra_files.items() if data and name not in used.files
        }
        hexes[board] = hexfile.board_hex(board, used.files, used.spare_flash, extra)
    return Build(hexfile.join(hexes), usage, source_map)


def edition(settings: Settings, board: str, full: bool, display: str = "either") -> Edition:
    # A V1 has no room for two sets of string files, so the LED edition reuses the OLED edition's.
    shared = (
        strings_in_files(edition(settings, board, full, "oled").data) if display == "leds" else ()
    )
    short_of_heap = settings.game == "radio"
    # The radio game has no room to compile anything once it has started.
    on_demand = full and board == "v2" and settings.game == "blackjack"
    source = program(settings, board, full, display)
    return _compiled(source, board, shared, short_of_heap, on_demand)


_compiled = cached(compile_program)


def _for_board(settings: Settings, board: str, source_map: SourceMap) -> Usage:
    try:
        usage = (_for_v1 if board == "v1" else _for_v2)(settings, source_map)
    except Unlinkable as why:
        files = check.as_written(program(settings, board), board, why)
        sizes = [sum(len(data) for name, data in files.items() if name.endswith(".py"))]
        note = f"the {board.upper()} gets the files as they are written, because of {why}"
        return Usage(
            files, b"", hexfile.chunks(files), hexfile.all_chunks(board), sizes, [], 0, 0, [note]
        )
    if usage.chunks > usage.chunk_limit:
        excess = (usage.chunks - usage.chunk_limit) * CHUNK_BYTES
        if own := program(settings, board).own:
            risk = (
                f"on a {board.upper()}, a power cut while this program writes a file could spoil "
                f"it until it is flashed again: to be safe, cut about {excess:,} bytes"
            )
            warnings = [*[risk] * own.writes_files, *usage.warnings]
            return replace(usage, chunk_limit=hexfile.all_chunks(board), warnings=warnings)
        raise UserError(
            f"too big for a {board.upper()}: its files need {usage.chunks} chunks, and only "
            f"{usage.chunk_limit} leave room to save safely: cut about {excess} bytes"
            + ", or stack fewer cards"
            * bool(settings.stack)
        )
    return usage


def _for_v1(settings: Settings, source_map: SourceMap) -> Usage:
    if settings.game != "blackjack":
        return _usage("v1", launcher.for_v1, [edition(settings, "v1", full=False)], source_map)
    editions = [edition(settings, "v1", False, display) for display in ("oled", "leds")]
    return _usage("v1", launcher.for_v1_by_display, editions, source_map)


def _for_v2(settings: Settings, source_map: SourceMap) -> Usage:
    full = edition(settings, "v2", full=True)
    if settings.game not in OUR_GAMES:
        return _usage("v2", launcher.for_v2, [full], source_map)
    launch = partial(launcher.for_v2_with_flash, flash=hexfile.spare_flash("v2"))
    return _usage("v2", launch, [full, edition(settings, "v2", full=False)], source_map)


def _usage(
    board: str, launch: Callable[..., launcher.Image], editions: list[Edition], frames: SourceMap
) -> Usage:
    codes = [_numbered(made, board, frames) for made in editions]
    image = launch(*codes)
    sizes = [sum(map(len, chain(code.pieces, *code.parts))) for code in codes]
    in_parts = sum(map(len, chain(*codes[0].parts)))
    calls = max((made.calls for made in editions), key=len)
    return Usage(
        image.files,
        image.spare_flash,
        image.chunks,
        CHUNK_LIMITS[board],
        sizes,
        calls,
        max(0, image.spare_bytes),
        in_parts,
        [warning for made in editions for warning in made.locations.warnings],
    )


def _numbered(made: Edition, board: str, source_map: SourceMap) -> launcher.Code:
    def numbered(piece: Piece) -> bytes:
        origins = {key: made.locations.frames(lines) for key, lines in piece.origins.items()}
        return b"\n" * source_map.add(board, origins) + piece.text.encode()

    pieces, *parts = (list(map(numbered, part)) for part in (made.pieces, *made.parts))
    return launcher.Code(pieces, made.names, parts, made.data)


def _report(board: str, usage: Usage) -> str:
    code = f"{usage.source_bytes[0]:,} bytes"
    if usage.source_bytes[1:]:
        first, second = ("with an OLED", "without") if board == "v1" else ("full", "lean")
        code += f" {first}, {usage.source_bytes[1]:,} {second}"
    rows = [
        ("code", code),
        ("files", _left(usage.chunks, usage.chunk_limit, "chunks")),
    ]
    if usage.part_bytes:
        rows.insert(1, ("on demand", f"{usage.part_bytes:,} bytes of the full edition"))
    if usage.spare_flash:
        files = f"{usage.chunks} of {usage.chunk_limit} chunks, and the spare flash"
        rows[-1:] = [("files", files), ("room left", f"{usage.spare_bytes:,} bytes of packed code")]
    if board == "v1" and usage.calls:
        rows.append(("call depth", "at least " + _left(len(usage.calls), DEEPEST[board], "levels")))
    heads = [board.upper(), *repeat("", len(rows) - 1)]
    return "\n".join(
        f"{head:4}{key:13}{text}" for head, (key, text) in zip(heads, rows, strict=True)
    )


def _left(used: int, limit: int, unit: str) -> str:
    return f"{used:,} of {limit:,} {unit}, {limit - used:,} left"
