"""Build a hex: choose what goes on each board, and see that it fits."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain

from bitjack.build import hexfile, own_game
from bitjack.build.compile import tree
from bitjack.build.compile.emit import Piece
from bitjack.build.compile.locations import Unlinkable
from bitjack.build.compile.module_objects import BLANK_MODULE
from bitjack.build.compile.passes.strings_to_file import strings_in_files
from bitjack.build.edition import Edition, compile_program
from bitjack.build.gather import Program, program
from bitjack.build.pack import launcher, room
from bitjack.build.pack.room import Usage
from bitjack.build.runtime import BOARDS
from bitjack.build.sourcemap import SourceMap
from bitjack.cache import cached
from bitjack.errors import SourceError, UserError, printable
from bitjack.source.settings import Settings

MOST_WARNINGS = 5

Launch = Callable[..., launcher.Image]


@dataclass(frozen=True)
class Build:
    hex: str
    usage: dict[str, Usage]
    source_map: SourceMap

    def report(self) -> str:
        warnings = list(
            dict.fromkeys(str(w) for usage in self.usage.values() for w in usage.warnings)
        )
        lines = [room.report(board, usage) for board, usage in self.usage.items()]
        return "\n".join(lines + [f"Warning: {printable(w)}" for w in warnings[:MOST_WARNINGS]])


@tree.collector_paused()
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


def v1_problems(settings: Settings) -> list[UserError]:
    """What is known to stop a program on a V1, or likely to. This makes no hex."""
    try:
        return list(_for_board(settings, "v1", SourceMap()).warnings)
    except UserError as error:
        return [error]


def _for_board(settings: Settings, board: str, source_map: SourceMap) -> Usage:
    game = program(settings, board) if settings.game not in room.FILES_WRITTEN else None
    own = game and game.own
    limit = room.chunk_limit(board, own.files_written if own else room.FILES_WRITTEN[settings.game])
    if game and own and not own.imports:
        usage = _as_written(game, board, limit, source_map)
    elif game and board == "v2":
        usage = _kit_game_on_a_v2(game, settings, limit, source_map)
    else:
        try:
            launch, editions = _for_v1(settings) if board == "v1" else _for_v2(settings, limit)
        except Unlinkable as why:
            cure = ": avoid that" + ", or build for a V2 alone" * bool(game)
            raise SourceError(why.path, why.line, why.problem + cure) from None
        usage = _shrunk(launch, editions, board, limit, source_map)
        if not game:
            code = "".join(piece.text for piece in chain(editions[0].pieces, *editions[0].parts))
            warnings = [*room.extra_writes(code, settings.game), *usage.warnings]
            usage = replace(usage, warnings=warnings)
    return room.checked(usage, board, settings)


def _as_written(game: Program, board: str, limit: int, source_map: SourceMap) -> Usage:
    """As any editor would put it on the board. Our checks can only warn."""
    files = game.own_files("main.py")
    source_map.add_main(board, game.paths[game.entry])
    warnings = own_game.faults(game, board) + own_game.too_big(
        game, board, own_game.MOST_CODE[board]
    )
    image = launcher.Image(files, hexfile.chunks(files))
    return Usage(image, limit, [_source_bytes(files)], warnings=warnings)


def _kit_game_on_a_v2(
    game: Program, settings: Settings, limit: int, source_map: SourceMap
) -> Usage:
    """The first way that fits and saves safely; or failing that, the first that fits."""
    own_game.refuse_faults(game)
    ways: list[Callable[[SourceMap], Usage]] = [
        lambda frames: _beside_the_kit([game], limit, frames),
        lambda frames: _beside_the_kit([game, program(settings, full=False)], limit, frames),
        lambda frames: _shrunk_with_the_kit(game, limit, frames),
    ]
    tried: list[tuple[int, Usage, SourceMap]] = []
    for way in ways:
        with suppress(Unlinkable):  # only the last way needs to link the user's code
            usage = way(its_frames := SourceMap())
            fits = hexfile.chunks(usage.files) <= hexfile.all_chunks("v2")
            runs = fits and not any(isinstance(one, own_game.TooBig) for one in usage.warnings)
            saves_safely = runs and usage.chunks <= limit
            tried.append((runs + saves_safely, usage, its_frames))
            if saves_safely:
                break
    _, usage, its_frames = max(tried, key=lambda one: one[0])
    source_map.boards |= its_frames.boards
    return usage


def _beside_the_kit(editions: list[Program], limit: int, frames: SourceMap) -> Usage:
    """The user's files as they are written, which main.py runs once it has started the kit.

    With two editions, as in blackjack, the first kit goes in the spare flash, which leaves the
    files to the user. The second is for a web editor, which drops that flash.
    """
    game = editions[0]
    frames.add("v2", own_game.frames(game))  # first, so that its lines need no shifting
    own = game.own_files("main_.py" if game.entry == "main" else f"{game.entry}.py")

    def launch(*kits: launcher.Code) -> launcher.Image:
        full, *lean = (replace(kit, own=own | {f"{BLANK_MODULE}.py": b"\n"}) for kit in kits)
        if not lean:
            return launcher.for_v2(full)
        image = launcher.for_v2_with_flash(full, lean[0], hexfile.CHUNK_LIMITS["v2"])
        return replace(image, slack=0)  # the user's code cannot grow into the flash

    kits = [_compiled(own_game.kit_of(edition), "v2") for edition in editions]
    usage = _shrunk(launch, kits, "v2", limit, frames)
    kit_bytes, entry_text = usage.source_bytes[0], next(iter(own.values()))
    warnings = own_game.too_big(game, "v2", own_game.room_beside(kit_bytes + len(entry_text)))
    return replace(usage, source_bytes=[kit_bytes + _source_bytes(own)], warnings=warnings)


def _shrunk_with_the_kit(game: Program, limit: int, frames: SourceMap) -> Usage:
    usage = _shrunk(launcher.for_v2, [_compiled(game, "v2")], "v2", limit, frames)
    note = UserError("your code does not fit a V2 as it is written, so it is shrunk there too")
    return replace(usage, warnings=[note, *usage.warnings])


def _source_bytes(files: dict[str, bytes]) -> int:
    return sum(len(data) for name, data in files.items() if name.endswith(".py"))


def _shrunk(
    launch: Launch, editions: list[Edition], board: str, limit: int, source_map: SourceMap
) -> Usage:
    codes = [_numbered(made, board, source_map) for made in editions]
    return Usage(
        launch(*codes),
        limit,
        [sum(map(len, chain(code.pieces, *code.parts))) for code in codes],
        max((made.calls for made in editions), key=len),
        sum(map(len, chain(*codes[0].parts))),
        [warning for made in editions for warning in made.locations.warnings],
    )


def _for_v1(settings: Settings) -> tuple[Launch, list[Edition]]:
    if settings.game != "blackjack":
        return launcher.for_v1, [edition(settings, "v1", full=False)]
    editions = [edition(settings, "v1", False, display) for display in ("oled", "leds")]
    return launcher.for_v1_by_display, editions


def _for_v2(settings: Settings, limit: int) -> tuple[Launch, list[Edition]]:
    launch = partial(launcher.for_v2_with_flash, limit=limit + room.CARRIED_CHUNKS)
    return launch, [edition(settings, "v2", full) for full in (True, False)]


def _numbered(made: Edition, board: str, source_map: SourceMap) -> launcher.Code:
    def numbered(piece: Piece) -> bytes:
        origins = {key: made.locations.frames(lines) for key, lines in piece.origins.items()}
        return b"\n" * source_map.add(board, origins) + piece.text.encode()

    pieces, *parts = (list(map(numbered, part)) for part in (made.pieces, *made.parts))
    return launcher.Code(pieces, made.names, parts, made.data)
