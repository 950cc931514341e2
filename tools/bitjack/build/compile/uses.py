"""Who reads, writes and calls each name in a linked program."""

import ast
from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import Any, NamedTuple

from bitjack.build.compile import tree
from bitjack.build.compile.tree import LOOPS, SCOPES, Block
from bitjack.build.gather import Outside
from bitjack.build.runtime import Runtime

_RARER = {ast.FunctionDef, ast.ClassDef, ast.ExceptHandler, ast.arg, ast.alias, ast.Lambda}
_RARER |= {ast.GeneratorExp, ast.Yield, ast.YieldFrom, ast.Nonlocal}
_ASSIGNMENTS = {ast.Assign, ast.AugAssign, ast.For, ast.comprehension}
_COUNTED = _RARER | _ASSIGNMENTS | {ast.Call, ast.Attribute}


class Imports(NamedTuple):
    """The linked modules that one of them imports."""

    at_start: list[str]  # outside its functions
    anywhere: list[str]


@dataclass
class Linked:
    """A whole program in one namespace."""

    body: Block
    runtime: Runtime
    reflective: bool  # it reaches attributes through strings, so they keep their names
    has_hooks: bool  # an operator or an attribute may run a method, such as __eq__ or a property
    outside: Outside | None  # how it is used by code that is not linked with it
    imports: dict[str, Imports]  # of each module, the entry first


class Uses:
    """An index of a program as it is now. A pass that changes the program needs a new one."""

    def __init__(self, body: Block) -> None:
        self.body = body
        self.nodes_in = {statement: tree.walk(statement) for statement in body}
        self.reads: dict[str, list[ast.Name]] = defaultdict(list)
        self.writes: dict[str, list[ast.AST]] = defaultdict(list)
        self.values: dict[str, list[ast.expr]] = defaultdict(list)  # from each plain `name = value`
        self.assignments: list[Any] = []  # loops included
        self.calls: dict[str, list[ast.Call]] = defaultdict(list)
        self.hosts: dict[ast.Call, ast.stmt] = {}  # the top-level statement that holds each call
        self.attributes: dict[str, list[ast.Attribute]] = defaultdict(list)  # read or written
        self.attributes_written: set[str] = set()
        self.nonlocals: set[str] = set()
        self.callables: list[ast.AST] = []  # every function, method, lambda and generator
        self.generators: list[ast.AST] = []  # top-level statements with a `yield` in them
        for statement in body:
            self._count(statement)

    def _count(self, host: ast.stmt) -> None:
        for node in self.nodes_in[host]:
            if type(node) is ast.Name:
                (self.reads if type(node.ctx) is ast.Load else self.writes)[node.id].append(node)
            elif type(node) not in _COUNTED:
                continue
            elif type(node) is ast.Call:
                if type(node.func) is ast.Name:
                    self.calls[node.func.id].append(node)
                    self.hosts[node] = host
            elif type(node) is ast.Attribute:
                self.attributes[node.attr].append(node)
                if type(node.ctx) is not ast.Load:
                    self.attributes_written.add(node.attr)
            elif type(node) in _ASSIGNMENTS:
                self.assignments.append(node)
                for target in node.targets if type(node) is ast.Assign else ():
                    if type(target) is ast.Name:
                        self.values[target.id].append(node.value)  # type: ignore[attr-defined]
            else:
                self._count_rarer(node, host)

    def _count_rarer(self, node: ast.AST, host: ast.stmt) -> None:
        if name := tree.named(node):
            self.writes[name].append(node)
        if isinstance(node, (ast.FunctionDef, ast.Lambda, ast.GeneratorExp)):
            self.callables.append(node)
        elif isinstance(node, (ast.Yield, ast.YieldFrom)):
            self.generators.append(host)
        elif isinstance(node, ast.Nonlocal):
            self.nonlocals.update(node.names)

    @property
    def nodes(self) -> list[ast.AST]:
        return list(chain.from_iterable(self.nodes_in.values()))

    def only_value(self, name: str) -> ast.expr | None:
        """The value of a variable to which every assignment gives the same name or number.

        Or of one that is assigned in just one place.
        """
        values = self.values[name]
        if not values or len(values) != len(self.writes[name]):
            return None
        if not tree.is_variable(name) or tree.may_be_unbound(name) or name in self.nonlocals:
            return None
        first, *others = values
        if others and not (isinstance(first, ast.Name) or tree.is_shared(first)):
            return None
        return first if all(tree.is_same(first, other) for other in others) else None

    @cached_property
    def _set_once(self) -> set[str]:
        written = tree.assigned_among(tree.walk(*self.body, skip=SCOPES + LOOPS))
        sure = (n for n in written if tree.is_global(n) and not tree.may_be_unbound(n))
        return {name for name in sure if len(self.writes[name]) == 1}

    def is_stable(self, name: str) -> bool:
        """Whether the name never changes its value: it is a built-in, or a global set once."""
        return name in self._set_once or not (self.writes[name] or tree.is_variable(name))

    @cached_property
    def functions(self) -> dict[str, ast.FunctionDef]:
        """The top-level functions that have no decorator, and whose names are never reassigned."""
        return {
            node.name: node
            for node in self.body
            if isinstance(node, ast.FunctionDef)
            and not node.decorator_list
            and node.name in self._set_once
        }

    def reachable(self, code: Block) -> set[str]:
        """Every name that some code mentions, itself or in the functions that it leads to."""
        found, waiting = set[str](), tree.names(*code)
        while waiting:
            if (name := waiting.pop()) not in found:
                found.add(name)
                waiting += tree.names(self.functions[name]) if name in self.functions else []
        return found

    def only_called(self, name: str) -> bool:
        """Whether every use of a function is a plain call, so that we can see them all."""
        calls = self.calls[name]
        return len(calls) == len(self.reads[name]) and not any(
            any(isinstance(argument, ast.Starred) for argument in call.args)
            or any(keyword.arg is None for keyword in call.keywords)
            for call in calls
        )
