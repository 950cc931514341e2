"""Compiles a board's source for CPython, with two kinds of check woven in.

Every loop, function and handler first counts a step. That charges the clock for plain computing,
and lets the host in even when the program never sleeps. And where CPython and MicroPython
differ, the operand goes through a guard from `dialect`.
"""

import __future__

import ast
import warnings
from functools import lru_cache
from types import CodeType
from typing import Literal

from host_sim.shim.language import dialect
from host_sim.shim.language.errors import BoardSyntaxError

# Hidden builtins. STEP is a C call that is false once in a while, and only then is PAUSE called.
STEP = "__step__"
PAUSE = "__pause__"
LACKS = "__lacks__"

Mode = Literal["exec", "eval"]
Block = ast.For | ast.While | ast.FunctionDef | ast.AsyncFunctionDef | ast.ExceptHandler


@lru_cache(maxsize=256)
def compile_source(source: bytes, filename: str, mode: Mode = "exec") -> CodeType:
    """Compile, or raise SyntaxError. As on a board, annotations are never evaluated."""
    with warnings.catch_warnings(action="ignore"):
        tree = ast.parse(source.decode(errors="replace"), filename, mode)
        tree = ast.fix_missing_locations(Weaver(filename).visit(tree))
        code: CodeType = compile(tree, filename, mode, __future__.annotations.compiler_flag)
    return code


def call(name: str, *arguments: ast.expr) -> ast.expr:
    return ast.Call(ast.Name(name, ast.Load()), list(arguments), [])


def step() -> ast.expr:
    """Return an expression that counts a step and is always true."""
    return ast.BoolOp(ast.Or(), [call(STEP), call(PAUSE)])


def with_step(body: list[ast.stmt]) -> list[ast.stmt]:
    counting = ast.Expr(step(), lineno=body[0].lineno, col_offset=0)
    counting.end_lineno, counting.end_col_offset = counting.lineno, 0
    return [counting, *body]


def makes_bytearray(node: ast.expr) -> bool:
    match node:
        case ast.Call(func=ast.Name(id="bytearray")):
            return True
    return False


def doubled_name(node: ast.Assign | ast.AugAssign) -> str | None:
    """Spot `s += s`, `n = n * n` and their like, which in a loop would soon swamp the host."""
    match node:
        case ast.AugAssign(ast.Name(name), op, right):
            operands: list[ast.expr] = [node.target, right]
        case ast.Assign([ast.Name(name)], ast.BinOp(left, op, right)):
            operands = [left, right]
        case _:
            return None
    uses = sum(isinstance(operand, ast.Name) and operand.id == name for operand in operands)
    return name if uses == 2 or (uses and isinstance(op, ast.Mult | ast.Pow)) else None


class Weaver(ast.NodeTransformer):
    def __init__(self, filename: str) -> None:
        self.filename = filename
        self.constants: set[str] = set()

    def refuse(self, node: ast.expr | ast.stmt) -> ast.AST:
        raise SyntaxError("invalid syntax", (self.filename, node.lineno, 0, ""))

    visit_JoinedStr = visit_Match = visit_TryStar = visit_TypeAlias = refuse

    def count_steps(self, node: Block) -> ast.AST:
        self.generic_visit(node)
        node.body = with_step(node.body)
        return node

    visit_While = visit_ExceptHandler = visit_AsyncFunctionDef = count_steps

    def visit_For(self, node: ast.For) -> ast.AST:
        """A board's compiler turns this form into a counting loop, which never calls `range`."""
        match node:
            case ast.For(ast.Name(), ast.Call(ast.Name("range") as function, limits, [])):
                plain = not any(isinstance(limit, ast.Starred) for limit in limits)
                if plain and 1 <= len(limits) <= 3 and all(map(self.is_whole_number, limits[2:])):
                    function.id = "__counting__"
        return self.count_steps(node)

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        """A board's compiler knows this decorator by name, without an import."""
        if "micropython.asm_thumb" in map(ast.unparse, node.decorator_list):
            stop = ast.Expr(call(LACKS, ast.Constant("the inline assembler")))
            return ast.copy_location(stop, node)
        return self.count_steps(node)

    def visit_Try(self, node: ast.Try) -> ast.AST:
        self.generic_visit(node)
        if node.finalbody:
            node.finalbody = with_step(node.finalbody)
        return node

    def visit_Lambda(self, node: ast.Lambda) -> ast.AST:
        self.generic_visit(node)
        node.body = ast.BoolOp(ast.And(), [step(), node.body])
        return node

    def visit_comprehension(self, node: ast.comprehension) -> ast.AST:
        self.generic_visit(node)
        node.ifs.insert(0, step())
        return node

    def visit_Call(self, node: ast.Call) -> ast.AST:
        self.generic_visit(node)
        method = node.func
        if isinstance(method, ast.Attribute) and method.attr == "format":
            method.value = call("__formattable__", method.value)
        elif isinstance(method, ast.Attribute) and method.attr.endswith("split") and node.keywords:
            method.value = call("__positional__", method.value)
        if isinstance(method, ast.Attribute) and method.attr in dialect.DOUBTFUL_METHODS:
            method.value = call("__having__", method.value, ast.Constant(method.attr))
        elif isinstance(method, ast.Attribute) and method.attr in ("append", "extend"):
            method.value = call("__fitting__", method.value)
        elif makes_bytearray(node) and len(node.args) == 1:
            node.args = [call("__encoded__", node.args[0])]
        return node

    def guard_growth(self, node: ast.Assign | ast.AugAssign) -> ast.AST | list[ast.stmt]:
        self.generic_visit(node)
        if (name := doubled_name(node)) is None:
            return node
        guard = ast.Expr(call("__fitting__", ast.Name(name, ast.Load())))
        return [node, ast.copy_location(guard, node)]

    visit_AugAssign = guard_growth

    def visit_Assign(self, node: ast.Assign) -> ast.AST | list[ast.stmt]:
        match node:
            case ast.Assign([ast.Name(name)], ast.Call(ast.Name("const"), [value], [])):
                if not self.is_whole_number(value):
                    place = (self.filename, node.lineno, 0, "")
                    raise BoardSyntaxError("constant must be an integer", place)
                self.constants.add(name)
        return self.guard_growth(node)

    def is_whole_number(self, node: ast.expr) -> bool:
        """Whether a board's compiler can work it out."""
        match node:
            case ast.Constant(value):
                return type(value) is int
            case ast.Name(name):
                return name in self.constants
            case ast.UnaryOp(op, operand):
                return not isinstance(op, ast.Not) and self.is_whole_number(operand)
            case ast.BinOp(left, op, right):
                return not isinstance(op, ast.Div) and all(map(self.is_whole_number, (left, right)))
            case ast.Call(ast.Name("const"), [value]):
                return self.is_whole_number(value)
        return False

    def visit_BinOp(self, node: ast.BinOp) -> ast.AST:
        self.generic_visit(node)
        # Guarding every product would be slow, so this catches only the usual spelling.
        if isinstance(node.op, ast.Mult) and makes_bytearray(node.left):
            node.left = call("__repeatable__", node.left)
        return node

    def visit_Compare(self, node: ast.Compare) -> ast.AST:
        self.generic_visit(node)
        match node:
            case ast.Compare(item, [ast.In() | ast.NotIn() as op], [container]):
                test = call("__within__", item, container)
                found = test if isinstance(op, ast.In) else ast.UnaryOp(ast.Not(), test)
                return ast.copy_location(found, node)
        return node

    def visit_Subscript(self, node: ast.Subscript) -> ast.AST:
        self.generic_visit(node)
        if isinstance(node.slice, ast.Slice):
            if not isinstance(node.ctx, ast.Load):
                node.value = call("__spliceable__", node.value)
            elif node.slice.step is not None:
                node.value = call("__steppable__", node.value)
        return node
