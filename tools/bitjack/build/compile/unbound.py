"""Find the variables that might be read before they are set, and mark their names with a "?".

Such a read raises NameError, so the passes leave a marked variable alone. They may then take it
that every other variable has a value whenever it is read.
"""

import ast
from collections import Counter, defaultdict
from dataclasses import dataclass, field

from bitjack.build.compile import scopes, tree
from bitjack.build.compile.tree import Block

Bound = set[str] | None  # the variables that are sure to be set; None where control never gets


def mark_unbound(body: Block) -> set[str]:
    """Rename them in place, forgetting any earlier marks. Returns their new names."""
    nodes = tree.walk(*body)
    marked = filter(tree.may_be_unbound, tree.names_among(nodes))
    tree.rename(nodes, {name: name[:-1] for name in marked})
    marks = {name: f"{name}?" for name in find_unbound(body)}
    tree.rename(nodes, marks)
    return set(marks.values())


def find_unbound(body: Block) -> set[str]:
    program = _Program(body)
    top = _Flow(program)
    top.follow(body, set())
    for definition in program.waiting:  # those that nothing mentions have locals all the same
        program.summary(definition)
    return set(filter(tree.is_variable, top.needs | program.unbound))


@dataclass
class _Summary:
    needs: set[str] = field(default_factory=set)  # what it may read without setting it first
    sets: set[str] = field(default_factory=set)  # what is sure to be set once it has returned
    recursive: set[ast.stmt] = field(default_factory=set)  # their needs are still to be added


class _Program:
    """A top-level function or class runs no sooner than its name is read. So we look at it then."""

    def __init__(self, body: Block) -> None:
        self.waiting = dict.fromkeys(filter(_waits_to_be_named, body))
        self.definitions: dict[str, Block] = defaultdict(list)
        for definition in self.waiting:
            self.definitions[tree.named(definition) or ""].append(definition)
        assigned = Counter(tree.assigned_among(tree.walk(*body)))
        self.reassigned = {name for name, times in assigned.items() if times > 1}
        self.unbound: set[str] = set()
        self._summaries: dict[ast.stmt, _Summary] = {}

    def summary(self, definition: ast.stmt) -> _Summary:
        if definition not in self._summaries:
            self._summaries[definition] = _Summary(recursive={definition})  # if it calls itself
            self._summaries[definition] = self.summarise(definition)
        return self._summaries[definition]

    def summarise(self, definition: ast.stmt) -> _Summary:
        flow = _Flow(self, in_function=True)
        if isinstance(definition, ast.FunctionDef):
            arguments = tree.children(definition.args)
            parameters = {node.arg for node in arguments if isinstance(node, ast.arg)}
            end = flow.follow(definition.body, parameters)
            sets = _meet(end, *flow.returns) or set()
            if tree.contains(definition.body, (ast.Yield, ast.YieldFrom)):
                sets = set()
            own = {name for name in flow.assigned | parameters if tree.is_local(name)}
            self.unbound |= flow.needs & own
            return _Summary(flow.needs - parameters, sets, flow.recursive)
        assert isinstance(definition, ast.ClassDef)
        flow.follow(definition.body, set())
        return _Summary(flow.needs, set(), flow.recursive)


def _waits_to_be_named(statement: ast.stmt) -> bool:
    match statement:
        case ast.FunctionDef(decorator_list=[]):
            return True
        case ast.ClassDef(decorator_list=[], body=members):
            return all(map(_runs_no_method, members))
    return False


def _runs_no_method(member: ast.stmt) -> bool:
    match member:
        case ast.FunctionDef(decorator_list=decorators):
            return all(not tree.is_variable(name) for name in tree.names(*decorators))
        case ast.Assign(value=value):
            return all(name[0] != "." for name in tree.names(value))
    return False


def _meet(*paths: Bound) -> Bound:
    live = [path for path in paths if path is not None]
    return set.intersection(*live) if live else None


class _Flow:
    """Follows one function, or the top level, along every path."""

    def __init__(self, program: _Program, in_function: bool = False) -> None:
        self.program, self.in_function = program, in_function
        self.needs: set[str] = set()
        self.assigned: set[str] = set()
        self.recursive: set[ast.stmt] = set()
        self.returns: list[Bound] = []
        self.breaks: list[Bound] = []

    def follow(self, block: Block, start: Bound) -> Bound:
        bound = None if start is None else set(start)
        for statement in block:
            if bound is None:
                break
            bound = self._statement(statement, bound)
        return bound

    def _statement(self, node: ast.stmt, bound: set[str]) -> Bound:
        if isinstance(node, (ast.FunctionDef, ast.ClassDef)):
            return self._definition(node, bound)
        parts = tree.own_parts(node)
        self._read(parts, bound)
        match node:
            case ast.If():
                return _meet(self.follow(node.body, bound), self.follow(node.orelse, bound))
            case ast.For() | ast.While():
                return self._loop(node, bound)
            case ast.Try():
                return self._try(node, bound)
            case ast.With():
                self.follow(node.body, bound | self._stores(*parts))
                return bound  # the context manager may swallow an exception
            case ast.Return():
                self.returns.append(bound)
            case ast.Break():
                self.breaks.append(bound)
            case ast.AugAssign(target=ast.Name(id=name)):
                self.needs |= {name} - bound
            case ast.Expr(value=ast.Call(func=ast.Name(id=name))):
                match self.program.definitions.get(name):
                    case [function] if name not in self.program.reassigned:
                        bound |= self.program.summary(function).sets
        if isinstance(node, tree.JUMPS):
            return None
        if not isinstance(node, ast.Expr):  # what := sets is marked in any case
            bound |= self._stores(*parts)
        return bound

    def _definition(self, node: ast.FunctionDef | ast.ClassDef, bound: set[str]) -> Bound:
        for one in [node, *node.body] if isinstance(node, ast.ClassDef) else [node]:
            self._read(tree.own_parts(one), bound)  # these run at once
        self.assigned.add(node.name)
        if isinstance(node, ast.FunctionDef) and not node.decorator_list:
            bound.add(node.name)  # it cannot call itself any sooner
        if node not in self.program.waiting:
            self._may_run(self.program.summarise(node), bound)
        bound.add(node.name)
        return bound

    def _loop(self, node: ast.For | ast.While, bound: set[str]) -> Bound:
        outer, self.breaks = self.breaks, []
        counters = self._stores(node.target) if isinstance(node, ast.For) else set()
        self.follow(node.body, bound | counters)
        breaks, self.breaks = self.breaks, outer
        match node:
            case ast.While(test=ast.Constant(value=always)) if always:
                return _meet(*breaks)
        return _meet(self.follow(node.orelse, bound), *breaks)

    def _try(self, node: ast.Try, bound: set[str]) -> Bound:
        ends = [self.follow(node.orelse, self.follow(node.body, bound))]
        for handler in node.handlers:
            self.program.unbound.update(filter(None, [handler.name]))  # Python deletes it after
            ends.append(self.follow(handler.body, bound))
        end, final = _meet(*ends), self.follow(node.finalbody, bound)
        return None if end is None or final is None else end | final

    def _stores(self, *parts: ast.AST) -> set[str]:
        names = set(scopes.bound(parts))
        self.assigned |= names
        return names

    def _read(self, parts: list[ast.AST], bound: set[str]) -> None:
        nodes = tree.walk(*parts)
        own = set[str]()  # of the lambdas and comprehensions in it
        for node in nodes:
            if type(node) is ast.comprehension:
                own.update(tree.names(node.target))
            elif type(node) is ast.arg:
                own.add(node.arg)
            elif type(node) is ast.NamedExpr:
                self.program.unbound.add(node.target.id)
        for node in nodes:
            if type(node) is not ast.Name or node.id in own:
                continue
            if type(node.ctx) is ast.Del:
                self.program.unbound.add(node.id)
            elif type(node.ctx) is ast.Load:
                if node.id not in bound:
                    self.needs.add(node.id)
                for definition in self.program.definitions.get(node.id, ()):
                    self._may_run(self.program.summary(definition), bound)

    def _may_run(self, summary: _Summary, bound: set[str]) -> None:
        self.needs |= summary.needs - bound
        if self.in_function:
            self.recursive |= summary.recursive
            return
        seen, waiting = set[ast.stmt](), list(summary.recursive)
        while waiting:
            if (definition := waiting.pop()) not in seen:
                seen.add(definition)
                self.needs |= self.program.summary(definition).needs - bound
                waiting += self.program.summary(definition).recursive
