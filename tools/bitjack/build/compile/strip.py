"""Remove what is only there for people and type checkers: docstrings and annotations."""

import ast
from itertools import zip_longest

from bitjack.build.compile.tree import Block, at


def bare(node: ast.AST) -> ast.AST | Block:
    """For `tree.rewrite`."""
    match node:
        case ast.Name() | ast.Constant():  # most nodes are, so this saves time
            return node
        case ast.Expr(value=ast.Constant()) | ast.Pass() | ast.AnnAssign(value=None):
            return []
        case ast.AnnAssign(target=target, value=ast.expr() as value):
            return at(node, ast.Assign([target], value))
        case ast.Assign(targets=[ast.Tuple(elts=names)], value=ast.Tuple(elts=values)):
            # `ACE, JACK = 0, 10` is split up, so that the passes can see its constants.
            pairs = [(type(name), type(value)) for name, value in zip_longest(names, values)]
            if set(pairs) == {(ast.Name, ast.Constant)}:
                return [at(node, ast.Assign([n], v)) for n, v in zip(names, values, strict=True)]
        case ast.If(test=ast.Name(id="TYPE_CHECKING")):
            return node.orelse
        case ast.UnaryOp(op=ast.USub(), operand=ast.Constant(value=int(number))):
            return ast.Constant(-number)
        case ast.arg():
            node.annotation = None
        case ast.FunctionDef():
            node.returns = None
    return node
