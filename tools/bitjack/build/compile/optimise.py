"""Run the passes over a linked program until they find no more to do."""

from bitjack.build.compile import check, tree
from bitjack.build.compile.effects import Effects
from bitjack.build.compile.link import link
from bitjack.build.compile.locations import Locations
from bitjack.build.compile.passes.arguments import drop_needless_parameters
from bitjack.build.compile.passes.flatten import flatten
from bitjack.build.compile.passes.forward import forward
from bitjack.build.compile.passes.inline import inline
from bitjack.build.compile.passes.localise import localise
from bitjack.build.compile.passes.methods import methods_to_functions
from bitjack.build.compile.passes.propagate import propagate
from bitjack.build.compile.passes.shake import shake
from bitjack.build.compile.passes.tidy import tidy
from bitjack.build.compile.rename import free_kept_names
from bitjack.build.compile.uses import Linked
from bitjack.build.gather import Program
from bitjack.build.pack import parts
from bitjack.build.runtime import runtime
from bitjack.errors import SourceError

# A V1 is short of heap, and a V2 of room for the source text.
FUNCTION_COST = {"v1": 20, "v2": 10}  # of having one, beside its body
ROUNDS = {"v1": 12, "v2": 2}


def checked(program: Program, board: str, locations: Locations) -> tuple[Linked, list[SourceError]]:
    """The program without its dead code, and the faults in what is left."""
    linked = link(program, runtime(board), locations)
    _drop_dead_code(linked)
    return linked, check.names(linked, locations)


def optimised(
    program: Program, board: str, locations: Locations, on_demand: bool
) -> tuple[Linked, parts.Modules]:
    linked, errors = checked(program, board, locations)
    if errors:
        raise errors[0]
    modules = parts.find_modules(linked) if on_demand else parts.Modules()
    if modules.entered:
        _drop_dead_code(linked)  # again, so that no function is called through an imported alias
        parts.mark_entries(linked, modules.entered)
    previous_size = None
    for _ in range(ROUNDS[board]):
        flatten(linked)
        methods_to_functions(linked)
        _clean_up(linked, modules)
        inline(linked, FUNCTION_COST[board], modules.in_parts)
        size = len(tree.walk(*linked.body))
        if size == previous_size:
            break
        previous_size = size
    _clean_up(linked, modules)
    if board == "v1":
        localise(linked.body)
    free_kept_names(linked)
    return linked, modules


def _clean_up(linked: Linked, modules: parts.Modules) -> None:
    _drop_dead_code(linked)
    effects = Effects(linked)
    drop_needless_parameters(effects)
    forward(linked, effects, modules.in_parts)
    tidy(linked, effects)


def _drop_dead_code(linked: Linked) -> None:
    effects = Effects(linked)  # slow to make, and the second pass needs nothing that goes stale
    propagate(linked, effects)
    shake(linked, effects)
