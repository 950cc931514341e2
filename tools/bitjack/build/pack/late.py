"""Ask for the first bet sooner: what only a round needs is compiled while the board waits.

The launcher loads one such piece in the place of each sleep(). Until then, each function that the
early code names has a stand-in, which loads all that is left. So the choice affects only speed.
"""

import ast
from collections.abc import Collection

from bitjack.build.compile import tree
from bitjack.build.compile.layout import SET_UP, START, can_go_anywhere
from bitjack.build.compile.passes.shake import is_protocol
from bitjack.build.compile.size import size
from bitjack.build.compile.tree import Block
from bitjack.build.compile.uses import Uses
from bitjack.build.pack.parts import LARGE, ON_DEMAND, Split

WHEN_IDLE = "<launcher>.when_idle"  # makes a sleep() that loads these parts first
METHOD = "<launcher>.method"  # each method has this name, until it is put in its class


def set_aside(made: Split, entries: Collection[str]) -> Block:
    """Take out of the resident code the `entries`, and whatever only they or the parts need.

    An entry is a function's full name, or a dot and the name of a method.
    """
    uses = Uses(made.resident)
    units: dict[str, Block] = {}  # the functions or methods of each name
    homes: dict[ast.stmt, ast.ClassDef] = {}
    for step in made.resident:
        name = tree.named(step) or ""
        if name in (START, SET_UP) or not uses.is_stable(name):
            continue
        if isinstance(step, ast.ClassDef):
            for method in filter(_can_be_added, step.body):
                units.setdefault(tree.named(method) or "", []).append(method)
                homes[method] = step
        elif can_go_anywhere(step):
            units[name] = [step]
    movable = {unit for named in units.values() for unit in named}
    fixed = [m for step in made.resident for m in _members(step) if m not in movable]
    start_up = [step for step in fixed if tree.named(step) != START]
    at_start = _mentioned(start_up, units, ())
    early = at_start | _mentioned(fixed, units, entries)
    stood_in = [
        unit for name in entries if name in early - at_start for unit in units.get(name, [])
    ]

    # A function replaces its stand-in, so all that it calls must be there before it.
    unnamed = [unit for name, named in units.items() if name not in early for unit in named]
    late: Block = []
    for unit in sorted(unnamed, key=size, reverse=True) + sorted(stood_in, key=size, reverse=True):
        home, name = homes.get(unit), tree.named(unit) or ""
        (home.body if home else made.resident).remove(unit)
        late.append(unit)
        if home:
            tree.set_name(unit, f"{home.name}{name}" if unit in stood_in else METHOD)
            late.append(_assigned(home, name, tree.load(tree.named(unit) or ""), unit))
        if unit in stood_in:
            call = ast.Call(tree.load(ON_DEMAND), [tree.load(tree.named(unit) or "")], [])
            made.calls[call] = []
            made.resident.append(_assigned(home, name, call, unit))
    return late


def method_by_method(part: Block) -> Block:
    """A large class needs too much room to compile whole, so its methods are added afterwards."""
    steps: Block = []
    for step in part:
        steps.append(step)
        if isinstance(step, ast.ClassDef) and size(step) > LARGE:
            for method in list(filter(_can_be_added, step.body)):
                step.body.remove(method)
                steps += [
                    method,
                    _assigned(step, tree.named(method) or "", tree.load(METHOD), method),
                ]
                tree.set_name(method, METHOD)
    return steps


def _can_be_added(member: ast.stmt) -> bool:
    return can_go_anywhere(member) and not is_protocol((tree.named(member) or "")[1:])


def _assigned(home: ast.ClassDef | None, name: str, value: ast.expr, at: ast.stmt) -> ast.stmt:
    if not home:
        return tree.assign(name, value, at)
    place = ast.Attribute(tree.load(home.name), name.removeprefix("."), ast.Store())
    return tree.at(at, ast.Assign([place], value))


def _members(step: ast.stmt) -> Block:
    return step.body if isinstance(step, ast.ClassDef) else [step]


def _mentioned(roots: Block, units: dict[str, Block], closed: Collection[str]) -> set[str]:
    """Every name and .attribute that the roots lead to, without looking inside the `closed`."""
    found, waiting = set[str](), list(roots)
    while waiting:
        step = waiting.pop()
        attributes = [f".{n.attr}" for n in tree.walk(step) if isinstance(n, ast.Attribute)]
        for name in {*tree.names(step), *attributes} - found:
            found.add(name)
            waiting += [] if name in closed else units.get(name, [])
    return found


def hook_sleep(resident: Block) -> ast.Call:
    """Add the step that hands sleep() to the launcher. Its call still lacks the parts' numbers."""
    aliases = [node for node in tree.walk(*resident) if isinstance(node, ast.alias)]
    sleep = next(alias.asname or "" for alias in aliases if alias.name == "sleep")
    call = ast.Call(tree.load(WHEN_IDLE), [tree.load(sleep)], [])
    resident.append(tree.assign(sleep, call, ast.Pass()))
    return call
