"""Tree shaking: drop the functions, methods, imports and variables that nothing uses."""

import ast
from collections import defaultdict
from functools import cache

from bitjack.build.compile import tree
from bitjack.build.compile.effects import Effects, does_nothing, is_inert
from bitjack.build.compile.tree import Block
from bitjack.build.compile.uses import Linked

# The runtime itself looks up attributes with these names, and those spelled like `__len__`.
PROTOCOL = {"args", "close", "errno", "ioctl", "keys", "read", "readinto", "send", "throw", "write"}


def is_protocol(attribute: str) -> bool:
    return attribute in PROTOCOL or tree.is_special(attribute)


def shake(linked: Linked, effects: Effects) -> None:
    shaker = _Shaker(linked, effects)
    shaker.mark(linked.body)
    linked.body = tree.rewrite_statements(linked.body, shaker.sweep)


class _Shaker:
    def __init__(self, linked: Linked, effects: Effects) -> None:
        self.linked, self.effects = linked, effects
        self._serves = cache(self._serves)  # type: ignore[method-assign]
        self.used = {f".{word}" for word in linked.outside.words} if linked.outside else set()
        # Setting an attribute of anything but a method's `self` might raise an exception.
        classes = [node for node in tree.statements(linked.body) if type(node) is ast.ClassDef]
        methods = [m for one in classes for m in one.body if type(m) is ast.FunctionDef]
        firsts = [m.args.args[0].arg for m in methods if m.args.args and not m.decorator_list]
        self.selves = {name for name in firsts if len(self.effects.uses.writes[name]) == 1}
        # The statements that define each name. They are searched only once the name is used.
        self.dormant: dict[str, list[ast.AST]] = defaultdict(list)

    def _key(self, target: ast.AST) -> str | None:
        """What a target assigns. Attributes go by name alone, since objects' types are unknown."""
        if isinstance(target, ast.Attribute):
            is_plain = tree.named(target.value) in self.selves and not self.linked.has_hooks
            return f".{target.attr}" if is_plain else None
        return tree.named(target)

    def is_used(self, key: str | None) -> bool:
        if key is None or key in self.used:
            return True
        if key[0] == ".":
            return self.linked.reflective or is_protocol(key[1:])
        return not tree.is_variable(key)

    def mark(self, body: Block) -> None:
        waiting: list[ast.AST] = list(body)
        while waiting:
            node = waiting.pop()
            if type(node) is ast.Name:
                read = [] if type(node.ctx) is ast.Store else [node.id]
            elif type(node) is ast.Attribute:
                read = [] if type(node.ctx) is ast.Store else [f".{node.attr}"]
            elif type(node) is ast.Nonlocal:
                read = node.names
            else:
                read = []
                keys = self._serves(node) if isinstance(node, ast.stmt) else []
                if keys and not any(map(self.is_used, keys)):
                    for key in filter(None, keys):
                        self.dormant[key].append(node)
                    continue
                if type(node) is ast.AugAssign:
                    target = node.target
                    read = (
                        [f".{target.attr}"] if type(target) is ast.Attribute else tree.names(target)
                    )
            for key in read:
                self.used.add(key)
                waiting += self.dormant.pop(key, [])
            if type(node) is not ast.Name:
                waiting += tree.children(node)

    def _serves(self, statement: ast.stmt) -> list[str | None]:
        """If all that a statement does is to give some names a value: those names."""
        match statement:
            case ast.FunctionDef(decorator_list=[] | [ast.Name(id="staticmethod" | "property")]):
                return [statement.name] if all(map(is_inert, tree.defaults(statement.args))) else []
            case ast.ClassDef(decorator_list=[], bases=[] | [ast.Name()]):
                if self.effects.is_inert(ast.Tuple(statement.bases, ast.Load())):
                    return [statement.name] if all(map(self._serves, statement.body)) else []
            case ast.Assign(targets=targets, value=value) if self.effects.is_inert(value):
                return list(map(self._key, targets))
            case ast.AugAssign(ast.Name(id=name) as target, operator, value):
                update = ast.BinOp(tree.load(name), operator, value)
                if self.effects.values.is_int(target) and self.effects.is_inert(update):
                    return [name]
        return []

    def sweep(self, node: ast.stmt) -> ast.stmt | Block:
        if (keys := self._serves(node)) and not any(map(self.is_used, keys)):
            return []
        match node:
            case ast.Assign():
                node.targets = [t for t in node.targets if self.is_used(self._key(t))]
                return node if node.targets else tree.at(node, ast.Expr(node.value))
            case ast.Expr(value=value) if self.effects.is_inert(value):
                return []
            case ast.Import(names=[alias]) | ast.ImportFrom(names=[alias]):
                unused = tree.is_global(str(alias.asname)) and not self.is_used(alias.asname)
                if unused and does_nothing(node, self.linked.runtime):
                    return []
        return node
