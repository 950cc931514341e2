"""Peepholes: small shapes that have a shorter equal."""

import ast

from bitjack.build.compile import tree
from bitjack.build.compile.effects import Effects
from bitjack.build.compile.tree import Block
from bitjack.build.compile.uses import Linked

Opposites = dict[type[ast.cmpop], type[ast.cmpop]]
OPPOSITES: Opposites = {ast.In: ast.NotIn, ast.Is: ast.IsNot, ast.Eq: ast.NotEq}
OPPOSITES |= {after: before for before, after in OPPOSITES.items()}
ORDERS: Opposites = {ast.Lt: ast.GtE, ast.LtE: ast.Gt, ast.Gt: ast.LtE, ast.GtE: ast.Lt}


def tidy(linked: Linked, effects: Effects) -> None:
    tidier = _Tidier(effects, for_bytecode=linked.runtime.board == "v1")
    linked.body = tree.rewrite_all(linked.body, tidier.shorter)
    for block in tree.blocks(linked.body):
        for index in reversed(range(len(block) - 1)):
            if merged := tidier.merged(block[index], block[index + 1]):
                block[index : index + 2] = [tree.at(block[index], merged)]


class _Tidier:
    def __init__(self, effects: Effects, for_bytecode: bool) -> None:
        self.for_bytecode = for_bytecode  # a V1 is short of heap, and a V2 of room for text
        self.effects, self.is_int = effects, effects.values.is_int

    def is_boolean(self, node: ast.expr) -> bool:
        """A class's __eq__ or __lt__ may return anything at all."""
        match node:
            case ast.Compare():
                return self.is_int(node)
            case ast.UnaryOp(op=ast.Not()) | ast.Constant(value=True | False):
                return True
            case ast.BoolOp(values=values):
                return all(map(self.is_boolean, values))
        return False

    def negated(self, test: ast.expr) -> ast.expr:
        """A test that is true just when this one is not."""
        match test:
            case ast.UnaryOp(op=ast.Not(), operand=inner):
                return inner
            case ast.Compare(left, [operator], [right]):
                kind = type(operator)
                if kind in OPPOSITES and self.is_int(test):
                    return ast.Compare(left, [OPPOSITES[kind]()], [right])
                if kind in ORDERS and self.is_int(left, right):  # NaN and sets have no order
                    return ast.Compare(left, [ORDERS[kind]()], [right])
            case ast.BoolOp(op=joiner, values=parts):
                opposites = list(map(self.negated, parts))
                if all(isinstance(p, ast.Compare) and self.is_int(p) for p in opposites):
                    other = ast.Or() if isinstance(joiner, ast.And) else ast.And()
                    return ast.BoolOp(other, opposites)
        return ast.UnaryOp(ast.Not(), test)

    def test(self, node: ast.expr) -> ast.expr:
        """Shorten an expression of which only the truth matters."""
        match node:
            case ast.BoolOp(values=[*others, ast.Constant(value=last) as constant]):
                decides = bool(last) == isinstance(node.op, ast.Or)
                if decides and self.effects.is_inert(ast.BoolOp(node.op, others)):
                    return constant
            case ast.BoolOp():
                node.values = list(map(self.test, node.values))
            case ast.Compare(left, [ast.NotEq()], [ast.Constant(0)]) if self.is_int(left):
                return left
            case ast.Compare(left, [ast.Eq()], [ast.Constant(0)]) if self.for_bytecode:
                return ast.UnaryOp(ast.Not(), left) if self.is_int(left) else node
        return node

    def choice(self, test: ast.expr, yes: ast.expr, no: ast.expr) -> ast.expr:
        match yes, no:
            case ast.Constant(value=True), _ if self.is_boolean(test):
                return ast.BoolOp(ast.Or(), [test, no])
            case ast.Constant(value=False), _ if self.is_boolean(self.negated(test)):
                return ast.BoolOp(ast.And(), [self.negated(test), no])
            case _, ast.Constant(value=False) if self.is_boolean(test):
                return ast.BoolOp(ast.And(), [test, yes])
        if opposite := self.shorter_opposite(test):
            return ast.IfExp(opposite, no, yes)
        return ast.IfExp(self.test(test), yes, no)

    def shorter_opposite(self, test: ast.expr) -> ast.expr | None:
        match test:
            case ast.UnaryOp(op=ast.Not(), operand=inner):
                return inner
            case ast.Compare(left, [ast.Eq()], [ast.Constant(0)]) if self.is_int(left):
                return left
        return None

    def shorter(self, node: ast.AST) -> ast.AST | Block:
        if isinstance(node, (ast.UnaryOp, ast.IfExp, ast.BoolOp, ast.BinOp)):
            return self._shorter_expression(node)
        if not isinstance(node, ast.stmt):
            return node
        if isinstance(node, (ast.If, ast.While)):
            node.test = self.test(node.test)
        match node:
            case ast.If(body=[], orelse=[]):
                return node if self.effects.has_hooks else tree.at(node, ast.Expr(node.test))
            case ast.If(body=[]):
                node.test, node.body, node.orelse = self.negated(node.test), node.orelse, []
            case ast.If(body=[ast.If(orelse=[]) as inner], orelse=[]):
                node.test, node.body = ast.BoolOp(ast.And(), [node.test, inner.test]), inner.body
            case ast.If(
                body=[ast.Assign(targets=[ast.Name(id=name)], value=yes)],
                orelse=[ast.Assign(targets=[ast.Name(id=other)], value=no)],
            ) if name == other:
                return tree.assign(name, self.choice(node.test, yes, no), node)
            case ast.If(orelse=[_, *_]) if isinstance(node.body[-1], tree.JUMPS):
                rest, node.orelse = node.orelse, []
                return [node, *rest]
            case ast.Assign(targets=[ast.Name(id=name)], value=ast.Name(id=other) as value):
                if name == other and tree.is_variable(name) and self.effects.is_inert(value):
                    return []
            case ast.Return(value=ast.Constant(value=None)):
                node.value = None
            case ast.FunctionDef(body=[*_, ast.Return(value=None)]):
                node.body.pop()
        return node

    def _shorter_expression(self, node: ast.expr) -> ast.expr:
        match node:
            case ast.UnaryOp(op=ast.Not(), operand=ast.Compare() | ast.BoolOp() as operand):
                return self.negated(operand)
            case ast.IfExp():
                return self.choice(node.test, node.body, node.orelse)
            case ast.BoolOp(joiner, [*others, ast.Constant(bool(last))]):
                if last == isinstance(joiner, ast.And) and self.is_boolean(others[-1]):
                    return ast.BoolOp(joiner, others) if others[1:] else others[0]
            case ast.BinOp(
                ast.BinOp(first, ast.Add(), ast.Constant(a)), ast.Add(), ast.Constant(b)
            ) if type(a) is type(b):
                is_text = type(a) is str and not self.effects.has_hooks
                if is_text or type(a) is int and self.is_int(first):  # floats would round otherwise
                    return ast.BinOp(first, ast.Add(), ast.Constant(a + b))  # type: ignore[operator]
        return node

    def merged(self, first: ast.stmt, second: ast.stmt) -> ast.stmt | None:
        match first, second:
            case (
                ast.If(test=test, body=[ast.Return(value=ast.expr() as yes)], orelse=[]),
                ast.Return(value=ast.expr() as no),
            ):
                return ast.Return(self.choice(test, yes, no))
        return None
