"""How much of a board a program uses, whether that is too much, and the report of it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import repeat

from bitjack.build import hexfile
from bitjack.build.compile.depth import DEEPEST
from bitjack.build.hexfile import CHUNK_BYTES
from bitjack.build.pack.launcher import Image
from bitjack.errors import UserError
from bitjack.source.settings import Settings

# Chunks kept for what a flash carries over.
SCORE_CHUNKS, BANKROLL_CHUNKS = 2, 4
CARRIED_CHUNKS = SCORE_CHUNKS + BANKROLL_CHUNKS
FILES_WRITTEN = {"blackjack": 2, "radio": 3}  # the saves, and the radio's table number


@dataclass(frozen=True)
class Usage:
    image: Image
    chunk_limit: int
    source_bytes: list[int]  # of each edition, shrunk but not compressed
    calls: Sequence[str] = ()  # the deepest chain of calls
    part_bytes: int = 0  # how much of the first edition is loaded on demand
    warnings: Sequence[UserError] = ()

    @property
    def files(self) -> dict[str, bytes]:
        return self.image.files

    @property
    def chunks(self) -> int:
        return self.image.chunks

    @property
    def spare_bytes(self) -> int:
        """How much more it can store. Negative if it is over the limit."""
        return (self.chunk_limit - self.chunks) * CHUNK_BYTES + self.image.slack


def chunk_limit(board: str, files_written: int) -> int:
    """The most chunks that a program may take, if no save is ever to move another file.

    The runtime needs a page with no live file in it whenever it has filled another. Each file that
    the program writes can keep one page in use, so there must be as many pages as files.
    """
    if not files_written:
        return hexfile.all_chunks(board)
    pages = max(hexfile.PAGES_FOR_SAVES, files_written)
    return hexfile.all_chunks(board) - pages * hexfile.PAGE_CHUNKS[board] - CARRIED_CHUNKS


def checked(usage: Usage, board: str, settings: Settings) -> Usage:
    """Refuse one of our games that cannot save safely, and warn of a user's."""
    if board == "v2" and settings.game in FILES_WRITTEN:  # its bankroll goes in the saves' pages
        usage = replace(usage, chunk_limit=usage.chunk_limit + BANKROLL_CHUNKS)
    if usage.spare_bytes >= 0 and usage.chunks <= usage.chunk_limit:
        return usage
    excess = f"{max(1, -usage.spare_bytes):,} bytes"
    if settings.game in FILES_WRITTEN:
        raise UserError(
            f"too big for a {board.upper()} by about {excess}: {_cures(board, settings)}"
        )
    if usage.chunks > hexfile.all_chunks(board):
        return usage  # which hexfile refuses
    warnings = [risk(board, -usage.spare_bytes), *usage.warnings]
    return replace(usage, chunk_limit=hexfile.all_chunks(board), warnings=warnings)


def risk(board: str, excess: int) -> UserError:
    return UserError(
        f"on a {board.upper()}, a power cut while this program writes a file could spoil "
        f"it until it is flashed again: to be safe, cut about {max(1, excess):,} bytes"
    )


def extra_writes(code: str, game: str) -> list[UserError]:
    """A warning if one of our games, as shrunk, has been edited to write another file."""
    opened = dict(re.findall(r"open\(('[^']*'|\w+)([^,]*),'w", code))
    if sum(1 + bool(computed) for computed in opened.values()) <= FILES_WRITTEN[game]:
        return []
    risk = f"{game} has no room to write another file safely, so a power cut could spoil it"
    return [UserError(f"{risk}: keep your numbers in its save, by firmware/full/save_fields.py")]


def _cures(board: str, settings: Settings) -> str:
    """What somebody who has added to one of our games can leave out."""
    cures = ["stack fewer cards"] if settings.stack else []
    if board == "v1":
        cures += ["use fewer texts and LED pictures", "build for a V2 alone"]
    elif settings.game == "blackjack":
        cures += ["delete AUTOPLAY or STATS from items() in firmware/full/menu/menu.py"]
    if board == "v2" and not settings.mute:
        cures += ["build it with no sound"]
    return ", or ".join(cures or ["cut that much"])


def report(board: str, usage: Usage) -> str:
    code = f"{usage.source_bytes[0]:,} bytes"
    if usage.source_bytes[1:]:
        first, second = ("with an OLED", "without") if board == "v1" else ("full", "lean")
        code += f" {first}, {usage.source_bytes[1]:,} {second}"
    rows = [("code", code)]
    if usage.part_bytes:
        rows.append(("on demand", f"{usage.part_bytes:,} bytes of the full edition"))
    if board == "v2" and usage.source_bytes[1:]:
        rows.append(("files", f"{usage.chunks} of {usage.chunk_limit} chunks, and the spare flash"))
        rows.append(("room left", f"{usage.spare_bytes:,} bytes of packed code"))
    else:
        rows.append(("files", _left(usage.chunks, usage.chunk_limit, "chunks")))
    if board == "v1" and usage.calls:
        rows.append(("call depth", "at least " + _left(len(usage.calls), DEEPEST[board], "levels")))
    heads = [board.upper(), *repeat("", len(rows) - 1)]
    return "\n".join(
        f"{head:4}{key:13}{text}" for head, (key, text) in zip(heads, rows, strict=True)
    )


def _left(used: int, limit: int, unit: str) -> str:
    return f"{used:,} of {limit:,} {unit}, {limit - used:,} left"
