"""Rearrange a function's body so that it needs no `return`, and can be inlined.

if done: return 1          if done: result = 1
work()               ->    else:
return 2                       work(); result = 2
"""

import ast

from bitjack.build.compile import tree
from bitjack.build.compile.tree import LOOPS, Block


class _Tangled(Exception):
    """There is no way to do it without a flag, or without copying code."""


def without_returns(body: Block, result: str | None, origin: ast.stmt) -> Block | None:
    """The body, leaving what it returns in the variable `result`. It is changed in place."""
    if result and not tree.jumps_away(body):
        body = [*body, tree.at(origin, ast.Return())]
    try:
        return _straighten(body, result)
    except _Tangled:
        return None


def _returns(block: Block) -> bool:
    return ast.Return in map(type, tree.statements(block))


def _straighten(block: Block, result: str | None) -> Block:
    index = next((n for n, statement in enumerate(block) if _returns([statement])), None)
    if index is None:
        return block
    statement, rest = block[index], block[index + 1 :]
    if isinstance(statement, ast.Return):
        return block[:index] + _keep(statement, result)
    if isinstance(statement, ast.If):
        # What follows the `if` moves into whichever branch would have reached it.
        going_on = [b for b in (statement.body, statement.orelse) if not tree.jumps_away(b)]
        if len(going_on) > 1 and len(tree.walk(*rest)) > 3:
            raise _Tangled
        for branch in going_on:
            branch += map(tree.clone, rest)
        statement.body = _straighten(statement.body, result)
        statement.orelse = _straighten(statement.orelse, result)
    elif isinstance(statement, LOOPS):
        # A return becomes a break, which skips the loop's `else`; so what follows moves there.
        if rest and tree.contains(statement.body, [ast.Break], skip=LOOPS):
            raise _Tangled
        _break_out(statement.body, result)
        statement.orelse = _straighten(statement.orelse + rest, result)
    else:
        raise _Tangled
    return block[: index + 1]


def _break_out(block: Block, result: str | None) -> None:
    for index, statement in enumerate(block):
        if isinstance(statement, ast.Return):
            block[index:] = [*_keep(statement, result), tree.at(statement, ast.Break())]
            return
        if _returns([statement]):
            if isinstance(statement, (*LOOPS, ast.With)) or getattr(statement, "finalbody", None):
                raise _Tangled
            for inner in tree.inner_blocks(statement):
                _break_out(inner, result)


def _keep(statement: ast.Return, result: str | None) -> Block:
    if result:
        return [tree.assign(result, statement.value or ast.Constant(None), statement)]
    return [tree.at(statement, ast.Expr(statement.value))] if statement.value else []
