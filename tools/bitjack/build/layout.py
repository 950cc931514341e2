"""Arrange an optimised program as steps, which the board compiles and runs one at a time.

Top-level code is thrown away as soon as it has run, so start-up work costs no memory afterwards.
The last step, which is usually the main loop, becomes the function that the launcher calls.
"""

import ast

from bitjack.build import scopes, tree
from bitjack.build.census import Census
from bitjack.build.effects import is_inert
from bitjack.build.passes.inline import size
from bitjack.build.tree import SCOPES, Block

START = "launcher.start"


def lay_out(body: Block, functions_first: bool) -> Block:
    """With `functions_first`, the largest functions are compiled while the heap is emptiest."""
    *early, last = _groups(body) or [[]]
    steps: Block = []
    for group in early:
        if _own_locals(group):
            call = ast.Expr(ast.Call(tree.load(START), [], []))
            steps += [_as_start(group), tree.at(group[0], call)]
        else:
            steps += group
    steps = _unload([*steps, _as_start(last)])
    if functions_first:
        hoisted = [f for f in Census(steps).functions.values() if _stands_alone(f)]
        hoisted.sort(key=size, reverse=True)
        steps = [*hoisted, *(step for step in steps if step not in hoisted)]
    return steps


def _own_locals(block: Block) -> set[str]:
    """Inlining brings locals to the top level, where they need a function round them."""
    return set(filter(tree.is_local, scopes.bound(block)))


def _groups(body: Block) -> list[Block]:
    """Runs of statements that must stay together, because they share a local."""
    last_use = {name: place for place, step in enumerate(body) for name in tree.names(step)}
    groups: list[Block] = []
    end = -1
    for place, statement in enumerate(body):
        if place > end:
            groups.append([])
        groups[-1].append(statement)
        end = max([end, *(last_use[name] for name in _own_locals([statement]))])
    return groups


def _as_start(group: Block) -> ast.stmt:
    verbatim = sorted({name for name in scopes.bound(group) if not tree.is_variable(name)})
    declared: Block = [ast.Global(verbatim)] if verbatim else []
    return tree.define(START, declared + group, group[0] if group else ast.Pass())


def _unload(steps: Block) -> Block:
    """Delete each function that only the start-up code calls, once it is finished with."""
    census = Census(steps)
    for name in census.functions:
        hosts = [census.hosts[call] for call in census.calls[name]]
        one_off = all(
            host is not steps[-1]
            and (tree.named(host) == START or not isinstance(host, SCOPES))
            and not tree.contains(tree.children(host), SCOPES)
            for host in hosts
        )
        if hosts and one_off and name != START and census.only_called(name):
            after = steps.index(hosts[-1]) + 1 + (tree.named(hosts[-1]) == START)
            steps.insert(after, tree.at(hosts[-1], ast.Delete([ast.Name(name, ast.Del())])))
    return steps


def _stands_alone(function: ast.FunctionDef) -> bool:
    defaults = [*function.args.defaults, *filter(None, function.args.kw_defaults)]
    return all(is_inert(value) and not tree.names(value) for value in defaults)
