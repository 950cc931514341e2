"""Make a big program's buffers when it starts, and not while it loads.

A V1's parser needs about 1 KB in one piece. Once the last function is compiled, the deck and the
font can have that room.
"""

import ast
from collections.abc import Collection

from bitjack.build.compile import tree
from bitjack.build.compile.tree import Block
from bitjack.build.compile.uses import Uses

MAKERS = {"bytearray", "bytes", "range"}


def defer_buffers(steps: Block, data_files: Collection[str]) -> None:
    """The buffers move to the top of the last step, which is the function that starts it all."""
    *early, start = steps
    assert isinstance(start, ast.FunctionDef)
    uses = Uses(steps)
    buffers = {name: step for step in early if (name := _buffer(step, uses, data_files))}
    others = [s for s in early if s not in buffers.values() and s not in uses.functions.values()]
    wanted = uses.reachable(others)
    # Large buffers must be made while there is room. A game's own, which come last, are largest.
    late = [step for name, step in reversed(buffers.items()) if name not in wanted]
    steps[:] = [step for step in steps if step not in late]
    start.body[:0] = late


def _buffer(step: ast.stmt, uses: Uses, data_files: Collection[str]) -> str | None:
    """The variable that the step sets, if it makes a buffer from constants or from our own file."""
    match step:
        case ast.Assign(targets=[ast.Name(id=name)], value=ast.Call() as call):
            makers = MAKERS
            match call.func:
                case ast.Attribute(ast.Call(args=[ast.Constant(value=file), *_]), "read"):
                    makers = {"open"} if file in data_files else set()
            used = set(tree.names(call))
            if tree.is_global(name) and used <= makers and all(map(uses.is_stable, used)):
                return name if uses.is_stable(name) else None
    return None
