"""Compress a V2's code so that any piece can be unpacked by itself. The board has no zlib.

A symbol is a byte, or a pair of other symbols (byte-pair encoding), and so stands for a phrase.
Each text is spelled in symbols, and each symbol is written as its canonical Huffman code.

Symbols are numbered from FIRST_SYMBOL, shortest code first. The table starts with 16 bits for each
length of code: the number of the first symbol whose code is longer. Then each symbol has an
entry, ENTRY_BITS times its number from the table's start: two symbols, or a byte and 0. All bits go
lowest first. launchers/unpack.py reads it.
"""

import heapq
import operator
from collections import Counter
from collections.abc import Sequence

from bitjack.cache import cached

FIRST_SYMBOL = 16
HALF_BITS = 11
ENTRY_BITS = 2 * HALF_BITS
MOST_SYMBOLS = 2**HALF_BITS - FIRST_SYMBOL
LONGEST_CODE = ENTRY_BITS * FIRST_SYMBOL // 16  # in bits; no text that fits a board needs more
FEWEST_USES = 4  # of a pair that is worth trying
SEPARATOR = "\uffff"  # goes between the texts while we work
REFINEMENTS = 3
BYTES = [bytes([byte]) for byte in range(256)]

Pairs = dict[bytes, tuple[bytes, bytes]]  # each phrase, and its two halves
Phrases = list[list[bytes]]  # for each place in a text, those that start there, shortest first


@cached
def compress(texts: Sequence[bytes]) -> tuple[bytes, list[bytes]]:
    """The table, and each text packed by it."""
    pairs, uses = _find_pairs(texts)
    prefixes = {phrase[:n] for phrase in pairs for n in range(1, len(phrase) + 1)}
    found = {text: _phrases_in(text, pairs, prefixes) for text in [*texts, *pairs]}
    for _ in range(REFINEMENTS):
        bits = _code_lengths(uses)
        unused = max(bits.values(), default=0) + 1
        costs = {phrase: bits.get(phrase, unused) for phrase in [*pairs, *BYTES]}
        for phrase in _not_worth_keeping(pairs, uses, costs, found):
            del pairs[phrase], costs[phrase]
        spelled = [_cheapest(found[text], costs) for text in texts]
        uses = Counter(phrase for text in spelled for phrase in text)
    bits = _code_lengths(uses)
    coded = sorted(bits, key=lambda phrase: (bits[phrase], phrase))
    codes, code, length = {}, 0, 0
    for phrase in coded:
        code <<= bits[phrase] - length
        length = bits[phrase]
        codes[phrase] = f"{code:0{length}b}"
        code += 1
    packed = [_lowest_bit_first("".join(map(codes.__getitem__, text))) for text in spelled]
    return _table(coded, bits, pairs), packed


def _find_pairs(texts: Sequence[bytes]) -> tuple[Pairs, Counter[bytes]]:
    """Merge the commonest neighbours, again and again. Also counts the symbols that are left."""
    pairs: Pairs = {}
    phrases = list(BYTES)
    # While we work, a symbol is one character, so that str.replace can do the merging.
    working = SEPARATOR.join(text.decode("latin-1") for text in texts)
    while chosen := _commonest_pairs(working)[: MOST_SYMBOLS - len(phrases)]:
        for pair in chosen:
            first, second = (phrases[ord(half)] for half in pair)
            working = working.replace(pair, chr(len(phrases)))
            phrases.append(first + second)
            pairs.setdefault(first + second, (first, second))
    return pairs, Counter(phrases[ord(symbol)] for symbol in working if symbol != SEPARATOR)


def _commonest_pairs(working: str) -> list[str]:
    """Counting is the slow part, so take at once many pairs that cannot overlap."""
    counts = Counter(map(operator.add, working, working[1:]))
    chosen: list[str] = []
    firsts, seconds, least = set[str](), set[str](), FEWEST_USES
    for pair, times in counts.most_common():
        if times < least:
            break
        if SEPARATOR not in pair and pair[0] not in seconds and pair[1] not in firsts:
            least = max(least, times // 2)
            chosen.append(pair)
            firsts.add(pair[0])
            seconds.add(pair[1])
    return chosen


def _code_lengths(uses: Counter[bytes]) -> dict[bytes, int]:
    """Huffman's algorithm: each time that the two rarest groups join, their codes gain a bit."""
    bits = dict.fromkeys(uses, int(len(uses) == 1))
    groups = sorted((times, [phrase]) for phrase, times in uses.items())
    while len(groups) > 1:
        (times, some), (more, others) = heapq.heappop(groups), heapq.heappop(groups)
        for phrase in some + others:
            bits[phrase] += 1
        heapq.heappush(groups, (times + more, some + others))
    return bits


def _phrases_in(text: bytes, pairs: Pairs, prefixes: set[bytes]) -> Phrases:
    found = [[BYTES[byte]] for byte in text]
    for start, here in enumerate(found):
        for end in range(start + 2, len(text) + 1):
            if (phrase := text[start:end]) not in prefixes:
                break
            if phrase in pairs:
                here.append(phrase)
    return found


def _cheapest(found: Phrases, costs: dict[bytes, int]) -> list[bytes]:
    """The phrases that spell a text in the fewest bits, chosen backwards from its end."""
    size = len(found)
    bits, choices = [size * LONGEST_CODE + 1] * size + [0], [b""] * size
    for start in reversed(range(size)):
        for phrase in found[start]:
            if (
                phrase in costs
                and (total := costs[phrase] + bits[start + len(phrase)]) < bits[start]
            ):
                bits[start], choices[start] = total, phrase
    spelled, at = [], 0
    while at < size:
        spelled.append(choices[at])
        at += len(choices[at])
    return spelled


def _not_worth_keeping(
    pairs: Pairs, uses: Counter[bytes], costs: dict[bytes, int], found: dict[bytes, Phrases]
) -> list[bytes]:
    """The phrases that save fewer bits than their entries take, and are no half of another."""

    def saving(phrase: bytes) -> int:
        (*shorter, _itself), *rest = found[phrase]
        otherwise = sum(costs[part] for part in _cheapest([shorter, *rest], costs))
        return uses[phrase] * (otherwise - costs[phrase])

    halves = {half for pair in pairs.values() for half in pair}
    return [phrase for phrase in pairs if phrase not in halves and saving(phrase) < ENTRY_BITS]


def _table(coded: list[bytes], bits: dict[bytes, int], pairs: Pairs) -> bytes:
    numbers = {phrase: number for number, phrase in enumerate(coded, FIRST_SYMBOL)}
    symbols = list(coded)
    for phrase in symbols:  # which grows, since a half needs an entry even if it has no code
        for half in pairs.get(phrase, ()):
            if half not in numbers:
                numbers[half] = FIRST_SYMBOL + len(symbols)
                symbols.append(half)
    fields = [
        (FIRST_SYMBOL + sum(n <= length for n in bits.values()), 16)
        for length in range(1, LONGEST_CODE + 1)
    ]
    for phrase in symbols:
        halves = [numbers[half] for half in pairs[phrase]] if phrase[1:] else [phrase[0], 0]
        fields += [(half, HALF_BITS) for half in halves]
    return _lowest_bit_first("".join(f"{value:0{width}b}"[::-1] for value, width in fields))


def _lowest_bit_first(bits: str) -> bytes:
    return int("0" + bits[::-1], 2).to_bytes((len(bits) + 7) // 8, "little")
