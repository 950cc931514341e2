"""The compiled entry points. Each takes the address of a record that mirrors a `Seat`."""

import hashlib
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numba
import numpy as np
import platformdirs
from llvmlite import ir
from numba.extending import intrinsic

from bitjack.lab import mirror, seen, shoe
from bitjack.lab.bettor import Bettor
from bitjack.lab.chart import Chart
from bitjack.lab.seat import Seat
from bitjack.loader import FIRMWARE
from bitjack.rules import Rules

# The largest shoe, so that every table fits the one layout.
EXAMPLE = Seat(Rules.parse("decks=8"), Chart({}), Bettor())
LAYOUT = mirror.layout(EXAMPLE)
VALUES = np.array([shoe.value(card) for card in range(256)], np.uint8)


def record_of(seat: Seat) -> Any:
    record = np.zeros((), LAYOUT)
    mirror.store(seat, record)
    return record


# Three functions are swapped for versions that only compiled code can have.


@intrinsic
def _scramble(context: Any, one: Any, other: Any) -> Any:
    def lower(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        wide = ir.IntType(128)
        product = builder.mul(*(builder.zext(word, wide) for word in args))
        folded = builder.trunc(builder.xor(product, builder.lshr(product, wide(64))), mirror.WORD)
        return builder.lshr(folded, mirror.WORD(32))

    return numba.int64(numba.int64, numba.int64), lower


@intrinsic
def _call(context: Any, address: Any, numbers: Any) -> Any:
    def lower(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        function = ir.FunctionType(ir.DoubleType(), [args[1].type])
        return builder.call(builder.inttoptr(args[0], function.as_pointer()), args[1:])

    return numba.float64(numba.int64, numbers), lower


mirror.substitute(shoe.scramble, lambda one, other: _scramble(one, other))
mirror.substitute(seen.call, lambda address, numbers: _call(address, numbers))
mirror.substitute(shoe.value, lambda card: np.int64(VALUES[np.uint8(card)]))
seat_at = mirror.caster(mirror.mirror(EXAMPLE, "seat"))


def fingerprint(*folders: Path) -> str:
    """Changes whenever any of the Python source in `folders` does."""
    digest = hashlib.sha256()
    for folder in folders:
        for path in sorted(folder.glob("*.py")):
            digest.update(path.read_bytes())
    return digest.hexdigest()[:16]


SOURCES = fingerprint(FIRMWARE, Path(__file__).parent)


def compiled(function: Callable[..., None]) -> Any:
    """Compile on the first call, and keep the result in the user's cache folder."""
    # numba notices changes to this file alone, but it names the cached file after the function.
    function.__qualname__ += f"_{SOURCES}"
    dispatcher = numba.njit(nogil=True, error_model="numpy")(function)
    folder = os.environ.get("NUMBA_CACHE_DIR") or platformdirs.user_cache_dir("bitjack")
    usual, numba.config.CACHE_DIR = numba.config.CACHE_DIR, folder
    try:
        dispatcher.enable_caching()
    except RuntimeError:
        pass  # nowhere can be written to, so every run compiles
    finally:
        numba.config.CACHE_DIR = usual
    return dispatcher


@compiled
def play(address: int, rounds: int) -> None:
    seat_at(address).play(rounds)


@compiled
def trace(address: int, rows: Any) -> None:
    """Play a round for each row, and describe it there."""
    seat = seat_at(address)
    for row in range(len(rows)):
        seat.prepare()
        count = seat.true_count()
        play(address, 1)
        for column, number in enumerate(seat.trace(count)):
            rows[row, column] = number


@compiled
def sittings(address: int, bank: int, stops: Any, banks: Any) -> None:
    """Play a sitting for each row of `banks`, and note its bankroll after each of `stops` rounds."""
    seat = seat_at(address)
    for sitting in range(len(banks)):
        seat.sit_down(bank)
        played = 0
        for column, stop in enumerate(stops):
            play(address, stop - played)
            played = stop
            banks[sitting, column] = seat.table.bank
