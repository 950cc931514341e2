"""Drop the parameters that a function has no need of. `flatten` and `inline` share the tools.

def show(picture, brightness=1): ...; show(3); show(4)   ->   def show(picture): brightness = 1; ...
"""

import ast

from bitjack.build.compile import tree
from bitjack.build.compile.effects import Effects
from bitjack.build.compile.uses import Uses

WORTH_A_DEFAULT = 2  # calls that leave its argument out


def drop_needless_parameters(effects: Effects) -> None:
    """Those that are never read, and those to which every call gives the same value."""
    uses = effects.uses
    for name, function in uses.functions.items():
        calls, signature = uses.calls[name], function.args
        omitted = sum(len(signature.args) - len(call.args) for call in calls)
        if (
            omitted > WORTH_A_DEFAULT * len(signature.defaults)
            and len({len(c.args) for c in calls}) > 1
        ):
            continue
        if not calls or not uses.only_called(name) or not positional(function, uses):
            continue
        if all(map(effects.is_inert, signature.defaults)):
            signature.defaults = []  # every call now gives them all
        for index in reversed(range(len(signature.args) - len(signature.defaults))):
            parameter = signature.args[index].arg
            first, *others = given = [call.args[index] for call in calls]
            is_used = (
                uses.reads[parameter] or uses.writes[parameter][1:] or parameter in uses.nonlocals
            )
            if _is_fixed(first, uses) and all(tree.is_same(first, one) for one in others):
                function.body.insert(0, tree.assign(parameter, first, function))
            elif is_used or not all(map(effects.is_inert, given)):
                continue
            drop_parameter(function, calls, index)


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
        return tree.is_global(node.id) and uses.is_stable(node.id) and node.id not in uses.functions
    return tree.is_shared(node)
