"""Tree shaking: drop the functions, methods, imports and variables that nothing uses."""

import ast
from collections import defaultdict

from bitjack.build.compile import tree
from bitjack.build.compile.effects import is_inert
from bitjack.build.compile.tree import Block
from bitjack.build.compile.uses import Linked

# The runtime itself looks up attributes with these names, and those spelled like `__len__`.
PROTOCOL = {"args", "close", "errno", "ioctl", "keys", "read", "readinto", "send", "throw", "write"}


def is_protocol(attribute: str) -> bool:
    return attribute in PROTOCOL or attribute.startswith("__") and attribute.endswith("__")


def shake(linked: Linked) -> None:
    shaker = _Shaker(linked)
    shaker.mark(linked.body)
    linked.body = tree.rewrite_statements(linked.body, shaker.sweep)


def _key(target: ast.AST) -> str | None:
    """What a target assigns. Attributes go by name alone, since we do not know objects' types."""
    if isinstance(target, ast.Attribute):
        return f".{target.attr}" if is_inert(target.value) else None
    return tree.named(target)


class _Shaker:
    def __init__(self, linked: Linked) -> None:
        self.reflective = linked.reflective
        self.used: set[str] = set()
        # The statements that define each name. They are searched only once the name is used.
        self.dormant: dict[str, list[ast.AST]] = defaultdict(list)

    def is_used(self, key: str | None) -> bool:
        if key is None or key in self.used:
            return True
        if key[0] == ".":
            return self.reflective or is_protocol(key[1:])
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
                if type(node) is ast.AugAssign and not _counts(node):
                    read = [updated] if (updated := _key(node.target)) else []
            for key in read:
                self.used.add(key)
                waiting += self.dormant.pop(key, [])
            if type(node) is not ast.Name:
                waiting += tree.children(node)

    def _serves(self, statement: ast.stmt) -> list[str | None]:
        """If all that a statement does is to give some names a value: those names."""
        match statement:
            case ast.FunctionDef(decorator_list=[] | [ast.Name(id="staticmethod" | "property")]):
                defaults = [*statement.args.defaults, *filter(None, statement.args.kw_defaults)]
                return [statement.name] if all(map(is_inert, defaults)) else []
            case ast.ClassDef(decorator_list=[]) if all(map(self._serves, statement.body)):
                return [statement.name]
            case ast.Assign(targets=targets, value=value) if is_inert(value):
                return list(map(_key, targets))
            case ast.AugAssign(target=target, value=value) if _counts(statement):
                return [_key(target)]
        return []

    def sweep(self, node: ast.stmt) -> ast.stmt | Block:
        if (keys := self._serves(node)) and not any(map(self.is_used, keys)):
            return []
        match node:
            case ast.Assign():
                node.targets = [t for t in node.targets if self.is_used(_key(t))]
                return node if node.targets else tree.at(node, ast.Expr(node.value))
            case ast.Expr(value=value) if is_inert(value):
                return []
            case ast.Import(names=[alias]) | ast.ImportFrom(names=[alias]):
                unused = tree.is_global(str(alias.asname)) and not self.is_used(alias.asname)
                if unused and getattr(node, "module", alias.name) in QUIET_MODULES:
                    return []
        return node


# Importing others does something (`radio` switches it on), or might be meant to fail.
QUIET_MODULES = {"array", "gc", "machine", "math", "microbit", "micropython", "music", "os"}
QUIET_MODULES |= {"random", "struct", "sys", "time", "utime", "__future__", "typing"}


def _counts(update: ast.AugAssign) -> bool:
    """Whether it is like `won += 1`, which cannot be changing a list that has another name."""
    match update:
        case ast.AugAssign(op=ast.Add(), value=ast.Constant(value=int()) | ast.Compare()):
            return is_inert(update.value)
    return False
