"""Where each piece of a V2's program is kept: packed in a file, or in the spare flash.

Plain pieces load faster and need less heap, so no more are packed than must be.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from bitjack.build.compress import compress


class Layout(NamedTuple):
    """Where the launcher finds one part."""

    lengths: tuple[int, ...]  # of the pieces, as they are stored
    in_file: int  # how many of the first are in the file; the rest are in the flash
    packed: int  # how many of the first are packed
    longest: int  # of those, once unpacked
    file_start: int  # after the table of phrases
    flash_start: int


@dataclass(frozen=True)
class Stored:
    file: bytes
    flash: bytes
    layout: tuple[tuple[object, ...], ...]  # a Layout for each part, as a plain tuple
    plain_excess: int  # the bytes that packing the plain pieces would save


def store(
    parts: Sequence[list[bytes]], flash: range = range(0), room: int = 0, parts_first: bool = False
) -> Stored:
    """Fill `flash`, and a file of up to `room` bytes. If that is not enough, the file takes more.

    Part 0 is the resident code. `parts_first` packs the others before it, for a quicker start.
    """
    plain = {(n, k): piece for n, part in enumerate(parts) for k, piece in enumerate(part)}
    table, pieces = compress(list(plain.values()))
    packed = dict(zip(plain, pieces, strict=True))
    order = sorted(plain, key=lambda place: parts_first and place[0] == 0)

    def size(start: int, packed_end: int, end: int) -> int:
        texts = [packed[place] for place in order[start:packed_end]]
        return sum(map(len, texts + [plain[place] for place in order[packed_end:end]]))

    total = len(order)
    in_file = next(n for n in range(total + 1) if size(n, total, total) <= len(flash))
    while size(in_file, in_file, total) > len(flash):
        if len(table) + size(0, in_file + 1, 0) > room:
            break
        in_file += 1
    in_all = next(n for n in range(in_file, total + 1) if size(in_file, n, total) <= len(flash))

    texts = plain | {place: packed[place] for place in order[:in_all]}
    layout, file, in_flash = [], b"", b""
    for number, part in enumerate(parts):
        own = [(number, k) for k in range(len(part))]
        filed = len(set(own).intersection(order[:in_file]))
        unpacked = [len(plain[place]) for place in own if place in order[:in_all]]
        lengths = tuple(len(texts[place]) for place in own)
        starts = len(file) if filed else 0, flash.start + len(in_flash)
        layout.append(Layout(lengths, filed, len(unpacked), max(unpacked, default=0), *starts))
        file += b"".join(texts[place] for place in own[:filed])
        in_flash += b"".join(texts[place] for place in own[filed:])
    excess = sum(len(texts[place]) - len(packed[place]) for place in plain)
    return Stored(table + file, in_flash, tuple(map(tuple, layout)), excess)
