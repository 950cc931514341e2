"""Where each piece of a V2's program is kept: packed in a file, or in the spare flash.

Plain pieces load faster and need less heap, so no more are packed than must be. The index has 32
bits for each piece, in order: its part's number, PACKED, IN_FILE, and its length as it is stored.
"""

import struct
from collections.abc import Sequence
from dataclasses import dataclass

from bitjack.build.pack.compress import compress

IN_FILE = 1 << 16
PACKED = 1 << 17
PART_SHIFT = 18


@dataclass(frozen=True)
class Stored:
    guide: tuple[bytes, bytes, bytes]  # the index, where each phrase starts, and the phrases
    file: bytes
    flash: bytes
    plain_excess: int  # the bytes that packing the plain pieces would save


def store(
    parts: Sequence[list[bytes]], flash: int = 0, room: int = 0, thorough: bool = False
) -> Stored:
    """Fill `flash` bytes, and a file of up to `room`. If that is not enough, the file takes more.

    The guide counts against the flash, if there is any. Part 0 is the resident code.
    The others are packed before it, for a quicker start.
    """
    pieces = [(number, piece) for number, part in enumerate(parts) for piece in part]
    pieces.sort(key=lambda piece: piece[0] == 0)
    plain = [text for _, text in pieces]
    table, packed = compress(plain, thorough)
    total = len(pieces)
    flash = max(0, flash - 4 * total - sum(map(len, table)))

    def size(start: int, packed_end: int, end: int) -> int:
        return sum(map(len, packed[start:packed_end] + plain[packed_end:end]))

    in_file = next(n for n in range(total + 1) if size(n, total, total) <= flash)
    while size(in_file, in_file, total) > flash:
        if size(0, in_file + 1, 0) > room:
            break
        in_file += 1
    in_all = next(n for n in range(in_file, total + 1) if size(in_file, n, total) <= flash)

    filed = set(range(in_file))
    if flash and size(0, in_file, 0) > room:  # smaller pieces may still fill the file's end
        fitted = _first_fit(list(map(len, packed)), room)
        if sum(len(packed[n]) for n in range(total) if n not in fitted) <= flash:
            filed, in_all = fitted, total

    texts = packed[:in_all] + plain[in_all:]
    index = [
        number << PART_SHIFT | PACKED * (n < in_all) | IN_FILE * (n in filed) | len(texts[n])
        for n, (number, _) in enumerate(pieces)
    ]
    guide = struct.pack(f"<{total}I", *index), *table
    file = b"".join(texts[n] for n in sorted(filed))
    in_flash = b"".join(text for n, text in enumerate(texts) if n not in filed)
    excess = size(in_all, in_all, total) - size(in_all, total, total)
    return Stored(guide, file, in_flash, excess)


def _first_fit(lengths: list[int], room: int) -> set[int]:
    fitted = set()
    for place, length in enumerate(lengths):
        if length <= room:
            fitted.add(place)
            room -= length
    return fitted
