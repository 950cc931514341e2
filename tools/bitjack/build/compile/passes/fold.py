"""Work out at build time whatever does not depend on the board, and drop the dead branches.

if RULES[PEEK] and up == 1:   ->   if up == 1:
"""

import ast
import operator
import re
from collections.abc import Callable, Mapping
from typing import Any

from bitjack.build.compile import tree
from bitjack.build.compile.tree import SCOPES, Block

UNKNOWN: Any = object()

OPERATORS: dict[type, Callable[..., Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
    ast.LShift: operator.lshift,
    ast.RShift: operator.rshift,
    ast.BitAnd: operator.and_,
    ast.BitOr: operator.or_,
    ast.BitXor: operator.xor,
    ast.USub: operator.neg,
    ast.Invert: operator.invert,
    ast.Not: operator.not_,
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Is: operator.is_,
    ast.IsNot: operator.is_not,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
}
FUNCTIONS: dict[str, Callable[..., Any]] = {"len": len, "ord": ord, "min": min, "max": max}


def _bytes_of_tuple(numbers: object) -> bytes:
    """Not `bytes(100)`, which is shorter than the literal that it would become."""
    if not isinstance(numbers, tuple):
        raise TypeError
    return bytes(numbers)


FUNCTIONS["bytes"] = _bytes_of_tuple


def _is_the_same_on_a_board(value: object) -> bool:
    """A board counts other characters in bytes at times, and in characters at others."""
    if isinstance(value, tuple):
        return all(map(_is_the_same_on_a_board, value))
    return not isinstance(value, str) or value.isascii()


def _is_simple_format(form: object, values: object) -> bool:
    parts = values if isinstance(values, tuple) else (values,)
    is_simple = isinstance(form, str) and "%" not in re.sub("%[sd%]", "", form)
    return is_simple and all(type(part) in (int, str) for part in parts)


class Folder:
    """Folds one node whose children are folded already. `known` holds variables' fixed values."""

    def __init__(self, known: Mapping[str, Any]) -> None:
        self.known = known

    def value(self, node: ast.AST | None) -> Any:
        """Floats are never known, because the boards round them differently from a computer."""
        if type(node) is ast.Constant:
            return UNKNOWN if isinstance(node.value, (float, complex)) else node.value
        if type(node) is ast.Name:
            return self.known.get(node.id, UNKNOWN)
        if type(node) is ast.Tuple:
            values = tuple(map(self.value, node.elts))
            return UNKNOWN if UNKNOWN in values else values
        return UNKNOWN

    def __call__(self, node: Any) -> Any:
        method = FOLDS.get(type(node))
        return method(self, node) if method else node

    def _compute(self, node: ast.expr, function: Any, *parts: ast.expr) -> ast.expr:
        values = tuple(map(self.value, parts))
        if function is None or UNKNOWN in values or not _is_the_same_on_a_board(values):
            return node
        try:
            result = function(*values)
        except (ArithmeticError, LookupError, TypeError, ValueError):
            return node  # the board will raise it, if it ever gets there
        if isinstance(result, tuple) or (
            isinstance(result, int) and abs(result) >= tree.SMALL_INTS
        ):
            return node
        return ast.Constant(result)

    def fold_binop(self, node: ast.BinOp) -> ast.expr:
        left, right = self.value(node.left), self.value(node.right)
        if isinstance(left, int) and isinstance(right, int):
            if isinstance(node.op, (ast.LShift, ast.RShift)) and right > 30:
                return node
            if type(left) is type(right) is bool:  # on a board, `True & True` is 1
                return node
        elif isinstance(node.op, ast.Mod):
            if not _is_simple_format(left, right):
                return node
        elif not isinstance(node.op, ast.Add):
            return node  # `" " * 100` is shorter as it is
        return self._compute(node, OPERATORS.get(type(node.op)), node.left, node.right)

    def fold_unaryop(self, node: ast.UnaryOp) -> ast.expr:
        if isinstance(node.op, ast.Not):
            node.operand = self.test(node.operand)
        return self._compute(node, OPERATORS.get(type(node.op)), node.operand)

    def fold_compare(self, node: ast.Compare) -> ast.expr:
        if len(node.ops) > 1:
            return node
        if (
            isinstance(node.ops[0], (ast.Is, ast.IsNot))
            and self.value(node.comparators[0]) is not None
        ):
            return node  # which equal values are one object is the board's affair
        return self._compute(node, OPERATORS.get(type(node.ops[0])), node.left, *node.comparators)

    def fold_subscript(self, node: ast.Subscript) -> ast.expr:
        if not tree.is_read(node):
            return node
        return self._compute(node, operator.getitem, node.value, node.slice)

    def fold_call(self, node: ast.Call) -> ast.expr:
        if isinstance(node.func, ast.Name) and not node.keywords:
            return self._compute(node, FUNCTIONS.get(node.func.id), *node.args)
        return node

    def fold_boolop(self, node: ast.BoolOp) -> ast.expr:
        decides = isinstance(node.op, ast.Or)  # `or` stops at a true value, and `and` at a false
        kept: list[ast.expr] = []
        for part in node.values:
            value = self.value(part)
            if isinstance(part, ast.BoolOp) and type(part.op) is type(node.op):
                kept += part.values
            elif value is UNKNOWN or bool(value) == decides:
                kept.append(part)
                if value is not UNKNOWN:
                    break
            elif part is node.values[-1]:
                kept.append(part)
        node.values = kept
        return node if len(kept) > 1 else kept[0]

    def test(self, node: ast.expr) -> ast.expr:
        """Fold an expression of which only the truth matters."""
        if isinstance(node, ast.BoolOp):
            node.values = list(map(self.test, node.values))
        match node:
            case ast.UnaryOp(op=ast.Not(), operand=ast.UnaryOp(op=ast.Not(), operand=inner)):
                return inner
            case ast.BoolOp(values=[*others, last]) if (value := self.value(last)) is not UNKNOWN:
                if bool(value) != isinstance(node.op, ast.Or):
                    return self.test(ast.BoolOp(node.op, others) if others[1:] else others[0])
        return node

    def fold_ifexp(self, node: ast.IfExp) -> ast.expr:
        node.test = self.test(node.test)
        value = self.value(node.test)
        return node if value is UNKNOWN else node.body if value else node.orelse

    def fold_if(self, node: ast.If) -> ast.stmt | Block:
        node.test = self.test(node.test)
        *first, last = node.test.values if isinstance(node.test, ast.BoolOp) else [node.test]
        value = self.value(last)
        if value is UNKNOWN or _yields(node.orelse if value else node.body):
            return node
        taken = node.body if value else node.orelse
        if isinstance(
            node.test, ast.BoolOp
        ):  # such as `if ready() and False`, which still calls it
            rest = ast.BoolOp(node.test.op, first) if first[1:] else first[0]
            return [tree.at(node, ast.If(rest, [], [])), *taken]
        return taken

    def fold_while(self, node: ast.While) -> ast.stmt | Block:
        node.test = self.test(node.test)
        value = self.value(node.test)
        if value is UNKNOWN or _yields(node.body):
            return node
        node.test = ast.Constant(1)
        return node if value else node.orelse


FOLDS: dict[type, Callable[[Folder, Any], Any]] = {
    ast.BinOp: Folder.fold_binop,
    ast.UnaryOp: Folder.fold_unaryop,
    ast.Compare: Folder.fold_compare,
    ast.Subscript: Folder.fold_subscript,
    ast.Call: Folder.fold_call,
    ast.BoolOp: Folder.fold_boolop,
    ast.IfExp: Folder.fold_ifexp,
    ast.If: Folder.fold_if,
    ast.While: Folder.fold_while,
}


def _yields(block: Block) -> bool:
    """A `yield` makes its function a generator, even if it is never reached."""
    return tree.contains(block, (ast.Yield, ast.YieldFrom), skip=SCOPES)


def drop_unreachable(body: Block) -> None:
    for block in tree.blocks(body):
        for index, statement in enumerate(block[:-1], 1):
            if isinstance(statement, tree.JUMPS) and not _yields(block[index:]):
                del block[index:]
                break
