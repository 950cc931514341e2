"""What running some code may do, and so whether it may be moved or dropped."""

import ast
from collections.abc import Iterator
from functools import cached_property

from bitjack.build.compile import tree
from bitjack.build.compile.uses import Uses

# Built-in functions that change nothing.
PURE_BUILTINS = {"abs", "bool", "chr", "int", "len", "ord", "range", "str"}
NUMERIC = (ast.Sub, ast.FloorDiv, ast.LShift, ast.RShift, ast.BitAnd, ast.BitOr, ast.BitXor)


def is_inert(node: ast.expr) -> bool:
    """Whether evaluating it has no effect at all, and cannot fail."""
    match node:
        case ast.Constant() | ast.Lambda(args=ast.arguments(defaults=[], kw_defaults=[])):
            return True
        case ast.Name(id=name):
            return "." in name or "#" in name
        case ast.Tuple(elts=parts) | ast.List(elts=parts) | ast.BoolOp(values=parts):
            return all(map(is_inert, parts))
        case ast.BinOp(left=ast.Constant(), right=ast.Constant()):
            return False  # folding would have removed it, if it did not fail
        case ast.BinOp(op=ast.Add() | ast.Sub() | ast.Mult(), left=left, right=right):
            return is_inert(left) and is_inert(right)
        case ast.Compare(left=left, comparators=parts):
            return all(map(is_inert, [left, *parts]))
        case ast.Call(func=ast.Name(id="bytearray" | "bytes"), args=[ast.Constant()], keywords=[]):
            return True
    return False


def steps(node: ast.AST) -> Iterator[ast.AST]:
    """The parts of a statement or an expression in the order they run, until the first choice."""
    for step in _steps(node):
        if step is None:
            return
        yield step


def _steps(node: ast.AST) -> Iterator[ast.AST | None]:
    match node:
        case (
            ast.BoolOp(values=[first, *_])
            | ast.IfExp(test=first)
            | ast.If(test=first)
            | ast.For(iter=first)
            | ast.Assign(value=first)
            | ast.With(items=[ast.withitem(context_expr=first), *_])
        ):
            yield from _steps(first)
            yield None
        case ast.Compare(left=left, comparators=[right, _, *_]):
            yield from _steps(left)
            yield from _steps(right)
            yield None
        case ast.Dict() | ast.NamedExpr() | ast.Lambda() | ast.comprehension():
            yield None
        case ast.expr() | ast.keyword() | ast.Expr() | ast.Return() | ast.AugAssign() if (
            not isinstance(node, tree.COMPREHENSIONS)
        ):
            for child in tree.children(node):
                yield from _steps(child)
            yield node
        case _:
            yield None


class Effects:
    def __init__(self, uses: Uses) -> None:
        self.uses = uses
        self._pure: dict[str, bool] = {}
        self._written: dict[str, set[str]] = {}

    def is_pure(self, *roots: ast.AST) -> bool:
        """Whether the code only looks, and changes nothing but its own locals."""
        return all(map(self._is_pure_node, tree.walk(*roots)))

    def _is_pure_node(self, node: ast.AST) -> bool:
        match node:
            case ast.Call(func=ast.Name(id="min" | "max"), args=[_, _, *_], keywords=[]):
                return True
            case ast.Call(func=ast.Name(id=name)) if name in self.uses.functions:
                if name not in self._pure:
                    self._pure[name] = False  # in case it calls itself
                    self._pure[name] = self.is_pure(*self.uses.functions[name].body)
                return self._pure[name]
            case ast.Call(func=ast.Name(id=name)):
                return name in PURE_BUILTINS and self.uses.is_stable(name)
            case ast.Name(id=name):
                return tree.is_read(node) or tree.is_local(name)
            case ast.Attribute(attr=attribute):
                return tree.is_read(node) and not self.uses.writes[f".{attribute}"]  # a property?
            case ast.For(iter=source) | ast.comprehension(iter=source):
                return tree.names(source)[:1] == ["range"]  # others might use up an iterator
            case ast.Subscript():
                return tree.is_read(node)
        return not isinstance(node, (ast.Call, ast.Yield, ast.YieldFrom, ast.NamedExpr, ast.Raise))

    def written_by(self, *roots: ast.AST) -> set[str]:
        """The variables that the code may assign, itself or through what it calls."""
        written = set(self._written_by_methods)
        for node in tree.walk(*roots):
            name = tree.named(node)
            if name and not tree.is_read(node):
                written.add(name)
            elif name in self.uses.functions:
                written |= self._written_by_function(name)
        return written

    def _written_by_function(self, name: str) -> set[str]:
        if name not in self._written:
            self._written[name] = self._reachable_writes([self.uses.functions[name]])
        return self._written[name]

    @cached_property
    def _written_by_methods(self) -> set[str]:
        """Methods, generators and functions that are passed around might run at any time."""
        direct = {f for n, f in self.uses.functions.items() if self.uses.only_called(n)}
        hidden = [code for code in self.uses.callables if code not in direct]
        return self._reachable_writes(hidden + self.uses.generators)

    def _reachable_writes(self, waiting: list[ast.AST]) -> set[str]:
        written, seen = set(self.uses.nonlocals), set(waiting)
        while waiting:
            for node in tree.walk(*tree.children(waiting.pop())):
                name = tree.named(node)
                function = self.uses.functions.get(name or "")
                if name and not tree.is_read(node) and not tree.is_local(name):
                    written.add(name)
                elif function and function not in seen:
                    seen.add(function)
                    waiting.append(function)
        return written

    def can_go_first(self, root: ast.AST, part: ast.AST, moved: list[ast.AST]) -> bool:
        """Whether running `moved` just before `root` is the same as running it at `part`."""
        inside, before = set(tree.walk(part)), []
        for step in steps(root):
            if step in inside:
                break
            before.append(step)
        else:
            return False
        before = [step for step in before if not isinstance(step, ast.Constant)]
        if not before or self.is_pure(*before, *moved):
            return True
        written = self.written_by(*moved)
        return all(self._is_unaffected(step, written) for step in before)

    def _is_unaffected(self, step: ast.AST, written: set[str]) -> bool:
        match step:
            case ast.Name(id=name):
                return name not in written
            case ast.Attribute(attr=name):  # a method of one of the runtime's own objects
                return not (name in self.uses.attributes_written or self.uses.writes[f".{name}"])
            case ast.BinOp(op=ast.Add(), left=left, right=right):  # lists are added too
                return isinstance(left, ast.Constant) or isinstance(right, ast.Constant)
            case ast.BinOp(op=operator):
                return isinstance(operator, NUMERIC)
        return isinstance(step, (ast.Tuple, ast.keyword))
