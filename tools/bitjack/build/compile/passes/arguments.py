"""Rewrite the arguments of every call of a function, for `flatten` and `inline`."""

import ast

from bitjack.build.compile import tree
from bitjack.build.compile.uses import Uses


def drop_parameter(function: ast.FunctionDef, calls: list[ast.Call], index: int) -> None:
    signature = function.args
    default = index - len(signature.args) + len(signature.defaults)
    if default >= 0:
        del signature.defaults[default]
    del signature.args[index]
    for call in calls:
        del call.args[index]


def positional(function: ast.FunctionDef, uses: Uses) -> bool:
    """Make every call of a function pass every argument, in order. Says whether that worked."""
    signature = function.args
    if signature.vararg or signature.kwarg or signature.kwonlyargs:
        return False
    calls = uses.calls[function.name]
    spelled_out = [_in_order(signature, call, uses) for call in calls]
    if None in spelled_out:
        return False
    for call, values in zip(calls, spelled_out, strict=True):
        call.args, call.keywords = values or [], []
    return True


def _in_order(signature: ast.arguments, call: ast.Call, uses: Uses) -> list[ast.expr] | None:
    if len(call.args) > len(signature.args):
        return None
    values, keywords = list(call.args), list(call.keywords)
    for index in range(len(values), len(signature.args)):
        default = index - len(signature.args) + len(signature.defaults)
        if keywords and keywords[0].arg == tree.spelling(signature.args[index].arg):
            values.append(keywords.pop(0).value)
        elif default >= 0 and _is_fixed(signature.defaults[default], uses):
            values.append(tree.clone(signature.defaults[default]))
        else:
            return None
    return None if keywords else values


def _is_fixed(node: ast.expr, uses: Uses) -> bool:
    if isinstance(node, ast.Name):
        # Not a function: copying its name into calls would add reads that `uses` has not counted.
        return uses.is_stable(node.id) and node.id not in uses.functions
    return tree.is_shared(node)
