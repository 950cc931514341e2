"""The compiled entry points. Each takes the address of a record that mirrors a `Seat`."""

import ctypes
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numba
import numpy as np
from llvmlite import ir

from bitjack import cache
from bitjack.lab import seen
from bitjack.lab.charts.chart import Chart
from bitjack.lab.simulation import mirror, seeded
from bitjack.lab.simulation.bettor import FLAT, Bettor
from bitjack.lab.simulation.seat import BET_ON_FIRST, USER_FUNCTIONS, FlatSeat, Seat
from bitjack.lab.simulation.tally import Overruled, Tally
from bitjack.lab.simulation.user_functions import Callers
from bitjack.source.loader import FIRMWARE
from bitjack.source.rules import Rules

# The largest shoe, so that every table fits the one layout.
EXAMPLE = (Rules.parse("decks=8"), Chart({}), Bettor())
LAYOUT = mirror.layout(Seat(*EXAMPLE))
VALUES = np.array([seeded.value(card) for card in range(256)], np.uint8)

config: Any = numba.config
# numba would notice a change to this file alone, so each version of the source has its own folder.
SOURCES = cache.fingerprint(FIRMWARE, Path(seen.__file__).parent)
CODE_FOLDER = cache.code_folder(Path(config.CACHE_DIR or cache.folder()), SOURCES)
Callback = ctypes.CFUNCTYPE(ctypes.c_double, ctypes.POINTER(ctypes.c_double))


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


@compiled
def trace(address: int, rows: Any) -> None:
    seat_at(address).trace(rows)


@compiled
def sittings(address: int, bank: int, checkpoints: Any, banks: Any, lengths: Any) -> None:
    seat_at(address).sittings(bank, checkpoints, banks, lengths)


@dataclass
class CompiledSeat:
    """A seat's record, with as much of `Seat`'s interface as a batch uses."""

    record: Any
    is_flat: bool  # whether `FlatSeat` may play for it
    callbacks: list[Any]  # kept, because the record has only their addresses

    @classmethod
    def of(cls, seat: Seat, callers: Callers) -> "CompiledSeat":
        record, callbacks = record_of(seat), []
        for index, name in enumerate(USER_FUNCTIONS):
            if function := callers.plain(name):
                callbacks.append(Callback(function))
                plain = ctypes.cast(callbacks[-1], ctypes.c_void_p).value
                first = plain if callers.all_plain else callers.given[name].machine_code.address
                record["calls"][index :: len(USER_FUNCTIONS)] = first, plain
        is_flat = seat.bettor.kind == FLAT and not seat.table.rules[BET_ON_FIRST] and not callbacks
        return cls(record, is_flat, callbacks)

    def seeded(self, seed: int) -> "CompiledSeat":
        record = self.record.copy()
        record["table"]["deck"]["state"] = seed
        return replace(self, record=record)

    def play(self, rounds: int) -> None:
        (play_flat if self.is_flat else play)(self.record.ctypes.data, rounds)

    def trace(self, rows: Any) -> None:
        trace(self.record.ctypes.data, rows)

    def sittings(self, *arguments: Any) -> None:
        sittings(self.record.ctypes.data, *arguments)

    def __getattr__(self, name: str) -> Any:
        """A number or a list from the record, or its `tally` or `overruled`."""
        sums = {"tally": Tally, "overruled": Overruled}.get(name)
        return sums.of(self.record[name]) if sums else self.record[name].tolist()
