"""Let locals that are never in use at the same time share one name, and so one slot.

Inlining gives a function many short-lived locals. Each slot is heap while the function runs,
keeps its last value from being collected, and past the sixteenth costs an extra byte a use.
"""

import ast
from collections import defaultdict
from collections.abc import Collection

from bitjack.build.compile import tree
from bitjack.build.compile.tree import LOOPS, SCOPES


def share_slots(function: ast.AST, alone: Collection[str]) -> list[list[str]]:
    """Every local in the function, in groups that can share. Those `alone` share with none."""
    nodes = tree.walk(function)
    order: dict[ast.AST, float] = {node: index for index, node in enumerate(nodes)}
    copies: dict[str, str] = {}
    for node in nodes:
        match node:
            case ast.Assign(targets=[ast.Name(id=name) as target], value=value):
                order[target] = order[tree.walk(value)[-1]] + 0.5  # stored after its value
                if isinstance(value, ast.Name):
                    copies.setdefault(name, value.id)
    nodes.sort(key=order.__getitem__)
    parameters = {node.arg for node in nodes if isinstance(node, ast.arg)}
    mentions: dict[str, list[float]] = defaultdict(list)
    for node in nodes:
        if tree.is_local(name := tree.named(node) or ""):
            mentions[name].append(order[node])
    # A closure may read its variables at any time, and an unset variable must stay unset.
    inner = [node for node in nodes[1:] if isinstance(node, SCOPES)]
    fixed = {*alone, *tree.names(*inner), *filter(tree.may_be_unbound, mentions)}
    loops = [(order[n], _end(n, order)) for n in nodes if isinstance(n, LOOPS)]
    fresh = _starts_afresh(function, order, mentions)

    slots: list[tuple[list[str], float]] = []  # who shares it, and when the last of them ends
    for start, end, name in sorted(_life(n, mentions[n], loops, n in fresh) for n in mentions):
        vacant = [n for n, (_, busy) in enumerate(slots) if busy < start]
        # Prefer the slot of the local that this one is copied from: the copy becomes `a = a`.
        free = max(vacant, key=lambda n: slots[n][0][-1] == copies.get(name), default=None)
        if name in parameters or name in fixed or free is None:
            slots.append(([name], float("inf") if name in fixed else end))
        else:
            slots[free] = (slots[free][0] + [name], end)
    return [sharers for sharers, _ in slots]


def _end(node: ast.AST, order: dict[ast.AST, float]) -> float:
    return max(map(order.__getitem__, tree.walk(node)))


def _life(
    name: str, mentions: list[float], loops: list[tuple[float, float]], fresh: bool
) -> tuple[float, float, str]:
    """From first mention to last, and all round any loop that a value may be carried through."""
    start, end = mentions[0], mentions[-1]
    for top, bottom in loops:
        encloses = top <= mentions[0] and mentions[-1] <= bottom
        if any(top <= mention <= bottom for mention in mentions) and not (encloses and fresh):
            start, end = min(start, top), max(end, bottom)
    return start, end, name


def _starts_afresh(
    function: ast.AST, order: dict[ast.AST, float], mentions: dict[str, list[float]]
) -> set[str]:
    """The locals that are always assigned anew before they are read, however often we loop."""
    found = set()
    for block in tree.blocks([function]) if isinstance(function, ast.stmt) else []:
        for statement in block:
            match statement:
                case ast.Assign(targets=[ast.Name(id=name) as target], value=value):
                    if (
                        mentions.get(name, [-1])[0] == order[target]
                        and mentions[name][-1] <= _end(block[-1], order)
                        and name not in tree.names(value)
                    ):
                        found.add(name)
    return found
