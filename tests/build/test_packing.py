"""What the build packs, the real V2 unpacks."""

import random

import pytest

from bitjack.build import hexfile
from bitjack.build.pack import launcher
from bitjack.build.pack.compress import FIRST_SYMBOL, HALF_BITS, compress
from host_sim.driver import Driver
from host_sim.emulator import EmulatedBoard

chance = random.Random(1)
TEXTS = {
    "code": [b"def f(a):return a+1\n" * 40, "print('é♠')".encode(), b"\n\nx=1"],
    "one letter": [b"a"],
    "a run": [b"a" * 999, b"aaa"],
    "every byte": [bytes(range(256)), chance.randbytes(300)],
    "few letters": [bytes(chance.choices(b"ab\0", (20, 3, 1), k=size)) for size in range(1, 60)],
}


def unpacked(size, packed, table):
    """launchers/unpack.py in Python."""

    whole = int.from_bytes(table, "little")

    def number(place, width):
        return whole >> place * width & 2**width - 1

    def spelled(symbol):
        second, first = divmod(number(symbol, 2 * HALF_BITS), 2**HALF_BITS)
        return spelled(first) + spelled(second) if second else bytes([first])

    bits = (byte >> place & 1 for byte in packed for place in range(8))
    text = b""
    while len(text) < size:
        symbol, longer, length = FIRST_SYMBOL, FIRST_SYMBOL, 0
        while symbol >= longer:
            symbol += symbol - longer + next(bits)
            longer, length = number(length, 16), length + 1
        text += spelled(symbol)
    return text


@pytest.mark.parametrize("texts", TEXTS.values(), ids=TEXTS)
def test_compression_loses_nothing(texts):
    table, packed = compress(texts)
    assert [unpacked(len(t), bits, table) for t, bits in zip(texts, packed, strict=True)] == texts


def test_repeated_code_shrinks():
    table, packed = compress(TEXTS["code"])
    assert len(table) + sum(map(len, packed)) < sum(map(len, TEXTS["code"])) / 2


@pytest.mark.slow
def test_the_board_unpacks_the_same():
    texts = [text for some in TEXTS.values() for text in some]
    pieces = [b"print(sum(n*b for n,b in enumerate(%a,1)))" % text for text in texts]
    image = launcher.for_v2(launcher.Code([*pieces, b"def __main__():print('end')"], 1))
    with EmulatedBoard(hexfile.add_program(image.files, ["v2"]), "v2") as board:
        (driver := Driver(board)).wait_for(("end", "Traceback"))
    sums = [str(sum(n * byte for n, byte in enumerate(text, 1))) for text in texts]
    assert driver.lines[: len(texts) + 1] == [*sums, "end"]
