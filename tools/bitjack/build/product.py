"""Build a hex: choose what goes on each board, and see that it fits."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import chain

from bitjack.build import hexfile
from bitjack.build.compile import check
from bitjack.build.compile.emit import Piece
from bitjack.build.compile.locations import Unlinkable
from bitjack.build.compile.passes.strings_to_file import strings_in_files
from bitjack.build.edition import Edition, compile_program
from bitjack.build.gather import program
from bitjack.build.pack import launcher, room
from bitjack.build.pack.room import Usage
from bitjack.build.runtime import BOARDS
from bitjack.build.sourcemap import SourceMap
from bitjack.cache import cached
from bitjack.errors import printable
from bitjack.source.settings import Settings

MOST_WARNINGS = 5


@dataclass(frozen=True)
class Build:
    hex: str
    usage: dict[str, Usage]
    source_map: SourceMap

    def report(self) -> str:
        warnings = list(dict.fromkeys(w for usage in self.usage.values() for w in usage.warnings))
        lines = [room.report(board, usage) for board, usage in self.usage.items()]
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
        hexes[board] = hexfile.board_hex(board, used.files, used.image.spare_flash, extra)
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
    own = program(settings, board).own if settings.game not in room.FILES_WRITTEN else None
    limit = room.chunk_limit(board, own.writes_files if own else room.FILES_WRITTEN[settings.game])
    try:
        launch, editions = _for_v1(settings) if board == "v1" else _for_v2(settings, limit)
    except Unlinkable as why:
        files = check.as_written(program(settings, board), board, why)
        sizes = [sum(len(data) for name, data in files.items() if name.endswith(".py"))]
        note = f"the {board.upper()} gets the files as they are written, because of {why}"
        usage = Usage(launcher.Image(files, hexfile.chunks(files)), limit, sizes, warnings=[note])
    else:
        codes = [_numbered(made, board, source_map) for made in editions]
        usage = Usage(
            launch(*codes),
            limit,
            [sum(map(len, chain(code.pieces, *code.parts))) for code in codes],
            max((made.calls for made in editions), key=len),
            sum(map(len, chain(*codes[0].parts))),
            [warning for made in editions for warning in made.locations.warnings],
        )
    return room.checked(usage, board, settings)


def _for_v1(settings: Settings) -> tuple[Callable[..., launcher.Image], list[Edition]]:
    if settings.game != "blackjack":
        return launcher.for_v1, [edition(settings, "v1", full=False)]
    editions = [edition(settings, "v1", False, display) for display in ("oled", "leds")]
    return launcher.for_v1_by_display, editions


def _for_v2(settings: Settings, limit: int) -> tuple[Callable[..., launcher.Image], list[Edition]]:
    full = edition(settings, "v2", full=True)
    if settings.game not in room.FILES_WRITTEN:
        return launcher.for_v2, [full]
    launch = partial(launcher.for_v2_with_flash, limit=limit + room.CARRIED_CHUNKS)
    return launch, [full, edition(settings, "v2", full=False)]


def _numbered(made: Edition, board: str, source_map: SourceMap) -> launcher.Code:
    def numbered(piece: Piece) -> bytes:
        origins = {key: made.locations.frames(lines) for key, lines in piece.origins.items()}
        return b"\n" * source_map.add(board, origins) + piece.text.encode()

    pieces, *parts = (list(map(numbered, part)) for part in (made.pieces, *made.parts))
    return launcher.Code(pieces, made.names, parts, made.data)
