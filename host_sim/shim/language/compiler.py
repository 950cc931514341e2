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
from typing import Any, Literal

from host_sim.shim.language import dialect, methods
from host_sim.shim.language.errors import BoardSyntaxError
from host_sim.shim.language.syntax import FAIL_WHEN_RUN, unknown_syntax

# Hidden builtins. STEP is a C call that is false once in a while, and only then is PAUSE called.
STEP = "__step__"
PAUSE = "__pause__"
LACKS = "__lacks__"

STORE_WRAPPING = """
try:
    __row__[__place__] = __item__
except (ValueError, OverflowError):
    __row__[__place__] = __wrapped__(__row__, __item__)
"""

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


def guarded(guard: str, node: ast.expr) -> ast.expr:
    return ast.copy_location(call(f"__{guard}__", node), node)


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


def removes(node: ast.AST) -> bool:
    return isinstance(node, ast.Del) or getattr(node, "attr", "") in ("pop", "remove", "discard")


def may_be_dict(node: ast.expr) -> bool:
    match node:
        case ast.BinOp(op=ast.BitOr()):
            return may_be_dict(node.left) and may_be_dict(node.right)
    return not isinstance(node, ast.Constant | ast.BinOp | ast.UnaryOp | ast.Compare)


def generated(source: str, place: ast.stmt) -> ast.stmt:
    """A statement of our own, which a traceback blames on the line of `place`."""
    (statement,) = ast.parse(source).body
    for part in ast.walk(statement):
        ast.copy_location(part, place)
    return statement


def wrapping(node: ast.Assign | ast.AugAssign, target: ast.Subscript) -> list[ast.stmt]:
    """Let `row[i] = -5` store the low byte, as on a board.

    The row, the place and the item go in hidden variables, each worked out once and in Python's
    order. That matters in `stack[-1] += stack.pop()`.
    """

    def keep(name: str, value: ast.expr) -> ast.stmt:
        return ast.copy_location(ast.Assign([ast.Name(name, ast.Store())], value), node)

    locate = [keep("__row__", target.value), keep("__place__", target.slice)]
    store = generated(STORE_WRAPPING, node)
    if isinstance(node, ast.Assign):
        return [keep("__item__", node.value), *locate, store]
    node.target = ast.Name("__item__", ast.Store())
    return [*locate, generated("__item__ = __row__[__place__]", node), node, store]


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

    def visit(self, node: ast.AST) -> Any:
        if isinstance(node, ast.expr_context | ast.Name):  # half of all nodes, and never changed
            return node
        if unknown_syntax(node) and not isinstance(node, FAIL_WHEN_RUN):
            raise SyntaxError("invalid syntax", (self.filename, getattr(node, "lineno", 1), 0, ""))
        return super().visit(node)

    def count_steps(self, node: Block) -> ast.AST:
        self.generic_visit(node)
        node.body = with_step(node.body)
        return node

    visit_While = visit_AsyncFunctionDef = count_steps

    def visit_ExceptHandler(self, node: ast.ExceptHandler) -> ast.AST:
        self.count_steps(node)
        if node.name:
            rewording = ast.Expr(call("__reword__", ast.Name(node.name, ast.Load())))
            node.body.insert(1, ast.copy_location(rewording, node))
        return node

    def visit_ClassDef(self, node: ast.ClassDef) -> ast.AST:
        self.generic_visit(node)
        node.decorator_list.append(ast.Name("__board_class__", ast.Load()))
        return node

    def visit_Constant(self, node: ast.Constant) -> ast.AST:
        return guarded("narrowed", node) if type(node.value) is float else node

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        self.generic_visit(node)
        name = ast.Constant(node.attr)
        if isinstance(node.ctx, ast.Load):
            if node.attr in ("append", "extend"):
                node.value = guarded("fitting", node.value)
            if node.attr in methods.DOUBTFUL:
                return ast.copy_location(call("__attribute__", node.value, name), node)
        elif getattr(node.value, "id", "") != "self":
            node.value = call("__settable__", node.value, name)
        return node

    def visit_For(self, node: ast.For) -> ast.AST:
        """A board's compiler turns this form into a counting loop, which never calls `range`."""
        match node:
            case ast.For(ast.Name(), ast.Call(ast.Name("range") as function, limits, [])):
                plain = not any(isinstance(limit, ast.Starred) for limit in limits)
                if plain and 1 <= len(limits) <= 3 and all(map(self.is_whole_number, limits[2:])):
                    function.id = "__counting__"
        if isinstance(node.iter, ast.Name | ast.Attribute) and any(map(removes, ast.walk(node))):
            node.iter = guarded("changeable", node.iter)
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
        if node.keywords:
            node.func = guarded("positional", node.func)
        elif makes_bytearray(node) and len(node.args) == 1:
            node.args = [guarded("encoded", node.args[0])]
        elif getattr(node.func, "id", "") == "type" and len(node.args) == 3:
            return guarded("board_class", node)
        return node

    def guard_assignment(self, node: ast.Assign | ast.AugAssign) -> ast.AST | list[ast.stmt]:
        self.generic_visit(node)
        if isinstance(node, ast.AugAssign):
            node.value = self.guard_operand(node.target, node.op, node.value)
        match node:
            case ast.Assign([ast.Subscript() as item]) | ast.AugAssign(ast.Subscript() as item):
                if not any(isinstance(part, ast.Slice) for part in ast.walk(item.slice)):
                    return wrapping(node, item)
        if (name := doubled_name(node)) is None:
            return node
        guard = ast.Expr(call("__fitting__", ast.Name(name, ast.Load())))
        return [node, ast.copy_location(guard, node)]

    visit_AugAssign = guard_assignment

    def visit_Assign(self, node: ast.Assign) -> ast.AST | list[ast.stmt]:
        match node:
            case ast.Assign([ast.Name(name)], ast.Call(ast.Name("const"), [value], [])):
                if not self.is_whole_number(value):
                    place = (self.filename, node.lineno, 0, "")
                    raise BoardSyntaxError("constant must be an integer", place)
                self.constants.add(name)
        return self.guard_assignment(node)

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
        node.right = self.guard_operand(node.left, node.op, node.right)
        match node:
            # Guarding every product would be slow, so this catches only the usual spelling.
            case ast.BinOp(left, ast.Mult()) if makes_bytearray(left):
                node.left = guarded("repeatable", left)
            case ast.BinOp(op=ast.Pow()):
                return guarded("narrowed", node)
            case ast.BinOp(ast.Constant(str(template)), ast.Mod()):
                if set(dialect.CONVERSION.findall(template)) & set("efg"):
                    return ast.copy_location(call("__percent__", node.left, node.right), node)
        return node

    def guard_operand(self, left: ast.expr, op: ast.operator, right: ast.expr) -> ast.expr:
        match left, op:
            case _, ast.Div():
                return guarded("divisor", right)
            case _, ast.BitOr() if may_be_dict(left) and may_be_dict(right):
                return guarded("not_dict", right)
            case ast.Constant(bytes()) | ast.Call(ast.Name("bytes" | "bytearray")), ast.Add():
                return guarded("encoded", right)
        return right

    def visit_Compare(self, node: ast.Compare) -> ast.AST:
        self.generic_visit(node)
        match node:
            case ast.Compare(comparators=[ast.Constant(None | True | False)]):
                return node
            case ast.Compare(left, [ast.In() | ast.NotIn() as op], [right]):
                test = call("__within__", left, right)
            case ast.Compare(left, [ast.Is() | ast.IsNot() as op], [right]):
                test = call("__same__", left, right)
            case _:
                return node
        found = test if isinstance(op, ast.In | ast.Is) else ast.UnaryOp(ast.Not(), test)
        return ast.copy_location(found, node)

    def visit_Subscript(self, node: ast.Subscript) -> ast.AST:
        self.generic_visit(node)
        if isinstance(node.slice, ast.Slice):
            step = node.slice.step
            stepped = step is not None and ast.unparse(step) not in ("1", "None")
            if not isinstance(node.ctx, ast.Load):
                node.value = call("__spliceable__", node.value, ast.Constant(stepped))
            elif stepped:
                node.value = call("__steppable__", node.value)
        return node
