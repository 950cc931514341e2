"""Compile a program's source to an edition: the pieces of text that one board runs."""

import ast
from dataclasses import dataclass
from itertools import chain

from bitjack.build.compile import depth, emit, tree
from bitjack.build.compile.emit import Piece
from bitjack.build.compile.layout import START, largest_first, lasting_size, lay_out, smallest_last
from bitjack.build.compile.locations import Locations
from bitjack.build.compile.optimise import optimised
from bitjack.build.compile.passes.defer_buffers import defer_buffers
from bitjack.build.compile.passes.strings_to_file import strings_to_file
from bitjack.build.compile.rename import rename
from bitjack.build.compile.size import size
from bitjack.build.gather import Program
from bitjack.build.pack import parts
from bitjack.build.runtime import runtime
from bitjack.errors import UserError

ROOMY = 2500  # bytes of bytecode; above this, a V1 is short of heap and must keep strings in files
FULL = 4300  # by `lasting_size`; about here, games run out of memory on an emulated V1
# In a program with parts, this many globals get short names. The rest get names from the ROM, which
# take no heap: without that, the Ride's last leg would not fit.
SHORT_NAMES = 70
START_NAME = "__main__"
ON_DEMAND_NAME = "__part__"


@dataclass(frozen=True)
class Edition:
    pieces: list[Piece]  # run these in order, in one namespace, and then call START_NAME
    names: int  # how many globals they make
    data: dict[str, bytes]
    locations: Locations
    calls: list[str]  # the deepest chain of calls
    parts: list[list[Piece]]  # loaded on demand; each sets START_NAME to the names that it made


@tree.collector_paused()
def compile_program(
    program: Program,
    board: str,
    shared_strings: tuple[str, ...] = (),
    short_of_heap: bool = False,
    on_demand: bool = False,
) -> Edition:
    """`short_of_heap` gives a V2 a V1's names, which save heap but take more room as text.

    `on_demand` makes parts of the modules that are imported only inside functions.
    """
    locations = Locations()
    linked, modules = optimised(program, board, locations, on_demand)
    steps = lay_out(depth.with_room(linked.body, board, is_own=bool(program.own)))
    data = _data_files(steps, program)
    crowded = board == "v1" and size(*steps) > ROOMY
    by_line = bool(program.own) and not crowded  # each line costs a byte of heap
    if crowded:
        depth.check(steps, board, locations)  # while it can still see what each string formats
        defer_buffers(steps, data)
        data |= strings_to_file(
            steps, runtime(board), depth.at_the_limit(steps, board), shared_strings
        )
    if program.own and board == "v1" and (excess := lasting_size(steps) - FULL) > 0:
        problem = f"is probably too big for a V1's memory: cut about {excess // 6 + 1} lines"
        locations.warnings.append(UserError(f"{program.paths[program.entry]} {problem}"))
    calls = depth.check(steps, board, locations)
    if board == "v1":
        steps = largest_first(steps)
    split = parts.split(steps, modules) if modules.entered else parts.Split(steps, [], {})
    tight = board == "v2" and (on_demand or short_of_heap)
    if tight:
        split.resident = smallest_last(split.resident)
    if split.parts:
        split.parts = list(map(parts.method_by_method, split.parts))
        steps = [*split.resident, *chain(*split.parts)]
    emit.declare_globals(steps)
    names = len(set(filter(tree.is_global, tree.names(*steps))))
    fixed = {START: START_NAME, parts.ON_DEMAND: ON_DEMAND_NAME}
    shortest = SHORT_NAMES if on_demand else 0
    rename(steps, linked, fixed, from_rom=tight or board == "v1", shortest=shortest)
    parts.tell_launcher(split, START_NAME)
    in_parts = [emit.pieces(part, "part") for part in split.parts]
    data |= program.own_data
    resident = emit.pieces(split.resident, "tight" if tight else board, by_line)
    return Edition(resident, names, data, locations, calls, in_parts)


def _data_files(steps: tree.Block, program: Program) -> dict[str, bytes]:
    """The files whose names the program still mentions."""
    strings = {node.value for node in tree.walk(*steps) if isinstance(node, ast.Constant)}
    return {name: data for name, data in program.data.items() if name in strings}
