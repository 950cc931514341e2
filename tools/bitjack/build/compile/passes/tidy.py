"""Peepholes: small shapes that have a shorter equal."""

import ast

from bitjack.build.compile import tree
from bitjack.build.compile.effects import is_inert
from bitjack.build.compile.passes.fold import is_boolean
from bitjack.build.compile.tree import Block
from bitjack.build.compile.uses import Linked

Opposites = dict[type[ast.cmpop], type[ast.cmpop]]
OPPOSITES: Opposites = {ast.In: ast.NotIn, ast.Is: ast.IsNot, ast.Eq: ast.NotEq}
OPPOSITES |= {after: before for before, after in OPPOSITES.items()}
ORDERS: Opposites = {ast.Lt: ast.GtE, ast.LtE: ast.Gt, ast.Gt: ast.LtE, ast.GtE: ast.Lt}


def tidy(linked: Linked) -> None:
    linked.body = tree.rewrite_all(linked.body, _shorter)
    for block in tree.blocks(linked.body):
        for index in reversed(range(len(block) - 1)):
            if merged := _merged(block[index], block[index + 1]):
                block[index : index + 2] = [tree.at(block[index], merged)]


def negated(test: ast.expr) -> ast.expr:
    """A test that is true just when this one is not."""
    match test:
        case ast.UnaryOp(op=ast.Not(), operand=inner):
            return inner
        case ast.Compare(ops=[operator]) if type(operator) in OPPOSITES:
            return ast.Compare(test.left, [OPPOSITES[type(operator)]()], test.comparators)
        case ast.Compare(ops=[operator], comparators=[ast.Constant(value=int())]):
            return ast.Compare(test.left, [ORDERS[type(operator)]()], test.comparators)
        case ast.BoolOp(op=joiner, values=parts):
            opposites = list(map(negated, parts))
            if all(isinstance(part, ast.Compare) for part in opposites):
                return ast.BoolOp(ast.Or() if isinstance(joiner, ast.And) else ast.And(), opposites)
    return ast.UnaryOp(ast.Not(), test)


def _choice(test: ast.expr, yes: ast.expr, no: ast.expr) -> ast.expr:
    match yes, no:
        case ast.Constant(value=True), _ if is_boolean(test):
            return ast.BoolOp(ast.Or(), [test, no])
        case ast.Constant(value=False), _ if is_boolean(negated(test)):
            return ast.BoolOp(ast.And(), [negated(test), no])
        case _, ast.Constant(value=False) if is_boolean(test):
            return ast.BoolOp(ast.And(), [test, yes])
    if isinstance(test, ast.UnaryOp) and isinstance(test.op, ast.Not):
        return ast.IfExp(test.operand, no, yes)
    return ast.IfExp(test, yes, no)


def _shorter(node: ast.AST) -> ast.AST | Block:
    match node:
        case ast.If(body=[], orelse=[]):
            return [] if is_inert(node.test) else tree.at(node, ast.Expr(node.test))
        case ast.If(body=[]):
            node.test, node.body, node.orelse = negated(node.test), node.orelse, []
        case ast.If(body=[ast.If(orelse=[]) as inner], orelse=[]):
            node.test, node.body = ast.BoolOp(ast.And(), [node.test, inner.test]), inner.body
        case ast.If(
            body=[ast.Assign(targets=[ast.Name(id=name)], value=yes)],
            orelse=[ast.Assign(targets=[ast.Name(id=other)], value=no)],
        ) if name == other:
            return tree.assign(name, _choice(node.test, yes, no), node)
        case ast.If(orelse=[_, *_]) if isinstance(node.body[-1], tree.JUMPS):
            rest, node.orelse = node.orelse, []
            return [node, *rest]
        case ast.UnaryOp(op=ast.Not(), operand=ast.Compare() | ast.BoolOp() as operand):
            return negated(operand)
        case ast.IfExp():
            return _choice(node.test, node.body, node.orelse)
        case ast.Assign(targets=[ast.Name(id=name)], value=ast.Name(id=other)):
            if name == other and tree.is_variable(name):
                return []
        case ast.Return(value=ast.Constant(value=None)):
            node.value = None
        case ast.FunctionDef(body=[*_, ast.Return(value=None)]):
            node.body.pop()
    return node


def _merged(first: ast.stmt, second: ast.stmt) -> ast.stmt | None:
    match first, second:
        case (
            ast.If(test=test, body=[ast.Return(value=ast.expr() as yes)], orelse=[]),
            ast.Return(value=ast.expr() as no),
        ):
            return ast.Return(_choice(test, yes, no))
    return None
