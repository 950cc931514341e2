"""Who reads, writes and calls each name in a linked program."""

import ast
from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property

from bitjack.build.compile import tree
from bitjack.build.compile.tree import LOOPS, SCOPES, Block

_RARER = {ast.FunctionDef, ast.ClassDef, ast.ExceptHandler, ast.arg, ast.alias, ast.Lambda}
_RARER |= {ast.GeneratorExp, ast.Yield, ast.YieldFrom, ast.Nonlocal}
_COUNTED = _RARER | {ast.Call, ast.Attribute, ast.Assign, ast.AugAssign}


@dataclass
class Linked:
    """A whole program in one namespace."""

    body: Block
    reflective: bool = False  # it reaches attributes through strings, so they keep their names


class Uses:
    """An index of a program as it is now. A pass that changes the program needs a new one."""

    def __init__(self, body: Block) -> None:
        self.body = body
        self.reads: dict[str, list[ast.Name]] = defaultdict(list)
        self.writes: dict[str, list[ast.AST]] = defaultdict(list)
        self.values: dict[str, list[ast.expr]] = defaultdict(list)  # from each plain `name = value`
        self.updates: dict[str, int] = defaultdict(int)  # how many writes are like `name += 1`
        self.calls: dict[str, list[ast.Call]] = defaultdict(list)
        self.hosts: dict[ast.Call, ast.stmt] = {}  # the top-level statement that holds each call
        self.attributes_read: set[str] = set()
        self.attributes_written: set[str] = set()
        self.nonlocals: set[str] = set()
        self.callables: list[ast.AST] = []  # every function, method, lambda and generator
        self.generators: list[ast.AST] = []  # top-level statements with a `yield` in them
        for statement in body:
            self._count(statement)

    def _count(self, host: ast.stmt) -> None:
        for node in tree.walk(host):
            if type(node) is ast.Name:
                (self.reads if type(node.ctx) is ast.Load else self.writes)[node.id].append(node)
            elif type(node) not in _COUNTED:
                continue
            elif type(node) is ast.Call:
                if type(node.func) is ast.Name:
                    self.calls[node.func.id].append(node)
                    self.hosts[node] = host
            elif type(node) is ast.Attribute:
                read = type(node.ctx) is ast.Load
                (self.attributes_read if read else self.attributes_written).add(node.attr)
            elif type(node) is ast.Assign:
                for target in node.targets:
                    if type(target) is ast.Name:
                        self.values[target.id].append(node.value)
            elif type(node) is ast.AugAssign:
                if type(node.target) is ast.Name:
                    self.updates[node.target.id] += 1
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

    def only_value(self, name: str) -> ast.expr | None:
        """The value of a variable that is assigned in just one place."""
        if len(self.writes[name]) == 1 == len(self.values[name]) and name not in self.nonlocals:
            return self.values[name][0] if tree.is_variable(name) else None
        return None

    @cached_property
    def _set_once(self) -> set[str]:
        outside_loops = tree.walk(*self.body, skip=SCOPES + LOOPS)
        written = (tree.named(node) for node in outside_loops if not tree.is_read(node))
        return {n for n in written if n and tree.is_global(n) and len(self.writes[n]) == 1}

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
