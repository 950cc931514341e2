"""Byte-pair encoding: each byte of the result stands for a phrase of the text.

It is far from the best compression there is, but the board undoes it with one join(), and it
has no zlib to do better with.
"""

from collections import Counter
from collections.abc import Sequence
from itertools import accumulate

from bitjack.cache import cached

SEPARATOR = b"\0"  # goes between the texts while we work; source never holds one
CODES = 255
MERGES_A_ROUND = 12  # counting is the slow part, and a few merges hardly change the counts
SWAP_ROUNDS = 6
SWAPS_A_ROUND = 8


@cached
def compress(
    texts: Sequence[bytes], thorough: bool = False
) -> tuple[tuple[bytes, bytes], list[bytes]]:
    """The table of phrases, and each text in its terms.

    The table is two blocks: 16-bit offsets (each phrase's start, then the end), and the phrases.
    Being `thorough` takes three times as long, and makes the result a little smaller.
    """
    phrases = [bytes([byte]) for byte in range(256)]
    # While we work, a phrase is one character, so that str.replace can do the merging.
    working = SEPARATOR.join(texts).decode("latin-1")
    while pairs := _best_pairs(working, phrases):
        for pair in pairs:
            working = working.replace(pair, chr(len(phrases)))
            phrases.append(phrases[ord(pair[0])] + phrases[ord(pair[1])])
    used = [phrases[phrase] for phrase in sorted(map(ord, set(working) - {"\0"}))]
    for _ in range(SWAP_ROUNDS * thorough):
        used = _with_better_phrases(used, texts)
    starts = b"".join(end.to_bytes(2, "little") for end in accumulate(map(len, used), initial=0))
    codes = _codes(used)
    return (starts, b"".join(used)), [_fewest_codes(text, codes) for text in texts]


def _codes(phrases: list[bytes]) -> dict[bytes, int | None]:
    prefixes = {p[:n]: None for p in phrases for n in range(1, len(p))}
    return prefixes | {phrase: code for code, phrase in enumerate(phrases)}


def _with_better_phrases(phrases: list[bytes], texts: Sequence[bytes]) -> list[bytes]:
    """Swap the phrases that save least for runs of two or three that would save more."""
    codes = _codes(phrases)
    uses, runs = Counter[int](), Counter[bytes]()
    for text in texts:
        packed = _fewest_codes(text, codes)
        uses.update(packed)
        runs.update(packed[at : at + n] for n in (2, 3) for at in range(len(packed) - n + 1))
    letters = set(phrases)
    old = [
        (uses[code] * (len(_fewest_codes(phrase, codes | {phrase: None})) - 1) - len(phrase), code)
        for code, phrase in enumerate(phrases)
        if len(phrase) > 1 and all(bytes([byte]) in letters for byte in phrase)
    ]
    spelled = {run: b"".join(phrases[code] for code in run) for run in runs}
    gains = {run: times * (len(run) - 1) - len(spelled[run]) for run, times in runs.items()}
    best = iter(sorted(gains, key=lambda run: -gains[run]))
    better, taken = list(phrases), set[int]()
    for saving, code in sorted(old)[:SWAPS_A_ROUND]:
        # Runs that share a code would count the same saving twice.
        run = next((run for run in best if taken.isdisjoint(run)), None)
        if run and gains[run] > saving:
            better[code] = spelled[run]
            taken.update(run)
    return better


def _fewest_codes(text: bytes, codes: dict[bytes, int | None]) -> bytes:
    """Spell `text` in the fewest phrases. `codes` maps what only begins a phrase to None."""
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
