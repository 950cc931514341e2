"""Where each piece of a V2's program is kept: packed in a file, or in the spare flash.

Plain pieces load faster and need less heap, so no more are packed than must be.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from bitjack.build import hexfile
from bitjack.build.compress import compress

# For a part: each piece's length as it is stored; how many of the first are in its file, and how
# many are packed; the longest of those, unpacked; and where in the flash the others start.
Layout = tuple[tuple[int, ...], int, int, int, int]


@dataclass(frozen=True)
class Stored:
    files: dict[str, bytes]
    flash: bytes
    layout: tuple[Layout, ...]
    plain_excess: int  # the bytes that packing the plain pieces would save
    is_smallest: bool  # no fewer could be in files


def store(
    parts: Sequence[list[bytes]], prefix: str, flash: range, chunks: int, parts_first: bool
) -> Stored:
    """Fill `flash`, and files of up to `chunks`. If that is not enough, the files take more.

    Part 0 is the resident code. `parts_first` packs the others before it, for a quicker start.
    """
    plain = {(n, k): piece for n, part in enumerate(parts) for k, piece in enumerate(part)}
    table, pieces = compress(list(plain.values()))
    packed = dict(zip(plain, pieces, strict=True))
    order = sorted(plain, key=lambda place: parts_first and place[0] == 0)

    def files(count: int) -> dict[str, bytes]:
        made = {f"{prefix}phrases": table}
        for place in order[:count]:
            name = f"{prefix}{place[0]}"
            made[name] = made.get(name, b"") + packed[place]
        return made

    def fits(in_files: int, in_all: int) -> bool:
        texts = [*map(packed.get, order[in_files:in_all]), *map(plain.get, order[in_all:])]
        return sum(map(len, filter(None, texts))) <= len(flash)

    counts = range(len(order) + 1)
    fewest = next(n for n in counts if fits(n, len(order)))
    in_files = fewest
    while not fits(in_files, in_files) and hexfile.chunks(files(in_files + 1)) <= chunks:
        in_files += 1
    in_all = next(n for n in counts[in_files:] if fits(in_files, n))
    filed = set(order[:in_files])
    texts = plain | {place: packed[place] for place in order[:in_all]}
    layout, in_flash = [], b""
    for number, part in enumerate(parts):
        own = [(number, k) for k in range(len(part))]
        unpacked = [len(plain[place]) for place in own if place in order[:in_all]]
        lengths = tuple(len(texts[place]) for place in own)
        start = flash.start + len(in_flash)
        in_file = len(filed.intersection(own))
        layout.append((lengths, in_file, len(unpacked), max(unpacked, default=0), start))
        in_flash += b"".join(texts[place] for place in own[in_file:])
    excess = sum(len(texts[place]) - len(packed[place]) for place in plain)
    return Stored(files(in_files), in_flash, tuple(layout), excess, in_files == fewest)
