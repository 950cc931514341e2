"""Put a function's body in the place of its calls, wherever that makes the program smaller.

On a V1 a function costs some 60 bytes before its first statement, and only six calls can nest.
"""

import ast
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from typing import NamedTuple

from bitjack.build.compile import tree
from bitjack.build.compile.effects import Effects, Risk, commute, is_inert, steps
from bitjack.build.compile.passes.arguments import positional
from bitjack.build.compile.passes.fold import Folder
from bitjack.build.compile.passes.returns import without_returns
from bitjack.build.compile.size import size, size_of
from bitjack.build.compile.tree import Block
from bitjack.build.compile.uses import Linked, Uses

# These would behave differently outside a function of their own.
NEED_A_FUNCTION = {ast.Yield, ast.YieldFrom, ast.Nonlocal, ast.GeneratorExp, ast.Lambda}
NEED_A_FUNCTION |= {ast.FunctionDef, ast.ClassDef}
# The board must have room to compile each function, so none may outgrow these bytes of bytecode.
LARGEST, LARGEST_IN_A_PART = 900, 260  # the second's parse tree takes about 4 KB


def inline(linked: Linked, function_cost: int, in_parts: Collection[str] = ()) -> None:
    """The modules `in_parts` are compiled on demand, when the heap is nearly full."""
    inliner = _Inliner(Effects(linked), function_cost, in_parts)
    for name in list(_callees_first(inliner.uses, inliner.uses.functions, set())):
        inliner.consider(name)


def _callees_first(uses: Uses, names: Iterable[str], seen: set[str]) -> Iterator[str]:
    for name in names:
        if name in uses.functions and name not in seen:
            seen.add(name)
            mentioned = tree.names_among(uses.nodes_in[uses.functions[name]])
            yield from _callees_first(uses, mentioned, seen)
            yield name


@dataclass
class _Change:
    """What one call turns into."""

    host: ast.stmt  # the top-level statement that holds it
    call: ast.Call
    value: ast.expr | None  # takes the call's place; None if `before` replaces the whole statement
    before: Block  # goes before the call's statement

    @cached_property
    def growth(self) -> int:
        return size(*self.before, *filter(None, [self.value])) - size(self.call)


class _Site(NamedTuple):
    """Where a call is."""

    statement: ast.stmt  # the innermost that holds it
    block: Block  # the block that holds that statement
    in_class: bool


class _Inliner:
    def __init__(self, effects: Effects, function_cost: int, in_parts: Collection[str]) -> None:
        self.effects, self.uses = effects, effects.uses
        self.function_cost, self.in_parts = function_cost, in_parts
        self.stale: set[str] = set()  # their calls have moved since `uses` was counted
        self.sites: dict[ast.stmt, dict[ast.AST, _Site]] = {}  # in each host, until it changes

    def consider(self, name: str) -> None:
        function, calls = self.uses.functions[name], self.uses.calls[name]
        hosts = [self.uses.hosts[call] for call in calls]
        if name in self.stale or not calls or function in hosts or not self.uses.only_called(name):
            return
        nodes = tree.walk(*function.body)
        if not NEED_A_FUNCTION.isdisjoint(map(type, nodes)) or any(map(_sets_unbound_local, nodes)):
            return
        body_size = size_of(nodes)
        saving = self.function_cost + body_size
        if max(0, len(calls) - 3) * (body_size - 12) > saving:
            return  # so many copies cannot be smaller, and working out each one is slow
        if not positional(function, self.uses):
            return
        if any(name in tree.names(*call.args) for call in calls):
            return
        possible: list[_Change] = []
        least_growth = -size(*calls)  # a lower bound, as if the calls not yet tried would vanish
        for call in calls:
            change = self._change(function, call)
            if not change:
                return
            least_growth += change.growth + size(call)
            if least_growth >= saving:
                return
            possible.append(change)
        if self._pays(possible):
            self.stale.update(tree.names(*function.body, *calls))
            for change in possible:
                self._make(change)
            self.uses.body.remove(function)

    def _pays(self, changes: list[_Change]) -> bool:
        for host in {change.host for change in changes}:
            growth = sum(change.growth for change in changes if change.host is host)
            is_in_a_part = tree.module_of(tree.named(host) or "") in self.in_parts
            if growth > 8 and size(host) + growth > (
                LARGEST_IN_A_PART if is_in_a_part else LARGEST
            ):
                return False
        # Each body must run first in its statement, so a statement can take only one.
        statements = [self._sites(c.host)[c.call].statement for c in changes if c.before]
        return len(set(statements)) == len(statements)

    def _change(self, function: ast.FunctionDef, call: ast.Call) -> _Change | None:
        host = self.uses.hosts[call]
        if host not in self.uses.body or call not in self._sites(host):
            return None
        ways = [self._in_place(function, host, call)]
        if not (ways[0] and all(map(_is_atom, call.args))):
            ways.append(self._before(function, host, call))
        return min(filter(None, ways), key=lambda way: way.growth, default=None)

    def _in_place(
        self, function: ast.FunctionDef, host: ast.stmt, call: ast.Call
    ) -> _Change | None:
        """A function that only returns an expression can become that expression."""
        match function.body:
            case [ast.Return(value=ast.expr())]:
                parameters, (statement,) = _fresh_copy(function)
                (value,) = tree.children(statement)
                assert isinstance(value, ast.expr)
                if self._can_substitute(parameters, call.args, value):
                    return _Change(host, call, _substituted(value, parameters, call.args), [])
        return None

    def _before(self, function: ast.FunctionDef, host: ast.stmt, call: ast.Call) -> _Change | None:
        """Any function can run just before the statement, if the call comes first in it."""
        statement, _, in_class = self._sites(host)[call]
        if in_class or not self.effects.can_go_first(statement, call, [call]):
            return None
        parameters, body = _fresh_copy(function)
        passing = [
            tree.assign(name, value, statement)
            for name, value in zip(parameters, call.args, strict=True)
        ]
        return self._as_statements(_Change(host, call, None, passing), statement, body)

    def _as_statements(self, change: _Change, statement: ast.stmt, body: Block) -> _Change | None:
        result: str | None
        match statement:
            case ast.Return(value=change.call):
                ending = [] if tree.jumps_away(body) else [tree.at(statement, ast.Return())]
                change.before += body + ending
                return change
            case ast.Expr(value=change.call):
                result = None
            case ast.Assign(targets=[ast.Name(id=name)], value=change.call) if "." not in name[:1]:
                result = name
            case _:
                result = tree.new_local("result")
                change.value = tree.load(result)
        straight = without_returns(body, result, statement)
        change.before += straight or []
        return None if straight is None else change

    def _can_substitute(self, names: list[str], values: list[ast.expr], body: ast.expr) -> bool:
        """Whether arguments may be worked out where their parameters are used, and not before."""
        if tree.contains([body], (ast.NamedExpr, *tree.COMPREHENSIONS)):
            return all(map(tree.is_shared, values))
        effects = self.effects
        hard = {n: v for n, v in zip(names, values, strict=True) if not _is_atom(v)}
        reads = {n: [node for node in tree.walk(body) if tree.named(node) == n] for n in hard}
        # A second copy of `cells[:2]` would be a second list.
        if any(len(reads[n]) > 1 and not self._gives_one_object(v) for n, v in hard.items()):
            return False
        certain = [step.id for step in steps(body) if isinstance(step, ast.Name)]
        risks = [effects.risk(value) for value in hard.values()]
        if any(risk and name not in certain for name, risk in zip(hard, risks, strict=True)):
            return False  # the argument might never be worked out, and so never raise its error
        if all(commute(*pair) for pair in combinations([Risk.NONE, *risks, effects.risk(body)], 2)):
            return True
        atoms = set(tree.names(*filter(_is_atom, values)))
        if len(hard) > 1 or atoms & effects.written_by(body, *values):
            return False
        return all(
            len(reads[name]) == 1 and effects.can_go_first(body, reads[name][0], [value])
            for name, value in hard.items()
        )

    def _gives_one_object(self, value: ast.expr) -> bool:
        return isinstance(value, ast.Name) or self.effects.values.is_int(value)

    def _sites(self, host: ast.stmt) -> dict[ast.AST, _Site]:
        if host not in self.sites:
            self.sites[host] = {}
            _note_sites(_Site(host, self.uses.body, False), self.sites[host])
        return self.sites[host]

    def _make(self, change: _Change) -> None:
        statement, block, _ = self._sites(change.host)[change.call]
        del self.sites[change.host]
        if change.value:
            tree.replace(statement, change.call, change.value)
        index = block.index(statement)
        block[index : index + (change.value is None)] = change.before


def _note_sites(site: _Site, found: dict[ast.AST, _Site]) -> None:
    for node in tree.walk(*tree.own_parts(site.statement)):
        if type(node) is ast.Call:
            found[node] = site
    for block in tree.inner_blocks(site.statement):
        for inner in block:
            _note_sites(_Site(inner, block, isinstance(site.statement, ast.ClassDef)), found)


def _is_atom(node: ast.expr) -> bool:
    return isinstance(node, ast.Name) and is_inert(node) or tree.is_shared(node)


def _sets_unbound_local(node: ast.AST) -> bool:
    """Inlined, such a local would keep its value from one call to the next."""
    if type(node) is not ast.Name or type(node.ctx) is ast.Load:
        return False
    return tree.is_local(node.id) and tree.may_be_unbound(node.id)


def _fresh_copy(function: ast.FunctionDef) -> tuple[list[str], Block]:
    """A function's parameters and body, with locals of their own."""
    copy = tree.clone(function)
    nodes = tree.walk(copy)
    old = filter(tree.is_local, dict.fromkeys(tree.names_among(nodes)))
    new = {name: tree.new_local(name) + "?" * tree.may_be_unbound(name) for name in old}
    tree.rename(nodes, new)
    return [parameter.arg for parameter in copy.args.args], copy.body


def _substituted(body: ast.expr, names: list[str], values: list[ast.expr]) -> ast.expr:
    passed, fold = dict(zip(names, values, strict=True)), Folder({})

    def change(node: ast.AST) -> ast.AST:
        if isinstance(node, ast.Name) and node.id in passed:
            return tree.clone(passed[node.id])
        folded: ast.AST = fold(node)
        return folded

    result: ast.expr = tree.rewrite(body, change)
    return result
