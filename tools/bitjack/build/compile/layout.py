"""Arrange an optimised program as steps, which the board compiles and runs one at a time.

Top-level code is thrown away as soon as it has run, so start-up work costs no memory afterwards.
The last step, which is usually the main loop, becomes the function that the launcher calls.
"""

import ast
from itertools import chain, takewhile

from bitjack.build.compile import scopes, tree
from bitjack.build.compile.effects import is_inert
from bitjack.build.compile.size import size
from bitjack.build.compile.tree import SCOPES, Block
from bitjack.build.compile.uses import Uses

START = "<launcher>.start"
SET_UP = "<launcher>.set_up"  # wraps start-up code; reusing one name frees the function before
READ_SCORES = "scores.read"
TREE_FOR_A_BYTE = 4  # bytes of parse tree for each one of bytecode
STACK_FOR_A_BLOCK = 50  # bytes of the parser's stack that each level of nesting takes
STACK_FOR_BRACKETS = 160
FOR_A_FUNCTION = 25  # bytes, beside its bytecode


def lay_out(body: Block) -> Block:
    *early, last = _groups(body) or [[]]
    if READ_SCORES in map(tree.named, body):
        uses = Uses(body)
        while _reads_scores(early, uses):
            last = early.pop() + last
    steps: Block = []
    for group in early:
        if _own_locals(group):
            call = ast.Expr(ast.Call(tree.load(SET_UP), [], []))
            steps += [_wrapped(SET_UP, group), tree.at(group[0], call)]
        else:
            steps += group
    return _unload([*steps, _wrapped(START, last)])


def _reads_scores(groups: list[Block], uses: Uses) -> bool:
    """Whether the start-up code after the last definition does.

    That breaks up the heap in a way that depends on what is saved, so it must wait until the whole
    program has been compiled.
    """
    tail = takewhile(lambda group: all(map(is_one_off, group)), reversed(groups))
    return READ_SCORES in uses.reachable(list(chain(*tail)))


def largest_first(steps: Block) -> Block:
    """Put first the functions that need most memory to compile, while the heap is emptiest.

    A function can be defined at any time before it is wanted, but other steps keep their order.
    """
    uses = Uses(steps)
    free = {n: f for n, f in uses.functions.items() if n != SET_UP and _stands_alone(f)}
    others = [step for step in steps if step not in free.values()]
    wanted = uses.reachable(others)
    threshold = max(map(_room_to_compile, others), default=0)
    functions = sorted(free.values(), key=_room_to_compile, reverse=True)
    early = [f for f in functions if f.name in wanted or _room_to_compile(f) > threshold]
    return [*early, *others, *(function for function in functions if function not in early)]


def smallest_last(steps: Block) -> Block:
    """Put the start-up code first, so that the title shows soon. Then the rest, largest first.

    By the end the free memory is in short blocks, and only small functions can be compiled.
    """
    uses = Uses(steps)
    free = {
        name: step
        for step in filter(can_go_anywhere, steps)
        if (name := tree.named(step)) and name != SET_UP and uses.is_stable(name)
    }
    waiting = [step for step in steps if step not in free.values()]
    while waiting:
        waiting += [free.pop(name) for name in tree.names(waiting.pop()) if name in free]
    late = sorted(free.values(), key=_room_to_compile, reverse=True)
    return [step for step in steps if step not in late] + late


def can_go_anywhere(step: ast.stmt) -> bool:
    """Whether it is a definition that needs no other to have been made before it."""
    if isinstance(step, ast.FunctionDef):
        return not step.decorator_list and _stands_alone(step)
    return isinstance(step, ast.ClassDef) and _only_methods(step)


def _only_methods(definition: ast.ClassDef) -> bool:
    return not (definition.bases or definition.keywords or definition.decorator_list) and all(
        isinstance(member, ast.FunctionDef) and not member.decorator_list and _stands_alone(member)
        for member in definition.body
    )


def _room_to_compile(step: ast.stmt) -> int:
    """Roughly, in bytes: the parse tree, and the parser's stack, which must be in one piece.

    A function's bytecode is stored above its parse tree. So a big function that is compiled late
    ends up in the middle of the free memory, and cuts it in two.
    """
    return TREE_FOR_A_BYTE * size(step) + parser_stack(step)


def parser_stack(node: ast.AST) -> int:
    """Roughly how many bytes of stack the board's parser needs at the deepest point."""
    own = 0
    if isinstance(node, ast.stmt):
        own = STACK_FOR_A_BLOCK
    elif isinstance(node, (ast.Call, ast.Subscript, ast.IfExp, ast.List)):
        own = STACK_FOR_BRACKETS
    return own + max(map(parser_stack, tree.children(node)), default=0)


def _own_locals(block: Block) -> set[str]:
    """Inlining brings locals to the top level, where they need a function round them."""
    return set(filter(tree.is_local, scopes.bound(block)))


def _groups(body: Block) -> list[Block]:
    """Runs of statements that must stay together, because they share a local."""
    last_use = {name: index for index, step in enumerate(body) for name in tree.names(step)}
    groups: list[Block] = []
    end = -1
    for index, statement in enumerate(body):
        if index > end:
            groups.append([])
        groups[-1].append(statement)
        end = max([end, *(last_use[name] for name in _own_locals([statement]))])
    return groups


def _wrapped(name: str, group: Block) -> ast.stmt:
    return tree.define(name, group, group[0] if group else ast.Pass())


def is_one_off(step: ast.stmt) -> bool:
    """Whether the step's code is thrown away once it has run."""
    code = tree.children(step) if tree.named(step) == SET_UP else [step]
    return not tree.contains(code, SCOPES, skip=SCOPES)


def lasting_size(steps: Block) -> int:
    """About how many bytes of code stay in memory once the program has started."""
    unloaded = {SET_UP, *tree.names(*(step for step in steps if isinstance(step, ast.Delete)))}
    lasting = [step for step in steps if not is_one_off(step) and tree.named(step) not in unloaded]
    functions = sum(isinstance(node, ast.FunctionDef) for node in tree.statements(lasting))
    return size(*lasting) + FOR_A_FUNCTION * functions


def _unload(steps: Block) -> Block:
    """Delete each function that only the start-up code calls, once it is finished with."""
    uses = Uses(steps)
    for name in dict.fromkeys([*uses.functions, SET_UP]):
        hosts = [uses.hosts[call] for call in uses.calls[name]]
        if hosts and all(map(is_one_off, hosts)) and uses.only_called(name):
            after = steps.index(hosts[-1]) + 1 + (tree.named(hosts[-1]) == SET_UP)
            steps.insert(after, tree.at(hosts[-1], ast.Delete([ast.Name(name, ast.Del())])))
    return steps


def _stands_alone(function: ast.FunctionDef) -> bool:
    """Whether its default values need nothing else to have been defined."""
    return all(is_inert(value) and not tree.names(value) for value in tree.defaults(function.args))
