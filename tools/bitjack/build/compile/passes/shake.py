"""Tree shaking: drop the functions, methods, imports and variables that nothing uses."""

import ast
from collections import defaultdict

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


def _reads(statement: ast.stmt) -> list[str]:
    """The variables and attributes that a statement needs, apart from the statements inside it."""
    if isinstance(statement, ast.Nonlocal):
        return statement.names
    updated = statement.target if isinstance(statement, ast.AugAssign) else None
    return [
        f".{node.attr}" if isinstance(node, ast.Attribute) else node.id
        for node in tree.walk(*tree.own_parts(statement))
        if type(node) is ast.Name or type(node) is ast.Attribute
        if type(node.ctx) is not ast.Store or node is updated
    ]


class _Shaker:
    def __init__(self, linked: Linked, effects: Effects) -> None:
        self.linked, self.effects = linked, effects
        self.used = {f".{word}" for word in linked.outside.words} if linked.outside else set()
        # Setting an attribute of anything but a method's `self` might raise an exception.
        classes = [node for node in tree.statements(linked.body) if type(node) is ast.ClassDef]
        methods = [m for one in classes for m in one.body if type(m) is ast.FunctionDef]
        firsts = [m.args.args[0].arg for m in methods if m.args.args and not m.decorator_list]
        self.selves = {name for name in firsts if len(self.effects.uses.writes[name]) == 1}
        # The statements that define each name. They are searched only once the name is used.
        self.dormant: dict[str, Block] = defaultdict(list)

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
        waiting = list(body)
        while waiting:
            statement = waiting.pop()
            if self._is_idle(statement):
                for key in filter(None, self._defines(statement)):
                    self.dormant[key].append(statement)
                continue
            for key in _reads(statement):
                self.used.add(key)
                waiting += self.dormant.pop(key, ())
            for block in tree.inner_blocks(statement):
                waiting += block

    def _is_idle(self, statement: ast.stmt) -> bool:
        """Whether all that it does is to give values to names that nothing uses, so far."""
        keys = self._defines(statement)
        return bool(keys) and not any(map(self.is_used, keys)) and self._only_defines(statement)

    def _defines(self, statement: ast.stmt) -> list[str | None]:
        if isinstance(statement, ast.Assign):
            return list(map(self._key, statement.targets))
        name = tree.named(statement.target if isinstance(statement, ast.AugAssign) else statement)
        return [name] if name else []

    def _only_defines(self, statement: ast.stmt) -> bool:
        match statement:
            case ast.FunctionDef(decorator_list=[] | [ast.Name(id="staticmethod" | "property")]):
                return all(map(is_inert, tree.defaults(statement.args)))
            case ast.ClassDef(decorator_list=[], bases=[] | [ast.Name()] as bases, body=members):
                has_bases = self.effects.is_inert(ast.Tuple(bases, ast.Load()))
                return has_bases and all(map(self._only_defines, members))
            case ast.Assign(value=value):
                return self.effects.is_inert(value)
            case ast.AugAssign(ast.Name(id=name) as target, operator, value):
                update = ast.BinOp(tree.load(name), operator, value)
                return self.effects.values.is_int(target) and self.effects.is_inert(update)
        return False

    def sweep(self, node: ast.stmt) -> ast.stmt | Block:
        if self._is_idle(node):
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
