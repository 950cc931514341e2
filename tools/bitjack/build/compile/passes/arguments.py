"""Rewrite the arguments of every call of a function, for `flatten` and `inline`."""

import ast

from bitjack.build.compile import tree
from bitjack.build.compile.uses import Census


def drop_parameter(function: ast.FunctionDef, calls: list[ast.Call], place: int) -> None:
    signature = function.args
    default = place - len(signature.args) + len(signature.defaults)
    if default >= 0:
        del signature.defaults[default]
    del signature.args[place]
    for call in calls:
        del call.args[place]


def positional(function: ast.FunctionDef, census: Census) -> bool:
    """Make every call of a function pass every argument, in order. Says whether that worked."""
    signature = function.args
    if signature.vararg or signature.kwarg or signature.kwonlyargs:
        return False
    calls = census.calls[function.name]
    spelled_out = [_in_order(signature, call, census) for call in calls]
    if None in spelled_out:
        return False
    for call, values in zip(calls, spelled_out, strict=True):
        call.args, call.keywords = values or [], []
    return True


def _in_order(signature: ast.arguments, call: ast.Call, census: Census) -> list[ast.expr] | None:
    if len(call.args) > len(signature.args):
        return None
    values, keywords = list(call.args), list(call.keywords)
    for place in range(len(values), len(signature.args)):
        default = place - len(signature.args) + len(signature.defaults)
        if keywords and keywords[0].arg == tree.spelling(signature.args[place].arg):
            values.append(keywords.pop(0).value)
        elif default >= 0 and _is_fixed(signature.defaults[default], census):
            values.append(tree.clone(signature.defaults[default]))
        else:
            return None
    return None if keywords else values


def _is_fixed(node: ast.expr, census: Census) -> bool:
    if isinstance(node, ast.Name):  # a function's new uses would be missing from the census
        return census.is_stable(node.id) and node.id not in census.functions
    return isinstance(node, ast.Constant)
