"""Decide what each name in a module refers to, and spell it that way (see tree.py)."""

import ast
from collections.abc import Sequence
from dataclasses import dataclass, field

from bitjack.build.compile import tree
from bitjack.build.compile.tree import COMPREHENSIONS, SCOPES, Block


@dataclass
class Scope:
    names: dict[str, str]
    parent: "Scope | None" = None
    is_class: bool = field(default=False, kw_only=True)

    def find(self, name: str) -> str:
        if name in self.names:
            return self.names[name]
        outer = self.parent
        while outer and outer.is_class:  # a method does not see its class's members
            outer = outer.parent
        return outer.find(name) if outer else name


def bound(body: Sequence[ast.AST]) -> list[str]:
    """The names that a scope's own statements assign, define or import."""
    return tree.assigned_among(tree.walk(*body, skip=SCOPES))


def module_names(body: Block) -> list[str]:
    declared = [n for node in tree.statements(body) if type(node) is ast.Global for n in node.names]
    return bound(body) + declared


def resolve(module: str, body: Block) -> None:
    top = Scope({name: f"{module}.{name}" for name in module_names(body)})
    _Resolver(top).visit_all(body, top)
    for block in tree.blocks(body):  # emit.py puts back those that are still needed
        block[:] = [statement for statement in block if not isinstance(statement, ast.Global)]


class _Resolver:
    def __init__(self, top: Scope) -> None:
        self.top = top

    def visit_all(self, roots: Sequence[ast.AST], scope: Scope) -> None:
        self.visit(tree.walk(*roots, skip=SCOPES), scope)

    def visit(self, nodes: list[ast.AST], scope: Scope) -> None:
        for node in nodes:
            if name := tree.named(node):
                tree.set_name(node, scope.find(name))
            if type(node) is ast.Nonlocal:
                node.names = [scope.find(name) for name in node.names]
            elif type(node) is ast.FunctionDef or type(node) is ast.Lambda:
                self.function(node, scope)
            elif type(node) is ast.ClassDef:
                self.visit_all([*node.bases, *node.keywords, *node.decorator_list], scope)
                self.class_body(node.body, Scope({}, scope, is_class=True))
            elif isinstance(node, COMPREHENSIONS):
                self.comprehension(node, scope)

    def class_body(self, body: Block, scope: Scope) -> None:
        """In a class, `size = size` reads the global, since the member is not there yet."""
        for statement in body:
            members = {name: f".{name}" for name in bound([statement])}
            if isinstance(statement, ast.Assign):
                self.visit_all([statement.value], scope)
            scope.names |= members
            self.visit_all(getattr(statement, "targets", [statement]), scope)

    def function(self, node: ast.FunctionDef | ast.Lambda, outer: Scope) -> None:
        self.visit_all(tree.defaults(node.args) + getattr(node, "decorator_list", []), outer)
        own: list[ast.AST] = [a for a in tree.children(node.args) if isinstance(a, ast.arg)]
        own += node.body if isinstance(node, ast.FunctionDef) else [node.body]
        nodes = tree.walk(*own, skip=SCOPES)
        scope = Scope({name: tree.new_local(name) for name in tree.assigned_among(nodes)}, outer)
        for statement in nodes:
            if isinstance(statement, ast.Global):
                scope.names |= {name: self.top.find(name) for name in statement.names}
            elif isinstance(statement, ast.Nonlocal):
                scope.names = {k: v for k, v in scope.names.items() if k not in statement.names}
        self.visit(nodes, scope)

    def comprehension(
        self, node: ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp, outer: Scope
    ) -> None:
        first = node.generators[0]
        self.visit_all([first.iter], outer)  # the only part that runs outside it
        targets = bound([generator.target for generator in node.generators])
        scope = Scope({name: tree.new_local(name) for name in targets}, outer)
        rest = [child for child in tree.children(node) if child is not first]
        self.visit_all([*rest, first.target, *first.ifs], scope)
