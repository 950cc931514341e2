"""Keep the code that is seldom wanted out of a V2's heap.

A module that the program imports only inside functions is a part. A call into it goes through the
launcher, which loads the function and what it alone needs, calls it, and frees them again.
"""

import ast
from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass

from bitjack.build.compile import tree
from bitjack.build.compile.effects import is_inert
from bitjack.build.compile.layout import can_go_anywhere
from bitjack.build.compile.passes.shake import is_protocol
from bitjack.build.compile.size import size
from bitjack.build.compile.tree import Block
from bitjack.build.compile.uses import Linked, Uses

ON_DEMAND = "<launcher>.on_demand"  # makes a function that loads, calls and frees another
METHOD = "<launcher>.method"  # each method has this name, until it is put in its class
LARGE = 170  # bytes of bytecode above which a function is a part by itself
FIRST_CODE = 39  # added to a part's number, to make a printable character of it
NOT_INTERNED = 11  # a board keeps any shorter literal on its heap for good, so ours are padded
CHANGEABLE = (ast.List, ast.Dict, ast.Set, *tree.COMPREHENSIONS)


@dataclass(frozen=True)
class Modules:
    entered: frozenset[tuple[str, str]] = frozenset()  # an importer, and the part that it imports
    in_parts: frozenset[str] = frozenset()  # the modules that are not imported at start-up


@dataclass
class Split:
    resident: Block
    parts: list[Block]  # what several functions share is a part of its own
    calls: dict[ast.Call, list[int]]  # each call of ON_DEMAND, and the parts that it needs, from 1


def find_modules(linked: Linked) -> Modules:
    entry = next(iter(linked.imports))
    resident, waiting = set[str](), [entry]
    while waiting:
        if (module := waiting.pop()) not in resident:
            resident.add(module)
            waiting += linked.imports[module].at_start
    entered = {
        (module, part)
        for module, imports in linked.imports.items()
        for part in imports.anywhere
        if part not in resident and part not in imports.at_start
    }
    return Modules(frozenset(entered), frozenset(linked.imports.keys() - resident))


def mark_entries(linked: Linked, entered: Collection[tuple[str, str]]) -> None:
    """Have importers call `ON_DEMAND(function)`, which also keeps it from being inlined."""
    uses = Uses(linked.body)
    functions = uses.functions
    entries: dict[str, str] = {}
    for statement in linked.body:
        home = tree.module_of(_defined(statement) or "")
        for node in uses.nodes_in[statement]:
            match node:
                case ast.Name(id=name) if (
                    name in functions and (home, tree.module_of(name)) in entered
                ):
                    node.id = entries.setdefault(name, f"{name}<on demand>")
    for name, stand_in in entries.items():
        call = ast.Call(tree.load(ON_DEMAND), [tree.load(name)], [])
        place = linked.body.index(functions[name]) + 1
        linked.body.insert(place, tree.assign(stand_in, call, functions[name]))


def _defined(step: ast.stmt) -> str | None:
    match step:
        case ast.Assign(targets=[ast.Name(id=name)]):
            return name
    return tree.named(step)


def _on_demand_call(step: ast.stmt) -> ast.Call | None:
    match step:
        case ast.Assign(value=ast.Call(func=ast.Name(id=name)) as call) if name == ON_DEMAND:
            return call
    return None


def split(steps: Block, modules: Modules) -> Split:
    """The last step is the function that starts the program."""
    uses = Uses(steps)
    movable = {
        name: step
        for step in steps[:-1]
        if (name := _defined(step)) and uses.is_stable(name) and _can_repeat(step, modules)
    }
    fixed = [step for step in steps if movable.get(_defined(step) or "") is not step]
    needs_of = _direct_needs(uses, movable)
    resident = _reach(fixed, needs_of)
    calls = [call for step in steps if (call := _on_demand_call(step))]
    needs = [
        _reach([movable[tree.named(call.args[0]) or ""]], needs_of) - resident for call in calls
    ]
    groups: dict[tuple[int, ...], Block] = {}  # by the calls that need them
    large: list[tuple[tuple[int, ...], Block]] = []
    for step in steps:
        if users := tuple(n for n, needed in enumerate(needs) if step in needed):
            if can_go_anywhere(step) and size(step) > LARGE:
                large.append((users, [step]))
            else:
                groups.setdefault(users, []).append(step)
    # Large functions load first, while the heap has most room to compile them. The groups follow,
    # the most widely shared first. That puts each after the groups that it uses, since every call
    # that needs a group also needs those.
    order = sorted(large, key=lambda part: -size(*part[1]))
    order += sorted(groups.items(), key=lambda part: -len(part[0]))
    return Split(
        [step for step in steps if step in resident],
        [part for _, part in order],
        {
            call: [number for number, (users, _) in enumerate(order, 1) if n in users]
            for n, call in enumerate(calls)
        },
    )


def _can_repeat(step: ast.stmt, modules: Modules) -> bool:
    """Whether the step may run at each opening, instead of once at the start."""
    in_a_part = tree.module_of(_defined(step) or "") in modules.in_parts
    match step:
        case ast.FunctionDef(decorator_list=[], args=arguments):
            return in_a_part or all(
                type(value) is ast.Constant for value in tree.defaults(arguments)
            )
        case ast.ClassDef(body=members):
            return all(isinstance(member, ast.FunctionDef) for member in members)
        case ast.Assign(value=ast.Call(func=ast.Name(id="bytearray" | "dict" | "list" | "set"))):
            return False
        case ast.Assign(value=ast.Call()):
            return in_a_part
        case ast.Assign(value=value) if not tree.contains([value], CHANGEABLE):
            return in_a_part or is_inert(value) and not tree.names(value)
    return False


def _direct_needs(uses: Uses, movable: dict[str, ast.stmt]) -> dict[ast.stmt, Block]:
    """The movable steps that each step needs, without going through the launcher.

    An object can outlive the call that made it, so code that calls a method needs the method's
    class too. We know which class that is when only one has a method of that name.
    """
    owners = defaultdict[str | None, Block](list)
    for step in uses.body:
        for member in step.body if isinstance(step, ast.ClassDef) else ():
            owners[tree.named(member)].append(step)
    needs_of: dict[ast.stmt, Block] = {}
    for step, nodes in uses.nodes_in.items():
        attributes = {f".{n.attr}" for n in nodes if isinstance(n, ast.Attribute)}
        classes = [owners[name][0] for name in attributes if len(owners[name]) == 1]
        named = [movable[name] for name in tree.names_among(nodes) if name in movable]
        needs_of[step] = [] if _on_demand_call(step) else named + classes
    return needs_of


def _reach(roots: Block, needs_of: dict[ast.stmt, Block]) -> set[ast.stmt]:
    found, waiting = set[ast.stmt](), list(roots)
    while waiting:
        if (step := waiting.pop()) not in found:
            found.add(step)
            waiting += needs_of[step]
    return found


def method_by_method(part: Block) -> Block:
    """A large class needs too much room to compile whole, so its methods are added afterwards."""
    steps: Block = []
    for step in part:
        steps.append(step)
        if isinstance(step, ast.ClassDef) and size(step) > LARGE:
            for method in list(filter(can_go_anywhere, step.body)):
                if not is_protocol(name := (tree.named(method) or "").removeprefix(".")):
                    step.body.remove(method)
                    place = ast.Attribute(tree.load(step.name), name, ast.Store())
                    steps += [method, tree.at(method, ast.Assign([place], tree.load(METHOD)))]
                    tree.set_name(method, METHOD)
    return steps


def tell_launcher(made: Split, list_name: str) -> None:
    """Do this after renaming, since the launcher goes by the names that the board sees."""
    for call, numbers in made.calls.items():
        call.args = [ast.Constant(tree.named(call.args[0]))]
        codes = bytes(n + FIRST_CODE for n in numbers)
        call.args.append(ast.Constant(codes.ljust(NOT_INTERNED, bytes([FIRST_CODE]))))
    for part in made.parts:
        names = list(dict.fromkeys(filter(None, map(_defined, part))))
        listed = " ".join(names).ljust(NOT_INTERNED if names[1:] else 0)
        part.append(tree.assign(list_name, ast.Constant(listed), ast.Pass()))
