"""Drop the parameters that are never read, or that every call gives the same constant.

def show(picture, brightness=1)   ->   def show(picture): brightness = 1
"""

import ast

from bitjack.build import tree
from bitjack.build.census import Census, Linked
from bitjack.build.effects import is_inert


def arguments(linked: Linked) -> None:
    census = Census(linked.body)
    for name, function in census.functions.items():
        calls = census.calls[name]
        if calls and census.only_called(name) and positional(function, census):
            for place in reversed(range(len(function.args.args))):
                _simplify(function, calls, place, census)
            _restore_defaults(function, calls)


def _simplify(function: ast.FunctionDef, calls: list[ast.Call], place: int, census: Census) -> None:
    name = function.args.args[place].arg
    passed = [call.args[place] for call in calls]
    first = passed[0]
    fixed = isinstance(first, ast.Constant) or (
        isinstance(first, ast.Name) and census.is_stable(first.id)
    )
    if fixed and all(ast.dump(other) == ast.dump(first) for other in passed):
        function.body.insert(0, tree.assign(name, first, function))
    elif census.reads[name] or census.updates[name] or not all(map(is_inert, passed)):
        return
    drop_parameter(function, calls, place)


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


def _restore_defaults(function: ast.FunctionDef, calls: list[ast.Call]) -> None:
    """A default costs a function 16 bytes of heap, so it stays only if many calls rely on it."""
    signature = function.args
    kept = 0
    for back, default in enumerate(reversed(signature.defaults)):
        length = len(signature.args) - back
        relying = [
            call
            for call in calls
            if len(call.args) == length and ast.dump(call.args[-1]) == ast.dump(default)
        ]
        if len(relying) < 8:
            break
        kept += 1
        for call in relying:
            call.args.pop()
    signature.defaults = signature.defaults[len(signature.defaults) - kept :]
