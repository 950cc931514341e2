"""Byte-pair encoding: each byte of the result stands for a phrase of the text.

It is far from the best compression there is, but the board undoes it with one join(), and it
has no zlib to do better with.
"""

from collections import Counter
from collections.abc import Sequence
from itertools import accumulate

from bitjack.build.cache import cached

SEPARATOR = b"\0"  # parts the texts while we work; source never holds one
CODES = 255
MERGES_A_ROUND = 12  # counting is the slow part, and a few merges hardly change the counts


@cached
def compress(texts: Sequence[bytes]) -> tuple[tuple[bytes, bytes], list[bytes]]:
    """The table of phrases, and each text in its terms.

    The table is where each starts and the last one ends, in 16 bits each, and then their text.
    """
    phrases = [bytes([byte]) for byte in range(256)]
    # While we work, a phrase is one character, so that str.replace can do the merging.
    working = SEPARATOR.join(texts).decode("latin-1")
    while pairs := _best_pairs(working, phrases):
        for pair in pairs:
            working = working.replace(pair, chr(len(phrases)))
            phrases.append(phrases[ord(pair[0])] + phrases[ord(pair[1])])
    used = [phrases[phrase] for phrase in sorted(map(ord, set(working) - {"\0"}))]
    starts = b"".join(end.to_bytes(2, "little") for end in accumulate(map(len, used), initial=0))
    codes: dict[bytes, int | None] = {p[:n]: None for p in used for n in range(1, len(p))}
    codes |= {phrase: code for code, phrase in enumerate(used)}
    return (starts, b"".join(used)), [_fewest_codes(text, codes) for text in texts]


def _fewest_codes(text: bytes, codes: dict[bytes, int | None]) -> bytes:
    """The order of merging does not find the shortest spelling. `codes` has None for a prefix."""
    size = len(text)
    counts, choices = [size + 1] * size + [0], [(0, 0)] * size
    for start in reversed(range(size)):
        for end in range(start + 1, size + 1):
            if (code := codes.get(text[start:end], -1)) == -1:
                break
            if code is not None and counts[end] + 1 < counts[start]:
                counts[start], choices[start] = counts[end] + 1, (code, end)
    packed, at = bytearray(), 0
    while at < size:
        code, at = choices[at]
        packed.append(code)
    return bytes(packed)


def _best_pairs(working: str, phrases: list[bytes]) -> list[str]:
    room = min(MERGES_A_ROUND, CODES - len(set(working) - {"\0"}))
    chosen: list[str] = []
    counts = Counter(map(str.__add__, working, working[1:]))
    for pair, times in counts.most_common(4 * room):
        cost = len(phrases[ord(pair[0])] + phrases[ord(pair[1])]) + 2
        overlaps = any(pair[0] == other[1] or pair[1] == other[0] for other in chosen)
        if times > cost and "\0" not in pair and not overlaps and len(chosen) < room:
            chosen.append(pair)
    return chosen
