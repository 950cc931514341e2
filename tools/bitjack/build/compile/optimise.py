"""Run the passes over a linked program until they find no more to do."""

from dataclasses import replace

from bitjack.build.compile import check, tree
from bitjack.build.compile.link import link
from bitjack.build.compile.locations import Locations
from bitjack.build.compile.passes.flatten import flatten
from bitjack.build.compile.passes.forward import forward
from bitjack.build.compile.passes.inline import Costs, inline
from bitjack.build.compile.passes.localise import localise
from bitjack.build.compile.passes.propagate import propagate
from bitjack.build.compile.passes.shake import shake
from bitjack.build.compile.passes.tidy import tidy
from bitjack.build.compile.uses import Linked
from bitjack.build.gather import Program
from bitjack.build.pack import parts
from bitjack.build.runtime import runtime

# A V1 is short of heap, and a V2 of room for the source text.
COSTS = {"v1": Costs(function=20, largest=900), "v2": Costs(function=10, largest=900)}
ROUNDS = {"v1": 12, "v2": 2}


def optimised(
    program: Program, board: str, locations: Locations, modules: parts.Modules = parts.NO_PARTS
) -> Linked:
    linked = link(program, runtime(board), locations)
    propagate(linked)
    shake(linked)
    check.on_board(linked, board, locations)
    if modules.entered:
        propagate(linked)  # again, so that no function is called through an imported alias
        parts.mark_entries(linked, modules.entered)
    previous_size = None
    for _ in range(ROUNDS[board]):
        flatten(linked)
        _clean_up(linked, modules)
        inline(linked, replace(COSTS[board], in_parts=modules.in_parts))
        size = len(tree.walk(*linked.body))
        if size == previous_size:
            break
        previous_size = size
    _clean_up(linked, modules)
    if board == "v1":
        localise(linked.body)
    return linked


def _clean_up(linked: Linked, modules: parts.Modules) -> None:
    propagate(linked)
    shake(linked)
    forward(linked, modules.in_parts)
    tidy(linked)
