"""A guess at what code costs on the board, good enough to choose between two ways to say it."""

import ast

from bitjack.build.compile import tree

WEIGHTS = {ast.If: 3, ast.IfExp: 6, ast.While: 5, ast.For: 12, ast.Try: 16, ast.With: 8}
WEIGHTS |= {ast.Call: 2, ast.Attribute: 3, ast.BoolOp: 3, ast.Tuple: 2, ast.Assign: 0}


def size(*roots: ast.AST) -> int:
    """Roughly how many bytes of bytecode the code compiles to."""
    return size_of(tree.walk(*roots))


def size_of(nodes: list[ast.AST]) -> int:
    total = 0
    for node in nodes:
        if type(node) is ast.Name:
            total += 1 if tree.is_local(node.id) else 2
        elif type(node) is ast.Constant:
            total += 1 if isinstance(node.value, int) and -16 <= node.value < 48 else 3
        else:
            total += WEIGHTS.get(type(node), 1)
    return total
