"""The compiled entry points. Each takes the address of a record that mirrors a `Seat`."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import numba
import numpy as np
from llvmlite import binding, ir

from bitjack import cache
from bitjack.lab import seen
from bitjack.lab.charts.chart import Chart
from bitjack.lab.simulation import mirror, seeded
from bitjack.lab.simulation.bettor import FLAT, Bettor
from bitjack.lab.simulation.seat import BET_ON_FIRST, FlatSeat, Seat
from bitjack.source.loader import FIRMWARE
from bitjack.source.rules import Rules

# The largest shoe, so that every table fits the one layout.
EXAMPLE = (Rules.parse("decks=8"), Chart({}), Bettor())
LAYOUT = mirror.layout(Seat(*EXAMPLE))
VALUES = np.array([seeded.value(card) for card in range(256)], np.uint8)

config: Any = numba.config
# numba would notice a change to this file alone, so each version of the source has its own folder.
SOURCES = cache.fingerprint(FIRMWARE, Path(seen.__file__).parent)
CODE_FOLDER = Path(config.CACHE_DIR or cache.folder(), f"bitjack-lab-{SOURCES}")
# The loops here are too short to gain from either of these, and compiling is quicker without.
config.LOOP_VECTORIZE = False
binding.set_option("", "--unroll-runtime=false")


def record_of(seat: Seat) -> Any:
    record = np.zeros((), LAYOUT)
    mirror.store(seat, record)
    return record


# Compiled code has its own versions of `scramble` (a 128-bit product), `call` and `value`.


@mirror.intrinsic
def _scramble(context: Any, one: Any, other: Any) -> Any:
    def lower(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        wide = ir.IntType(128)
        product = builder.mul(*(builder.zext(word, wide) for word in args))
        folded = builder.trunc(builder.xor(product, builder.lshr(product, wide(64))), mirror.WORD)
        return builder.lshr(folded, mirror.WORD(32))

    return numba.int64(numba.int64, numba.int64), lower


@mirror.intrinsic
def _call(context: Any, address: Any, numbers: Any) -> Any:
    def lower(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        function = ir.FunctionType(ir.DoubleType(), [args[1].type])
        return builder.call(builder.inttoptr(args[0], function.as_pointer()), args[1:])

    return numba.float64(numba.int64, numbers), lower


mirror.substitute(seeded.scramble, lambda one, other: _scramble(one, other))
mirror.substitute(seen.call, lambda address, numbers: _call(address, numbers))
mirror.substitute(seeded.value, lambda card: np.int64(VALUES[np.uint8(card)]))
seat_at = mirror.caster(mirror.mirror(Seat(*EXAMPLE), "seat"))
flat_seat_at = mirror.caster(mirror.mirror(FlatSeat(*EXAMPLE), "flat"))


def compiled(function: Callable[..., None]) -> Any:
    """Compile on the first call, and keep the result for later runs."""
    dispatcher = numba.njit(nogil=True, error_model="numpy")(function)
    usual, config.CACHE_DIR = config.CACHE_DIR, str(CODE_FOLDER)
    with suppress(RuntimeError):  # nowhere can be written to, so every run compiles
        dispatcher.enable_caching()
    config.CACHE_DIR = usual
    return dispatcher


@compiled
def play(address: int, rounds: int) -> None:
    seat_at(address).play(rounds)


@compiled
def play_flat(address: int, rounds: int) -> None:
    flat_seat_at(address).play(rounds)


def fastest_play(seat: Seat) -> Any:
    """For a seat that calls no function of a user's."""
    return play_flat if seat.bettor.kind == FLAT and not seat.table.rules[BET_ON_FIRST] else play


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
def sittings(address: int, bank: int, checkpoints: Any, banks: Any, rounds: Any) -> None:
    """Play a sitting for each row of `banks`, which has a column for each checkpoint.

    `rounds` gets the length of each sitting.
    """
    seat = seat_at(address)
    for sitting in range(len(banks)):
        seat.sit_down(bank)
        played = 0
        for column, stop in enumerate(checkpoints):
            play(address, stop - played)
            played = stop
            banks[sitting, column] = seat.table.bank
        rounds[sitting] = seat.tally.rounds - seat.sat_down
